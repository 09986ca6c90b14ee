"""A file's code as tokens, without its comments and layout."""

from __future__ import annotations

import marshal
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from truth_git.evidence.syntax import LARGEST_FILE, language_of
from truth_git.evidence.syntax.worker import shared_worker

if TYPE_CHECKING:
    from truth_git.evidence.files import FileChange, Line, Side

#: Past this many files, a check that parses each would hold the commit up.
MOST_FILES = 40
_STRUCTURE = ("open", "import", "close")


class Token(NamedTuple):
    #: A node with children stands between an "open" or "import", whose text is its type, and a "close".
    kind: Literal["open", "import", "close", "name", "literal", "string", "mark"]
    text: str
    line: int


def tokens_of(file: FileChange, side: Side, lines: Collection[int] = ()) -> list[Token] | None:
    """What stands on these lines, or the whole file if it has no syntax error. None if it cannot be parsed."""
    path, content = file.path_on(side), file.content(side)
    if path is None:
        return []
    if content is None or len(content) > LARGEST_FILE or b"\0" in content or language_of(path) in (None, "ini", "env"):
        return None
    return _ask(path, content, tuple(sorted(lines)))


@lru_cache(maxsize=16)
def _ask(path: str, content: bytes, lines: tuple[int, ...]) -> list[Token] | None:
    packed = shared_worker().ask("tokens", path, content, lines)
    return list(map(Token._make, marshal.loads(packed)[0])) if packed else None


def leaves(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.kind not in _STRUCTURE]


def changed_code(files: list[FileChange]) -> dict[Line, list[Token]]:
    """The changed lines that hold code. None of them if a file cannot be read, since any may have moved there."""
    code: dict[Line, list[Token]] = {}
    if len(files) > MOST_FILES or any(file.entry.patch is None for file in files):
        return {}
    for changed in (changed for file in files for changed in (file.removed, file.added) if changed):
        lines = {line.number: line for line in changed}
        tokens = tokens_of(changed[0].file, changed[0].side, lines)
        if tokens is None:
            return {}
        for token in leaves(tokens):
            if token.line in lines:
                code.setdefault(lines[token.line], []).append(token)
    return code


def spelled(tokens: Iterable[Token], *, strings: bool = False) -> str:
    """On one line, with a space only between two words. Strings are emptied unless asked for."""
    text = ""
    for token in leaves(tokens):
        word = '""' if token.kind == "string" and not strings else token.text
        text += " " + word if (text[-1:] + word[:1]).replace("_", "a").isalnum() and text else word
    return text


def node_at(tokens: Sequence[Token], start: int) -> Sequence[Token]:
    """The token at `start` and, if it opens a node, all up to the one that closes it."""
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at].kind in ("open", "import")) - (tokens[at].kind == "close")
        if depth <= 0:
            return tokens[start : at + 1]
    return tokens[start:]


def imports_in(tokens: Sequence[Token]) -> list[list[Token]]:
    return [leaves(node_at(tokens, at)) for at, token in enumerate(tokens) if token.kind == "import"]
