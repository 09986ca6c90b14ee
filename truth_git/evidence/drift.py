"""Which words a change makes more common, and which rarer."""

from __future__ import annotations

import re
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.evidence.paths import is_changelog


class Drift(NamedTuple):
    #: How many more times the word stands in each hunk afterwards.
    by_hunk: dict[tuple[object, int], int]
    lines: list[Line]

    @property
    def net(self) -> int:
        return sum(self.by_hunk.values())


def drift_of(change: Change, word: str) -> Drift:
    """Comments and changelogs name what goes as readily as what comes, and so do not count."""
    whole = re.compile(rf"(?<![A-Za-z0-9]){re.escape(word)}(?![a-z0-9])")
    drift = Drift({}, [])
    for line in _telling_lines(change, word):
        if count := len(whole.findall(line.code if line.file.is_code else line.text)):
            hunk = line.file, line.hunk
            drift.by_hunk[hunk] = drift.by_hunk.get(hunk, 0) + (count if line.side == "new" else -count)
            drift.lines.append(line)
    return drift


def _telling_lines(change: Change, word: str) -> list[Line]:
    files = [file for file in change.text_files if not is_changelog(file.path)] or change.text_files
    return change.lines_holding(word, files)
