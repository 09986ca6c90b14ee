"""Claims, in any words, that something is added or removed, where the change only goes the other way."""

from __future__ import annotations

import re

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.direction.words import USES, lines_with, only_tells_of
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Line, Side, opposite
from truth_git.evidence.names import Trace
from truth_git.evidence.paths import is_test
from truth_git.evidence.places import Place
from truth_git.evidence.undoing import may_take_away, undoes_near
from truth_git.message.identifiers import looks_like_code, name_in
from truth_git.message.languages import english
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import noun_of, singular

_ABOUT_PROSE = frozenset(english.ABOUT_PROSE.split())
_MOST_LINES_PLACED = 60


def _within_the_place(clause: Clause, lines: list[tuple[Token, Line]], change: Change) -> list[tuple[Token, Line]]:
    """Where the sentence names a file or a definition that has some of the lines, only those count."""
    places = clause.having("to" if clause.op == "add" else "from")
    if len(places) != 1 or places[0].detached or len(lines) > _MOST_LINES_PLACED:
        return []
    if places[0].token.kind == "path":
        return [(token, line) for token, line in lines if Place(change, places[0].text).names(line.file.path)]
    named = Trace(change, places[0].text)
    return [(token, line) for token, line in lines if places[0].token.kind == "name" and named.encloses(line)]


def _is_exact(token: Token, line: Line) -> bool:
    """Whether it is a name, or a plain word that the line has as a whole string or imports."""
    word = re.escape(token.text)
    is_literal = re.search(rf"""["']{word}["']|^\s*import {word}$""", line.code) and line.file.is_code
    is_literal = is_literal and not is_test(line.file.path)
    is_a_brand = token.kind == "name" and not looks_like_code(token) and f"{token.text}(" not in line.code
    is_a_name = (
        not token.text.isalpha()
        if token.kind == "word"
        else not is_a_brand or line.file.definitions(line.side, token.text)
    )
    return bool(is_a_name or is_literal)


def _has_lines(files: list[FileChange], side: Side) -> bool:
    return any(line.text.strip() for file in files for line in file.changed(side))


def _comes_or_goes(token: Token, change: Change, side: Side) -> bool:
    name = name_in(token)
    found = Trace(change, name).definition_only_on(side) if name else None
    return bool(found and found.sort in ("function", "type", "constant", "flag") and not is_test(found.file.path))


def _may_remove_an_effect(clause: Clause, phrase: list[Token], line: Line) -> bool:
    """New code names what it filters out, and a new test what it silences or expects to be gone."""
    is_a_modifier = len(phrase) > 1 and phrase[-2].marked and phrase[-1].kind == "word"
    is_its_effect = is_a_modifier and not noun_of(phrase[-1].low) and phrase[-1].low not in USES
    is_tested = is_test(line.file.path) and not clause.is_in_subject and not line.file.removed
    return line.file.is_code and (clause.may_be_a_filter or is_its_effect or is_tested)


def judge_opposite(claim: Claim, clause: Clause, phrase: list[Token], change: Change) -> Finding | None:
    adds = clause.op == "add"
    said: Side = "new" if adds else "old"
    words = [token for token in phrase if len(token.text) > 3 and token.kind not in ("number", "version")]
    found = {token: holding for token in words if (holding := lines_with(change, token))}
    padding = USES if any(token.kind == "name" for token in words) else {"missing"}
    telling = [token for token in found if token.low not in padding and not noun_of(token.low)] or list(found)
    lines = [(token, line) for token in telling for line in found[token]]
    # A comment or a changelog that tells of a removal is added, and is no witness for either side.
    # But `NOLINT` and `noqa` live in comments.
    lives_in_comments = any(token.text.isupper() or token.text.startswith(("#", "/")) for token in telling)
    if _ABOUT_PROSE.isdisjoint(map(singular, clause.words)) and not lives_in_comments:
        lines = [(token, line) for token, line in lines if not only_tells_of(token, line)]
    placed = _within_the_place(clause, lines, change)
    lines = placed or lines
    if any(line.side == said for _, line in lines) or change.unreadable:
        return None
    in_code = [(token, line) for token, line in lines if not only_tells_of(token, line)]
    in_code = [(token, line) for token, line in in_code if line.file.is_code or not change.code_files]
    witnesses = [line for _, line in in_code if not is_test(line.file.path)] or [line for _, line in in_code]
    is_defined = any(_comes_or_goes(token, change, opposite(said)) for token, _ in in_code[:1])
    if not in_code or (not is_defined and any(undoes_near(line, *(each.text for each in words)) for line in witnesses)):
        return None
    is_whole = telling == [token for token in words if token.low not in padding and not noun_of(token.low)]
    is_named = any(_is_exact(token, line) for token, line in in_code) or bool(placed and is_whole and len(words) == 1)
    if not is_named and _has_lines(change.text_files, said):
        return None
    is_one_way = not _has_lines([line.file for _, line in in_code], said)
    # A feature can be added by deleting code, and a file removed by adding some. What was missing must be written.
    is_proved = (
        (is_whole or is_one_way or is_defined)
        if is_named
        else is_whole and change.code_files and adds and "missing" in clause.words
    )
    token, line = in_code[0]
    is_proved = is_proved and (is_defined or adds or not _may_remove_an_effect(clause, phrase, line))
    is_proved = is_proved and (is_defined or adds or not all(may_take_away(each, word.text) for word, each in in_code))
    # A page that tells of a removal names what goes.
    is_proved = is_proved and (
        adds or not line.file.is_prose or not _ABOUT_PROSE.isdisjoint(map(singular, clause.words))
    )
    reason = f"lines with {token.text} are only {'removed' if adds else 'added'}"
    return claim.against(proof_if(is_proved), "change-opposite", reason, line.cite())
