"""Definitions that a change adds, removes or edits, and that the text never mentions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.definitions import Defined, definitions_in, is_local
from truth_git.evidence.files import SIDES, FileChange, Side, opposite
from truth_git.evidence.paths import is_source, is_test
from truth_git.evidence.spelling import DASHED_IDENTIFIER, IDENTIFIER, fold

MOST_FILES = 12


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
            kept = {found.definition.name for found in definitions_in(file, opposite(side))}
            for found in definitions_in(file, side):
                name = found.definition.name
                if name not in kept and fold(name) not in mentioned and found.definition.is_test == tests:
                    yield found


def edited_definitions(change: Change, *, tests: bool = False) -> list[Defined]:
    """Those that hold changed code, but for what is local to them. None at all if some source cannot be parsed."""
    edited: list[Defined] = []
    for file in change.code_files[:MOST_FILES] if tests else _files(change):
        if is_source(file.path) and file.new_path and not file.outline("new"):
            return []
        for found in definitions_in(file, "new") if is_source(file.path) else ():
            definition = found.definition
            if not is_local(definition) and file.change_within("new", definition.first_line, definition.last_line):
                edited.append(found)
    return edited


class Touched(NamedTuple):
    found: Defined
    #: Whether it exists on its side only.
    is_whole: bool


def touched_definitions(change: Change, sort: str) -> list[Touched]:
    """Those of one sort with a changed line. None at all where some changed source cannot be parsed."""
    files = [file for file in change.code_files if is_source(file.path)]
    if len(files) > MOST_FILES or not all(file.outline("new" if file.new_path else "old") for file in files):
        return []
    touched = []
    for file in files:
        old, new = (
            {
                (each.definition.parents, each.definition.name): each
                for each in definitions_in(file, side)
                if each.sort == sort
            }
            for side in SIDES
        )
        touched += [Touched(found, True) for key, found in old.items() if key not in new]
        for key, found in new.items():
            if key not in old or file.change_within("new", found.definition.first_line, found.definition.last_line):
                touched.append(Touched(found, key not in old))
    return touched
