"""The parts of a page, whatever its markup."""

from __future__ import annotations

from typing import Literal, NamedTuple

Span = tuple[int, int]


class Block(NamedTuple):
    #: A term opens the description of one option or setting.
    kind: Literal["heading", "term", "text", "code", "row"]
    start: int
    end: int
    #: A heading's depth, or how deep in lists the block stands.
    level: int = 0
    #: What follows the fence of a block of code, or the sort of thing that a term names.
    info: str = ""
    #: Shared by the rows of one table, and by the items of one list.
    group: int = 0
    #: A row's cells, each with the title of its column in lower case.
    cells: tuple[tuple[str, Span], ...] = ()

    @property
    def language(self) -> str:
        return "".join(self.info.lower().replace(",", " ").replace("{", " ").split()[:1])


def line_starts(text: str) -> list[int]:
    """Where each line starts, and then where one more would."""
    starts = [0]
    for line in text.split("\n"):
        starts.append(starts[-1] + len(line) + 1)
    return starts
