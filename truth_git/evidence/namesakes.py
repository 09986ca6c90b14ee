"""What the change has in place of a name that it lacks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.definitions import is_local
from truth_git.evidence.files import SIDES, FileChange, Line
from truth_git.evidence.orphans import MOST_FILES, edited_definitions, orphans, words_of
from truth_git.evidence.paths import is_data, is_test, is_text
from truth_git.evidence.spelling import DASHED_IDENTIFIER, IDENTIFIER, column_of, fold, parts_of, stem, stems_of

_MOST_LINES = 20_000
_MOST_HUNKS = 30
_MOST_CANDIDATES = 4
#: Less alike than this, two names have only a common word in common.
_LEAST_LIKENESS = 0.3

#: Flags, variables of the environment and HTTP headers.
_DECLARED_BY_USE = tuple(map(re.compile, (r"--[a-z][\w-]+", r"\b[A-Z]+_[A-Z0-9_]+", r"\bX(?:-[A-Z][A-Za-z]+)+")))

Fate = Literal["defined", "used", "edited", "removed"]


class Namesake(NamedTuple):
    name: str
    line: Line
    #: The share of words that the two names have in common.
    likeness: float
    #: Newly defined, newly used, edited inside, or no longer defined.
    fate: Fate

    @property
    def is_declared(self) -> bool:
        """A flag or a variable of the environment is declared by being written."""
        return self.fate != "used" or self.name.startswith("-") or self.name.isupper()


def _style(name: str) -> tuple[bool, bool, bool]:
    bare = name.strip("_")
    return bare.isupper(), bare[:1].isupper(), bare.islower()


def likeness(first: str, second: str) -> float:
    ours, theirs = stems_of(first), stems_of(second)
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def differs_in_one_word(name: str, other: str) -> bool:
    ours, theirs = parts_of(name), parts_of(other)
    return (
        len(ours) == len(theirs) > 1 and sum(first != second for first, second in zip(ours, theirs, strict=True)) == 1
    )


def _candidates(change: Change, name: str) -> Iterator[tuple[str, Line]]:
    """Names on changed lines of code, and on the lines that those are indented under."""
    pattern = DASHED_IDENTIFIER if "-" in name else IDENTIFIER
    words = [stem(part) for part in parts_of(name)]
    budget = _MOST_LINES
    for file in change.code_files:
        is_small = len(change.code_files) <= MOST_FILES and len(file.hunks) <= _MOST_HUNKS
        for hunk in file.hunks if is_small or any(word in file.folded_patch for word in words) else ():
            lines = (*hunk.added, *hunk.removed)
            budget -= len(lines)
            if budget < 0:
                return
            above = ((header.partition("{")[0], lines[0]) for header in file.headers_above(hunk))
            for text, line in (*((line.text, line) for line in lines), *(above if is_small else ())):
                lowered = text.lower()
                if any(word in lowered for word in words):
                    yield from ((found, line) for found in pattern.findall(line.code if text is line.text else text))


def _is_a_test(name: str) -> bool:
    return parts_of(name)[:1] in (["test"], ["benchmark"])


def _fate(name: str, file: FileChange) -> Fate | None:
    before, after = (
        [each for each in file.definitions(side, name) if each.kind == "parameter" or not is_local(each)]
        for side in SIDES
    )
    if bool(before) != bool(after):
        return "defined" if after else "removed"
    if any(each.last_line > each.line and file.change_within("new", each.first_line, each.last_line) for each in after):
        return "edited"
    was, now = (column_of(name, file.text(side)) >= 0 for side in SIDES)
    return "used" if now and not was else "removed" if was and not now else None


def namesake_of(change: Change, name: str, unless_in: str, *, removed: bool = False) -> Namesake | None:
    """The name most like `name`, in the same style, that the change does something to and the text never mentions."""
    is_flag = name.startswith("-")
    mentioned = words_of(unless_in)
    ranked: dict[str, tuple[float, Line]] = {}
    for candidate, line in _candidates(change, name):
        if candidate not in ranked and (fold(candidate) not in mentioned or len(parts_of(candidate)) == 1):
            if is_flag:
                fits = f"--{candidate}" in line.text or f'"{candidate}"' in line.text
            else:
                fits = _may_stand_for(candidate, name) and len(parts_of(candidate)) > 1 and candidate[-1] != "_"
            if fits and (alike := likeness(name, candidate)) >= _LEAST_LIKENESS:
                ranked[candidate] = alike, line
    found = None
    nearest_first = sorted(ranked, key=lambda each: (not differs_in_one_word(name, each), -ranked[each][0]))
    for candidate in nearest_first[:_MOST_CANDIDATES]:
        alike, line = ranked[candidate]
        fate = _fate(candidate, line.file) or ("used" if is_flag and line.side == "new" else None)
        if fate and (fate == "removed") == removed:
            namesake = Namesake(f"--{candidate}" if is_flag else candidate, line, alike, fate)
            if namesake.is_declared:
                return namesake if not found or alike >= found.likeness - 0.15 else found
            found = found or namesake
    return found


def key_like(change: Change, key: str, unless_in: str) -> Namesake | None:
    """For "cache.max-age", a new string with another key of that section, which the text never mentions."""
    section = key.rpartition(".")[0]
    if not re.fullmatch(r"[a-z.]+\.[a-z]{3,}[_-][a-z_-]+", key):
        return None
    quoted = re.compile(rf"""["']({re.escape(section)}\.[a-z][a-z_-]+)["']""")
    for line in change.lines_holding(f"{section}.", change.code_files):
        for known in quoted.findall(line.code[:300]) if line.side == "new" and not is_test(line.file.path) else ():
            if known not in unless_in and known not in line.file.text("old") and not (is_text(known) or is_data(known)):
                return Namesake(known, line, likeness(known, key), "defined")
    return None


def newcomer_like(change: Change, name: str, unless_in: str, *, is_function: bool) -> Namesake | None:
    """Anything of the same sort and style, however unlike, that the change brings in and the text never mentions."""
    mentioned = words_of(unless_in)
    if pattern := next((each for each in _DECLARED_BY_USE if each.fullmatch(name)), None):
        for file in change.code_files[:MOST_FILES]:
            for line in file.added[:_MOST_LINES]:
                for known in pattern.findall(line.code):
                    if _may_stand_for(known, name) and fold(known) not in mentioned and known not in file.text("old"):
                        return Namesake(known, line, 0, "used")
    is_test = _is_a_test(name)
    candidates = [
        *orphans(change, "new", unless_in, tests=is_test),
        *(edited_definitions(change, tests=is_test) if is_function or is_test else []),
    ]
    for found in candidates:
        known = found.definition.name
        is_of_the_sort = found.sort == "function" if is_function else found.sort not in ("variable", "parameter")
        is_of_the_sort &= is_function or (len(parts_of(known)) > 1) == (len(parts_of(name)) > 1)
        if is_of_the_sort and _may_stand_for(known, name) and fold(known) not in mentioned:
            return Namesake(known, found.line, 0, "defined")
    return None


def _may_stand_for(known: str, name: str) -> bool:
    if name.startswith("-") or known.startswith("-"):
        return name[0] == known[0]
    is_of_one_style = _style(known) == _style(name) and _is_a_test(known) == _is_a_test(name)
    # A variable that has no word in common with the project's is another program's.
    return is_of_one_style and (not name.isupper() or likeness(known, name) > 0) and ":" not in known
