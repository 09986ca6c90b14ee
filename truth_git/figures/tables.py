"""The layout of a text that holds figures: table cells under their headings, and passages of prose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from truth_git.figures import vocabulary
from truth_git.text.numerals import has_numerals, narrow


class Entry(NamedTuple):
    """A passage, or one value with what it is filed under."""

    text: str
    line: int | None = None
    #: Its offset, in a text that is read as it stands.
    start: int = 0
    #: What a value is filed under, the most particular last. A passage has none.
    labels: tuple[str, ...] = ()
    #: The title above it.
    title: str = ""
    #: The column and the row that it can be added up in.
    series: tuple[str, ...] = ()


class Row(NamedTuple):
    line: int
    #: Each with its offset.
    cells: list[tuple[int, str]]


_ID_COLUMN = re.compile(vocabulary.ID_COLUMN)
_VALUE = re.compile(r"[~≈<>约]? ?\(?[+-]?(?:US)?[$€£¥￥]? ?-?\.?\d")
_YEAR = re.compile(r"(?:19|20)\d\d")


def is_value(cell: str) -> bool:
    return bool(len(cell) < 100 and _VALUE.match(narrow(cell)) and (_YEAR.fullmatch(cell) or has_numerals(cell)))


def table_entries(rows: Iterable[Row], title: str = "") -> Iterator[Entry]:
    """The last row of words before the numbers is the header. Rows of one cell above it are titles."""
    header: list[str] = []
    top = 0
    may_start = True
    for line, cells in rows:
        texts = [text for _, text in cells]
        filled = [text for text in texts if text]
        values = [at for at, text in enumerate(texts) if is_value(text)]
        years = [int(texts[at]) for at in values if _YEAR.fullmatch(texts[at])]
        lists_years = len(years) == len(values) and (len(years) > 1 or not header) and 0 not in values[:1]
        if len(filled) < 2 and not (values and header):
            may_start = may_start or not filled
            if values or any(map(has_numerals, filled)):
                yield Entry(filled[0], line, cells[texts.index(filled[0])][0], title=title)
            elif filled and not header:
                title = f"{title} {filled[0]}".strip()[-200:]
            elif filled and len(header) == 1:
                header = filled
        elif may_start and (not values or lists_years) and (len(filled) >= len(header) - 1 or not top):
            header, top = texts, line
        else:
            may_start = False
            yield from _cells(Row(line, cells), values, header, title, top)


def _cells(row: Row, values: list[int], header: list[str], title: str, top: int) -> Iterator[Entry]:
    heads = [*header, *[""] * len(row.cells)]
    keys = [at for at in values if _ID_COLUMN.search(heads[at]) or (at == 0 and _YEAR.fullmatch(row.cells[0][1]))]
    names = [text[:80] for at, (_, text) in enumerate(row.cells) if text and (at in keys or at not in values)]
    units = [f"({text})" for at, (_, text) in enumerate(row.cells) if heads[at].lower() in vocabulary.UNIT_COLUMN]
    for at, (start, text) in enumerate(row.cells):
        if at in values and at not in keys:
            # A first column of sizes or thread counts names its row.
            name = " ".join(names) or (f"{heads[0]} {row.cells[0][1]}" if at and 0 in values else "")
            series = f"column {top}:{at}", f"row {row.line}"
            yield Entry(text, row.line, start, (name, heads[at], *units), f"{title} {heads[0]}".strip(), series)
        elif at not in keys and len(text) > 12 and has_numerals(text):
            yield Entry(text, row.line, start, title=" ".join([title, *names[:1], heads[at]]))


def text_entries(text: str) -> Iterator[Entry]:
    """Plain text or Markdown, with tables drawn in bars or lined up with spaces."""
    lines = list(_lines(text))
    title, at = "", 0
    while at < len(lines):
        start, line = lines[at]
        rows = _barred_rows(lines, at) or _aligned_rows(lines, at)
        if rows:
            yield from table_entries(rows, title)
            at = rows[-1].line
            continue
        first = at
        while at + 1 < len(lines) and _wraps(lines[at][1], lines[at + 1][1]):
            at += 1
        passage = text[start : lines[at][0] + len(lines[at][1])]
        is_title = re.match(r"#+ |Benchmark \d+: ", line)
        if not is_title and has_numerals(passage):
            yield Entry(passage, first + 1, start, title=title)
        elif is_title or (any(map(str.isalpha, line)) and len(passage) < 80):
            title = line.strip("#:： ")
        at += 1


def barred_entries(text: str) -> Iterator[Entry]:
    """Only the Markdown tables of a text, outside its fences and comments."""
    shown = re.sub(r"(?s)(```|~~~).*?(?:\1|\Z)|<!--.*?(?:-->|\Z)", lambda found: re.sub(".", " ", found[0]), text)
    lines, at = list(_lines(shown)), 0
    while at < len(lines):
        rows = _barred_rows(lines, at) if lines[at][1].lstrip().startswith("|") else []
        yield from table_entries(rows)
        at = rows[-1].line if rows else at + 1


def _lines(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.split("\n"):
        yield start, line.rstrip()
        start += len(line) + 1


def _wraps(line: str, following: str) -> bool:
    is_prose = len(line) > 55 and "  " not in line.strip() and (line[-1].isalnum() or line[-1] in ",，")
    return (
        is_prose and bool(re.match(r" {0,3}[a-z\d$一-鿿]", following)) and not re.match(r"[^,.]{1,30}[:=：]", following)
    )


def _barred_rows(lines: list[tuple[int, str]], first: int) -> list[Row]:
    rows: list[Row] = []
    for at in range(first, len(lines)):
        start, line = lines[at]
        if rows and line and not line.strip("|│┃+-:= ─━┼├┤╇┡┩"):
            continue
        if not re.search("[|│┃]", line):
            break
        edge = re.match(r"\s*[|│┃]?", line)
        cells = re.finditer(r"([^|│┃]*)(?:[|│┃]|$)", line[edge.end() if edge else 0 :].rstrip("|│┃"))
        offset = start + (edge.end() if edge else 0)
        rows.append(Row(at + 1, [_bare(offset + cell.start(), cell[1]) for cell in cells if cell[0]]))
    return rows if len(rows) > 1 else []


def _bare(start: int, cell: str) -> tuple[int, str]:
    return start + len(cell) - len(cell.lstrip(" \t*`")), cell.strip(" \t*`")


def _aligned_rows(lines: list[tuple[int, str]], first: int) -> list[Row]:
    """A row of words, and under it rows of as many cells."""
    rows: list[Row] = []
    for at in range(first, len(lines)):
        start, line = lines[at]
        if rows and line and not line.strip("-=─━ "):
            continue
        # Benchmark tools put each value's ratio to the best in brackets after it.
        line = re.sub(r"(?<=\d )\(>?[\d.]+\)", lambda ratio: " " * len(ratio[0]), line)
        cells = [(start + cell.start(), cell[0]) for cell in re.finditer(r"\S+(?: \S+)*", line)]
        has_values = any(is_value(text) and not _YEAR.fullmatch(text) for _, text in cells)
        if len(rows) == 1 and len(cells) == len(rows[0].cells) + 1 and lines[first][1][:1].isspace():
            rows[0].cells.insert(0, (0, ""))
        if len(cells) < 2 or has_values != bool(rows) or (rows and len(cells) != len(rows[0].cells)):
            break
        rows.append(Row(at + 1, cells))
    return rows if len(rows) > 1 else []


def likeliest_delimiter(lines: list[str]) -> str:
    """The one that gives the most rows of one width. A comma loses a tie, since it may be a decimal mark."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]

    def evenness(delimiter: str) -> int:
        return max(Counter(line.count(delimiter) for line in bare if delimiter in line).values(), default=0)

    return max("\t;|,", key=evenness)
