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
    if found.definitions or found.uses or found.comments or found.docs:
        for title, rows in _sections(found):
            yield paint(title, "bold", colour)
            shown = rows if in_full else rows[:_FIRST_FEW]
            yield from (f"  {paint(printable(label), 'dim', colour)}  {printable(text)}" for label, text in shown)
            if len(rows) > len(shown):
                yield f"  and {len(rows) - len(shown):,} more (--all lists them)"
        if found.authors is None:
            yield "Its history could not be read, or took too long."
    else:
        yield printable(f"{name} was not found in {place}.")
    if not found.complete:
        yield "Some files could not be read, so there may be more."


def _sections(found: Lookup) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    rows = [(f"{each.path}:{each.line}", _described(each)) for each in found.definitions]
    yield "Defined" if rows else "No definition found", rows
    for lines, title, if_empty in (
        (found.uses, "Used", "No other use in code"),
        (found.comments, "In comments", ""),
        (found.docs, "In the docs", "Not in the docs"),
    ):
        if lines:
            extent = f"{counted(len(lines), 'line')} of {counted(len({line.path for line in lines}), 'file')}"
            yield f"{title}, on {extent}", [(f"{line.path}:{line.line}", _cut(line.text)) for line in lines]
        elif if_empty:
            yield if_empty, []
    if found.authors:
        rows = [(each.name, f"{counted(each.commits, 'commit')}, last on {each.last}") for each in found.authors]
        yield "Worked on by", rows


def _described(each: Declaration) -> str:
    if each.value is None:
        return f"{each.kind} {each.name}"
    joint = " " if each.kind in ("route", "dependency", "locked") else " = "
    return f"{each.kind} {each.name}{joint}{_cut(each.value)}"


def _cut(text: str) -> str:
    text = " ".join(text.split()) if "\n" in text else text
    return text if len(text) <= _WIDTH else text[: _WIDTH - 1] + "…"
