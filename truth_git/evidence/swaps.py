"""Whether one piece of text gives way to another in a change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.evidence.spelling import column_of


class Swap(NamedTuple):
    removed: Line
    added: Line


class Flow:
    """The changed lines that hold a text, leaving aside where it is only a part of `other`."""

    def __init__(self, change: Change, text: str, other: str = "") -> None:
        self.text = text
        self.counts: dict[Line, int] = {}
        masked = other if other and text in other else "\n"
        for line in change.lines_holding(text):
            rest = line.text.replace(masked, " ")
            if column_of(text, rest) >= 0:
                self.counts[line] = rest.count(text)

    def on(self, side: str) -> list[Line]:
        return [line for line in self.counts if line.side == side]

    def balance(self, place: Callable[[Line], Hashable]) -> Counter[Hashable]:
        """How many more times it stands in each place afterwards."""
        balance: Counter[Hashable] = Counter()
        for line, count in self.counts.items():
            balance[place(line)] += count if line.side == "new" else -count
        return balance


_PLACES: tuple[Callable[[Line], Hashable], ...] = (
    lambda line: (line.file, line.hunk),
    lambda line: line.file,
    lambda line: line.file.is_code,
)


def swaps_between(old: Flow, new: Flow) -> tuple[Swap | None, Swap | None]:
    """Where `old` gives way to `new`, and where the opposite happens, in the narrowest sort of place that shows one."""
    for place in _PLACES:
        forward, backward = _swap(old, new, place), _swap(new, old, place)
        if forward or backward:
            return forward, backward
    return None, None


def _swap(old: Flow, new: Flow, place: Callable[[Line], Hashable]) -> Swap | None:
    lost, gained = old.balance(place), new.balance(place)
    removed = {place(line): line for line in reversed(old.on("old"))}
    for line in new.on("new"):
        if gained[place(line)] > 0 and lost[place(line)] < 0:
            return Swap(removed[place(line)], line)
    return None
