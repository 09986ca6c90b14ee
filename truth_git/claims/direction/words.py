"""Finding the words of a phrase on changed lines."""

from __future__ import annotations

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.evidence.names import split_qualified
from truth_git.evidence.paths import is_changelog
from truth_git.evidence.spelling import fold, parts_of, stem
from truth_git.message.identifiers import name_in
from truth_git.message.languages import english
from truth_git.message.tokens import Token

USES = frozenset(english.USES.split())


def stem_of(token: Token) -> str:
    if token.kind == "word":
        return stem(token.low)
    name = name_in(token) if token.kind == "flag" or "_" in token.text or "-" in token.text else None
    return split_qualified(name or token.text)[-1].lower()


def lines_with(change: Change, token: Token) -> list[Line]:
    """Changed lines that hold the word or name, in any tense or number."""
    wanted = stem_of(token)
    lines = change.lines_holding(wanted) if wanted else []
    if token.kind != "word" or not wanted.isalpha():
        return lines
    return [line for line in lines if wanted in map(stem, parts_of(line.text[:300]))]


def only_tells_of(token: Token, line: Line) -> bool:
    return is_changelog(line.file.path) or (line.file.is_code and fold(stem_of(token)) not in fold(line.code))
