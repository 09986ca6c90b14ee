"""Whether one piece of text gives way to another in a change."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.report import Evidence
from truth_git.text.spelling import column_of

_MOST_LINES_PAIRED = 50


class Swap(NamedTuple):
    removed: Line
    added: Line

    def cite(self) -> tuple[Evidence, Evidence]:
        return self.removed.cite(), self.added.cite()


class Flow:
    """The changed lines that hold a text, leaving aside where it is only a part of `other`."""

    def __init__(self, change: Change, text: str, other: str = "") -> None:
        self.text = text
        self.counts: dict[Line, int] = {}
        masked = other if other and text in other else "\n"
        for line in change.lines_holding(text):
            rest = line.text.replace(masked, " ")
            if column_of(text, rest) >= 0 or (text.endswith("_") and text in rest):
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


def swap_between(old: Flow, new: Flow) -> Swap | None:
    """Where `old` gives way to `new`, in the narrowest sort of place that shows a swap either way."""
    for place in _PLACES:
        if (forward := _swap(old, new, place)) or _swap(new, old, place):
            return forward
    return None


def _swap(old: Flow, new: Flow, place: Callable[[Line], Hashable]) -> Swap | None:
    lost, gained = old.balance(place), new.balance(place)
    removed = {place(line): line for line in reversed(old.on("old"))}
    for line in new.on("new"):
        if gained[place(line)] > 0 and lost[place(line)] < 0:
            return Swap(removed[place(line)], line)
    return None


def swap_in_place(old: Flow, new: Flow) -> Swap | None:
    """A line that stays much the same, but for `new` where it had `old`."""
    removed: dict[tuple[object, int], list[Line]] = {}
    for line in old.on("old"):
        removed.setdefault((line.file, line.hunk), []).append(line)
    for added in new.on("new")[:_MOST_LINES_PAIRED]:
        after = _words_beside(added, new.text)
        for line in removed.get((added.file, added.hunk), ())[:_MOST_LINES_PAIRED]:
            before = _words_beside(line, old.text)
            is_swapped = new.counts.get(line, 0) < new.counts[added] and old.counts.get(added, 0) < old.counts[line]
            if is_swapped and 2 * len(before & after) >= len(before | after):
                return Swap(line, added)
    return None


def _words_beside(line: Line, text: str) -> set[str]:
    return set(re.findall(r"\w+|[^\w\s]", line.text[:400].replace(text, " ")))
