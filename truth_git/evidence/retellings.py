"""Figures on the changed lines, with the words around them. Comments and docs often retell what a message says."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.evidence.paths import is_lock
from truth_git.evidence.spelling import fold, parts_of, stem

#: Not a part of a name, a version, a date, a range or a reference.
_FIGURE = re.compile(r"(?<![\w.#/~+–%@-])(?<!\d,)\d[\d_]*(?:,\d{3})*(?:\.\d+)?(?![\dA-Z_/+]|[.–-]\d)")
_DIGIT = re.compile(r"\d")
#: In characters.
_REACH, _LONGEST_LINE = 90, 400


class Figure(NamedTuple):
    value: float
    #: The stems on each side of it, nearest first.
    before: list[str]
    after: list[str]
    start: int
    end: int


def figures_in(text: str) -> Iterator[Figure]:
    for found in _FIGURE.finditer(text):
        start, end = found.span()
        before, after = (
            [stem(part) for part in parts_of(side)]
            for side in (text[max(0, start - _REACH) : start], text[end : end + _REACH])
        )
        if end - start < 18:
            yield Figure(float(re.sub("[,_]", "", found[0])), before[::-1], after, start, end)


class Retellings:
    def __init__(self, change: Change) -> None:
        files = [file for file in change.text_files if not is_lock(file.path)] if change.is_small else []
        self._lines = [
            each
            for file in files
            for each in file.folded_lines
            if len(each[0]) < _LONGEST_LINE and _DIGIT.search(each[0])
        ]
        self._figures: dict[Line, list[Figure]] = {}

    def near(self, words: set[str]) -> Iterator[tuple[Line, Figure]]:
        """Those on lines that hold one of these stems."""
        wanted = re.compile("|".join(re.escape(fold(word)) for word in sorted(words)))
        for folded, line in self._lines if words else ():
            if wanted.search(folded):
                if line not in self._figures:
                    self._figures[line] = list(figures_in(line.text))
                yield from ((line, figure) for figure in self._figures[line])
