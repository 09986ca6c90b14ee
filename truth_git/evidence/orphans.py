"""Definitions that a change adds, removes or edits, and that the text never mentions."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Side
from truth_git.evidence.names import Defined, definitions_in
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import DASHED_IDENTIFIER, IDENTIFIER, fold

MOST_FILES = 12
_SORTS = {"method": "function", "macro": "function", "class": "type", "variant": "type", "key": "field"}


def sort_of(found: Defined) -> str:
    """Kinds that a sentence calls by one word are one sort."""
    definition = found.definition
    return "flag" if definition.name.startswith("-") else _SORTS.get(definition.kind, definition.kind)


def words_of(text: str) -> set[str]:
    return {fold(word) for pattern in (IDENTIFIER, DASHED_IDENTIFIER) for word in pattern.findall(text)}


def _files(change: Change) -> list[FileChange]:
    files = [file for file in change.code_files if not is_test(file.path)] or change.code_files
    return files if len(files) <= MOST_FILES else []


def orphans(change: Change, side: Side, text: str, *, tests: bool = False) -> Iterator[Defined]:
    """Those that exist on this side only."""
    mentioned = words_of(text)
    for file in change.code_files[:MOST_FILES] if tests else _files(change):
        if file.changed(side) and file.outline(side):
            kept = {found.definition.name for found in definitions_in(file, "old" if side == "new" else "new")}
            for found in definitions_in(file, side):
                name = found.definition.name
                if name not in kept and fold(name) not in mentioned and found.definition.is_test == tests:
                    yield found


def edited_functions(change: Change) -> list[Defined] | None:
    """The functions that hold the changed code, or None if some of it lies outside any."""
    edited: list[Defined] = []
    for file in _files(change):
        functions = [found for found in definitions_in(file, "new") if sort_of(found) == "function"]
        for hunk in file.hunks:
            if any(line.code.strip() for line in (*hunk.added, *hunk.removed)):
                first, last = hunk.new_start, hunk.new_start + max(0, len(hunk.added) - 1)
                around = [
                    each
                    for each in functions
                    if each.definition.first_line <= first and last <= each.definition.last_line
                ]
                if not around:
                    return None
                edited += [each for each in around if each not in edited]
    return edited or None
