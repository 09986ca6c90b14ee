const control = (id) => document.getElementById(id);
const boxes = [...document.querySelectorAll(".totals input")];
const items = [...document.querySelectorAll("details")].map((element) => ({
  element,
  name: element.querySelector(".name").textContent.toLowerCase(),
  rows: [...element.querySelectorAll(".result")].map((row) => ({ row, text: row.textContent.toLowerCase() })),
}));

function filter() {
  const verdicts = boxes.filter((box) => box.checked).map((box) => box.value);
  // A notice is no verdict, so it shows only while none is filtered out.
  if (verdicts.length === boxes.length) verdicts.push("notice");
  const words = control("search").value.trim().toLowerCase();
  const kind = control("kind").value;
  const author = control("author").value;
  let shown = 0;
  for (const { element, name, rows } of items) {
    for (const { row, text } of rows) {
      const matches = name.includes(words) || text.includes(words);
      row.hidden = !matches || !verdicts.includes(row.dataset.verdict) || (kind !== "" && row.dataset.kind !== kind);
    }
    element.hidden = (author !== "" && element.dataset.author !== author) || rows.every(({ row }) => row.hidden);
    if (!element.hidden) shown += 1;
  }
  control("shown").textContent = `${shown} of ${items.length} shown`;
  control("nothing").hidden = shown > 0;
}

document.addEventListener("input", filter);
filter();
