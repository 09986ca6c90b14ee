"""The tests that a change adds and removes."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property

from truth_git.evidence.files import FileChange, Side, opposite
from truth_git.evidence.outline import Definition
from truth_git.evidence.paths import is_source, is_test

MOST_FILES_COUNTED = 40
#: One definition that runs as many tests.
_MULTIPLIES = (
    r"parametri[sz]e|params=|\.each\b|#\[case|test_case|Parameterized|InlineData|\[\]struct|subTest|macro_rules|"
    r"_test!|test\w{0,40}! ?[({]"
)
_STARTS, _ENDS = re.compile(r"\b"), re.compile(r"(?!\w)")


def _holds_word(text: str, word: str) -> bool:
    # Compiling a pattern for every test would take longer than parsing them.
    at = text.find(word)
    while at >= 0 and not (_STARTS.match(text, at) and _ENDS.match(text, at + len(word))):
        at = text.find(word, at + 1)
    return at >= 0


class Tally:
    """The tests of one file."""

    def __init__(self, file: FileChange) -> None:
        self.file = file

    @cached_property
    def _tests(self) -> list[Definition]:
        outline = self.file.outline("new")
        return [each for each in outline.definitions if each.is_test] if outline else []

    def only_on(self, side: Side) -> list[Definition]:
        numbers = {line.number for line in self.file.changed(side)}
        others = "\n".join(line.text for line in self.file.changed(opposite(side)))
        found = self.file.definitions_on(side, numbers)
        return [each for each in found if each.is_test and not _holds_word(others, each.name)]

    def ways(self, side: Side) -> tuple[int, int, int]:
        """How many come or go: all, the cases that a string names, and the functions."""
        tests = self.only_on(side)
        cases = sum(each.kind == "case" for each in tests)
        return len(tests), cases, len(tests) - cases

    def groups(self, side: Side) -> set[int]:
        """How many come or go in each class or suite."""
        suites = (each.parents[:depth] for each in self.only_on(side) for depth in range(1, len(each.parents) + 1))
        return {*Counter(suites).values(), *Counter(each.parents for each in self.only_on(side)).values()}

    @property
    def total(self) -> int:
        return len(self._tests)

    @cached_property
    def may_be_more(self) -> bool:
        """Whether tables, loops, macros or a syntax error may hide tests from the count."""
        tests, patch = self._tests, self.file.patch
        is_complete = self.file.is_complete("new" if self.file.new_path else "old")
        loops = any(each.kind == "case" for each in tests) and re.search(r"\n\+.*\b(?:for|forEach|range)\b", patch)
        is_unread = not is_complete or (not tests and is_test(self.file.path) and self.file.added)
        return bool(loops or is_unread or re.search(_MULTIPLIES, patch))


def holds_tests(file: FileChange) -> bool:
    return is_test(file.path) or (is_source(file.path) and "test" in file.in_patch)


def tallies(code_files: list[FileChange]) -> list[Tally]:
    """One for each changed file that may hold tests, smallest first. None at all past the limit."""
    files = [file for file in code_files if holds_tests(file) and is_source(file.path)]
    files.sort(key=lambda file: (not is_test(file.path), len(file.content("new") or b"")))
    return [Tally(file) for file in files] if len(files) <= MOST_FILES_COUNTED else []
