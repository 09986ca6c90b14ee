"""The tests that a change adds and removes."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Side
from truth_git.evidence.paths import is_source, is_test

if TYPE_CHECKING:
    from truth_git.evidence.outline import Definition

MOST_FILES_COUNTED = 40
#: One definition that runs as many tests.
_MULTIPLIES = re.compile(
    r"parametri[sz]e|params=|\.each\b|#\[case|test_case|Parameterized|InlineData|\[\]struct|"
    r"subTest|macro_rules|_test!|tests?! ?[({]"
)


class Tally(NamedTuple):
    """The tests of one file."""

    file: FileChange
    added: list[Definition]
    removed: list[Definition]
    before: int
    after: int
    #: Whether tables, loops or macros may make more tests than there are definitions.
    may_be_more: bool


def holds_tests(file: FileChange) -> bool:
    return is_test(file.path) or (is_source(file.path) and "test" in file.folded_patch)


def _tests(file: FileChange, side: Side) -> list[Definition] | None:
    if file.path_on(side) is None:
        return []
    outline = file.outline(side)
    return (
        [each for each in outline.definitions if each.is_test or each.kind == "case"]
        if outline and outline.complete
        else None
    )


def tallies(change: Change) -> list[Tally] | None:
    """None if a changed file may hold tests that cannot be counted."""
    files = [file for file in change.code_files if holds_tests(file)]
    if len(files) > MOST_FILES_COUNTED:
        return None
    found = []
    for file in (file for file in files if is_source(file.path)):
        before, after = (_tests(file, side) for side in SIDES)
        if before is None or after is None:
            return None
        loops = any(each.kind == "case" for each in after) and bool(
            re.search(r"\n\+.*\b(?:for|forEach|range)\b", file.patch)
        )
        may_be_more = (
            loops or bool(_MULTIPLIES.search(file.patch)) or (not after and is_test(file.path) and bool(file.added))
        )
        found.append(
            Tally(file, _surplus(after, before), _surplus(before, after), len(before), len(after), may_be_more)
        )
    return found


def _surplus(ours: list[Definition], theirs: list[Definition]) -> list[Definition]:
    remaining = Counter(each.name for each in theirs)
    surplus = []
    for each in ours:
        remaining[each.name] -= 1
        if remaining[each.name] < 0:
            surplus.append(each)
    return surplus
