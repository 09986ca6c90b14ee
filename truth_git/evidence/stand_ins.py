"""What a change has in place of a name or a file that it lacks, and that the text never mentions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from posixpath import basename
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.definitions import declared_name, is_declared_at
from truth_git.evidence.files import FileChange, Line, Side, opposite
from truth_git.evidence.paths import is_test, suffix_of
from truth_git.text.spelling import DASHED_IDENTIFIER, IDENTIFIER, fold, parts_of, stem, stems_of

_MOST_LINES, _MOST_FILES = 400, 12
#: Less alike than this, two names have only a common word in common.
_LEAST_LIKENESS = 0.3


class StandIn(NamedTuple):
    name: str
    line: Line
    #: The share of words that the two names have in common.
    likeness: float
    is_declared: bool


def likeness(first: str, second: str) -> float:
    ours, theirs = stems_of(first), stems_of(second)
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def differs_in_one_word(name: str, other: str) -> bool:
    ours, theirs = parts_of(name), parts_of(other)
    return len(ours) == len(theirs) > 1 and sum(map(str.__ne__, ours, theirs)) == 1


@lru_cache(maxsize=1)
def words_of(text: str) -> frozenset[str]:
    return frozenset(fold(word) for pattern in (IDENTIFIER, DASHED_IDENTIFIER) for word in pattern.findall(text))


def _style(name: str) -> tuple[bool, ...]:
    bare = name.strip("_-")
    return bare.isupper(), bare[:1].isupper(), bare.islower(), bare.lower().startswith("test")


def _touched_rows(change: Change, name: str) -> Iterator[tuple[str, Line]]:
    """Changed lines of code that share a word with the name, and the lines that changes are indented under."""
    for word in dict.fromkeys(stem(part) for part in parts_of(name) if len(part) > 2):
        yield from ((line.code[:300], line) for line in change.lines_holding(word, change.code_files)[:_MOST_LINES])
    for file in change.code_files[:_MOST_FILES]:
        yield from file.headers.items()


def namesake_of(change: Change, name: str, text: str) -> StandIn | None:
    """The name in the change that is most like `name`, and spelled in the same style."""
    dashes, stems = "--" if name.startswith("-") else "", stems_of(name)
    pattern, style, mentioned = DASHED_IDENTIFIER if "-" in name else IDENTIFIER, _style(name), words_of(text)
    found: dict[str, StandIn] = {}
    rows = list(_touched_rows(change, name))
    words = set(pattern.findall("\n".join(row for row, _ in rows)))
    alike = {each for each in words if not stems.isdisjoint(stems_of(each)) and likeness(name, each) >= _LEAST_LIKENESS}
    alike = {each for each in alike if _style(each) == style and fold(each) not in mentioned}
    for row, line in rows if alike else ():
        for word in pattern.finditer(row):
            if (known := word[0]) in alike and (row[word.start() - 1] in "-\"'" if dashes else parts_of(known)[1:]):
                is_declared = bool(dashes) or known.isupper() or is_declared_at(row, word.start(), len(known))
                if known not in found or is_declared > found[known].is_declared:
                    found[known] = StandIn(dashes + known, line, likeness(name, known), is_declared)
    return max(
        found.values(),
        key=lambda each: each.likeness + 0.2 * differs_in_one_word(name, each.name) + 0.15 * each.is_declared,
        default=None,
    )


def unmentioned_like(change: Change, name: str, text: str, side: Side | None) -> list[StandIn]:
    """Declarations in the same style, however unlike, that come or go on `side`, or with no side are also edited."""
    found: dict[str, StandIn] = {}
    for file in change.code_files[:_MOST_FILES]:
        lines = file.changed(side or "new")[: 10 * _MOST_LINES]
        kept = "\n".join(line.text for line in file.changed(opposite(side))) if side else ""
        for row, line in (*((line.code, line) for line in lines), *(() if side else file.headers.items())):
            known = _flag_in(row) if name.startswith("-") else declared_name(row)
            if known and known not in kept and _style(known) == _style(name) and fold(known) not in words_of(text):
                found.setdefault(known, StandIn(known, line, 0, True))
    return [each for each in found.values() if "test" in name.lower() or not is_test(each.line.file.path)]


def _flag_in(row: str) -> str | None:
    found = re.search(r"--[a-z][\w-]+", row) if "--" in row else None
    return found[0] if found else None


@lru_cache(maxsize=4096)
def _is_in(name: str, text: str) -> bool:
    return name in text


def files_like(change: Change, path: str, text: str) -> list[FileChange]:
    """The changed files of the same sort, the most alike first. A namesake is mentioned only by its whole path."""
    name = basename(path)
    alike = (file for file in change.files if file.suffix == suffix_of(name))
    unnamed = [file for file in alike if not _is_in(file.path if (own := basename(file.path)) == name else own, text)]
    return sorted(unnamed, key=lambda file: -likeness(path, file.path if "/" in path else basename(file.path)))
