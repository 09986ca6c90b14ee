"""The names of failing tests, with only the words that the tests' own source holds. The rest came at run time."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from truth_git.disclosure import is_plain
from truth_git.git.repo import Repo
from truth_git.git.written import written_in_tests

_PARAMETRIZED = r"(?s)([^\s\[]+)\[(.*?)\]?"
_LEVELS = r"(::| [>›] |/)"
_WORDS = r"([\s.>()]+)"


def public_names(repo: Repo, names: Iterable[str], withhold: Callable[[str], str]) -> dict[str, str]:
    """By each name, what may be kept of it. `withhold` gives what stands for a part that may not."""
    split = {name: _split(name) for name in names}
    levels = {level for head, _ in split.values() for level in re.split(_LEVELS, head)[::2]}
    asked = {each for level in levels for each in (level, _spaced(level), *re.split(_WORDS, level)[::2])}
    written = written_in_tests(repo, asked - {""}) | {""} if asked else set()

    def public_level(level: str) -> str:
        if level in written or _spaced(level) in written:
            return level
        return _mapped(_WORDS, level, lambda word: word if word in written or is_plain(word) else withhold(word))

    return {
        name: _mapped(_LEVELS, head, public_level) + (f"[{withhold(parameters)}]" if parameters else "")
        for name, (head, parameters) in split.items()
    }


def _split(name: str) -> tuple[str, str]:
    found = re.fullmatch(_PARAMETRIZED, name)
    return (found[1], found[2]) if found else (name, "")


def _spaced(level: str) -> str:
    """Go writes the spaces of a subtest's name as underscores."""
    return level.replace("_", " ")


def _mapped(separator: str, text: str, change: Callable[[str], str]) -> str:
    return "".join(piece if at % 2 else change(piece) for at, piece in enumerate(re.split(separator, text)))
