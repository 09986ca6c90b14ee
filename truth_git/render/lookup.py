"""What `find` prints."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from truth_git.render.colour import paint
from truth_git.render.history import counted
from truth_git.render.text import printable

if TYPE_CHECKING:
    from truth_git.index.lookup import Declaration, Lookup

_FIRST_FEW = 10
_WIDTH = 90


def lookup_data(found: Lookup) -> dict[str, Any]:
    fields = found._asdict().items()
    return {name: [each._asdict() for each in value] if isinstance(value, list) else value for name, value in fields}


def lookup_lines(name: str, place: str, found: Lookup, *, in_full: bool, colour: bool) -> Iterator[str]:
    def section(title: str, rows: list[tuple[str, str]]) -> Iterator[str]:
        yield paint(title, "bold", colour)
        shown = rows if in_full else rows[:_FIRST_FEW]
        for label, text in shown:
            yield f"  {paint(printable(label), 'dim', colour)}  {printable(text)}"
        if len(rows) > len(shown):
            yield f"  and {len(rows) - len(shown):,} more (--all lists them)"

    if not (found.definitions or found.uses or found.comments or found.docs):
        yield printable(f"{name} was not found in {place}.")
    else:
        rows = [(f"{each.path}:{each.line}", _described(each)) for each in found.definitions]
        yield from section("Defined" if rows else "No definition found", rows)
        for lines, title, empty in (
            (found.uses, "Used", "No other use in code"),
            (found.comments, "In comments", ""),
            (found.docs, "In the docs", "Not in the docs"),
        ):
            if lines:
                extent = f"{counted(len(lines), 'line')} of {counted(len({line.path for line in lines}), 'file')}"
                yield from section(f"{title}, on {extent}", [(f"{a.path}:{a.line}", _cut(a.text)) for a in lines])
            elif empty:
                yield from section(empty, [])
        if found.authors:
            rows = [(each.name, f"{counted(each.commits, 'commit')}, last on {each.last}") for each in found.authors]
            yield from section("Worked on by", rows)
        elif found.authors is None:
            yield "Its history could not be read, or took too long."
    if not found.complete:
        yield "Some files could not be read, so there may be more."


def _described(each: Declaration) -> str:
    if each.value is None:
        return f"{each.kind} {each.name}"
    joint = " " if each.kind in ("route", "dependency", "locked") else " = "
    return f"{each.kind} {each.name}{joint}{_cut(each.value)}"


def _cut(text: str) -> str:
    text = " ".join(text.split()) if "\n" in text else text
    return text if len(text) <= _WIDTH else text[: _WIDTH - 1] + "…"
