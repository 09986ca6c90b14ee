const control = (id) => document.getElementById(id);
const boxes = [...document.querySelectorAll(".totals input")];
const rest = control("rest");
const items = [...document.querySelectorAll(".item")].map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
  findings: [...element.querySelectorAll(".finding")],
}));

function filter() {
  const verdicts = boxes.filter((box) => box.checked).map((box) => box.value);
  // A notice is no verdict, so it shows only while none is filtered out.
  if (verdicts.length === boxes.length) verdicts.push("notice");
  const words = control("search").value.trim().toLowerCase();
  const kind = control("kind").value;
  const author = control("author").value;
  for (const { element, text, findings } of items) {
    for (const finding of findings) {
      finding.hidden = !verdicts.includes(finding.dataset.verdict) || (kind !== "" && finding.dataset.kind !== kind);
    }
    const matches = text.includes(words) && (author === "" || element.dataset.author === author);
    element.hidden = !matches || findings.every((finding) => finding.hidden);
  }
  const shown = items.filter(({ element }) => !element.hidden).length;
  const isFiltered = shown < items.length;
  if (rest) {
    rest.hidden = !rest.querySelector(".item:not([hidden])");
    // A match must not stay out of sight.
    rest.open = isFiltered;
  }
  control("shown").textContent = isFiltered ? `${shown} of ${items.length} shown` : "";
  control("nothing").hidden = shown > 0;
}

document.addEventListener("input", filter);
