"""The size of a change, in each of the ways that people count it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from posixpath import dirname

from truth_git.evidence import paths
from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Side
from truth_git.report import Evidence

#: The first is all files.
_SELECTIONS: tuple[Callable[[FileChange], bool], ...] = (
    lambda file: True,
    lambda file: not file.is_data and not paths.is_lock(file.path),
    lambda file: file.is_code,
    lambda file: paths.is_source(file.path),
    lambda file: paths.is_source(file.path) and not paths.is_test(file.path),
    lambda file: paths.is_test(file.path),
    lambda file: paths.is_docs(file.path),
    lambda file: file.status == "edited",
    lambda file: file.status == "added",
    lambda file: file.status == "deleted",
    lambda file: file.status == "moved",
)


def file_totals(files: list[FileChange]) -> list[int]:
    """With those of each suffix and each folder."""
    groups = Counter(
        key for file in files for key in (f"*.{file.suffix}", dirname(file.path), file.path.partition("/")[0])
    )
    return [*(sum(map(chosen, files)) for chosen in _SELECTIONS), *groups.values()]


def line_totals(files: list[FileChange], side: Side) -> list[int]:
    return [sum(len(file.changed(side)) for file in files if chosen(file)) for chosen in _SELECTIONS]


def lengths_of(file: FileChange, side: Side) -> list[int]:
    """Its lines; with the last line break counted as another; and without blank ones."""
    rows = file.text(side).splitlines()
    return [len(rows), len(rows) + 1, sum(bool(row.strip()) for row in rows)]


def cite_size(change: Change) -> Evidence:
    added, removed = (sum(len(file.changed(side)) for file in change.files) for side in reversed(SIDES))
    return Evidence(search=f"{len(change.files)} files, {added} lines added and {removed} removed")
