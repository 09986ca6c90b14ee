"""What the change has in place of a name that it lacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.evidence.spelling import DASHED_IDENTIFIER, IDENTIFIER, fold, parts_of, stem

_MOST_LINES = 20_000


class Namesake(NamedTuple):
    name: str
    line: Line
    #: The share of words that the two names have in common.
    likeness: float


def _style(name: str) -> tuple[bool, bool, bool]:
    bare = name.strip("_")
    return bare.isupper(), bare[:1].isupper(), bare.islower()


def likeness(first: str, second: str) -> float:
    ours, theirs = ([stem(part) for part in parts_of(name)] for name in (first, second))
    return 2 * len(set(ours) & set(theirs)) / max(1, len(set(ours)) + len(set(theirs)))


def is_shorthand(name: str, fuller: str) -> bool:
    """Whether `name` only leaves out, shortens, inflects or reorders the words of `fuller`."""
    theirs = [stem(part) for part in parts_of(fuller)]
    return all(
        any(word == other or (min(len(word), len(other)) > 2 and (word in other or other in word)) for other in theirs)
        for word in map(stem, parts_of(name))
    )


def _candidates(change: Change, name: str) -> Iterator[tuple[str, Line]]:
    """Names on changed lines of code, and those of the functions that git shows each hunk to be in."""
    pattern = DASHED_IDENTIFIER if "-" in name else IDENTIFIER
    words = [stem(part) for part in parts_of(name)]
    budget = _MOST_LINES
    for file in change.code_files:
        if not any(word in file.folded_patch for word in words):
            continue
        for hunk in file.hunks:
            lines = (*hunk.added, *hunk.removed)
            budget -= len(lines)
            if budget < 0:
                return
            for text, line in (*((line.code, line) for line in lines), *((hunk.context, line) for line in lines[:1])):
                lowered = text.lower()
                if any(word in lowered for word in words):
                    yield from ((found, line) for found in pattern.findall(text))


def namesake_of(change: Change, name: str, unless_in: str) -> Namesake | None:
    """The changed name most like `name`, in the same style, that does not occur in `unless_in`."""
    known = fold(unless_in)
    best: Namesake | None = None
    seen = set()
    for candidate, line in _candidates(change, name):
        if candidate in seen:
            continue
        seen.add(candidate)
        is_flag = name.startswith("-") and (f"--{candidate}" in line.text or f'"{candidate}"' in line.text)
        if is_flag or (_style(candidate) == _style(name) and len(parts_of(candidate)) > 1):
            alike = likeness(name, candidate)
            if alike > (best.likeness if best else 0) and (
                fold(candidate) not in known or fold(candidate) in fold(name)
            ):
                best = Namesake(f"--{candidate}" if is_flag else candidate, line, alike)
    return best
