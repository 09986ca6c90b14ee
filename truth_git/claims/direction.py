"""Claims, in any words, that something is added or removed, where the change only goes the other way."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.presence import undoes
from truth_git.claims.verdicts import against
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Line, Side
from truth_git.evidence.spelling import parts_of, stem
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import noun_of

_MOST_LINES = 3000


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        if clause.op in ("add", "remove") and clause.firm and (phrase := _object_of(clause)):
            yield _judge_phrase(message, clause, phrase, facts.change)


def _object_of(clause: Clause) -> list[Token]:
    phrase: list[Token] = []
    opens = clause.word is not None and all(
        token.grammar or token.kind == "mark" or token.low in ("commit", "pr")
        for token in clause.tokens[: clause.tokens.index(clause.word)]
    )
    for token in clause.tokens[clause.tokens.index(clause.word) + 1 :] if clause.word and opens else ():
        if token.kind == "mark" or token.grammar not in (None, "determiner"):
            break
        phrase += [] if token.grammar else [token]
    return phrase if clause.verb and clause.verb.lemma in ("add", "remove", "delete", "drop", "introduce") else []


def _lines_with(change: Change, token: Token) -> list[Line]:
    """Changed lines that hold the word or name, in any tense or number."""
    if token.kind != "word":
        return change.lines_holding(token.text.rpartition(".")[2] if token.kind == "name" else token.text)
    wanted = stem(token.low)
    return [
        line for line in change.lines_holding(wanted) if "-" in wanted or wanted in map(stem, parts_of(line.text[:300]))
    ]


def _judge_phrase(message: Message, clause: Clause, phrase: list[Token], change: Change) -> Finding | None:
    assert clause.word
    adds = clause.op == "add"
    said: Side = "new" if adds else "old"
    has_own_rule = any(
        noun_of(token.low) in ("test", "dependency", "route") or token.kind == "route" for token in phrase[-1:]
    )
    if has_own_rule or change.unreadable or sum(file.patch.count("\n") for file in change.text_files) > _MOST_LINES:
        return None
    words = [token for token in phrase if len(token.text) > 2 and token.kind != "number"]
    found = {token: _lines_with(change, token) for token in words}
    telling = [token for token in words if found[token] and not noun_of(token.low)] or [
        token for token in words if found[token]
    ]
    if not telling or any(line.side == said for token in telling for line in found[token]):
        return None
    lines = [line for token in telling for line in found[token]]
    files = list(dict.fromkeys(line.file for line in lines))
    is_one_way = not any(line.text.strip() for file in change.code_files or files for line in file.changed(said))
    is_named = any(
        (token.kind != "word" or "-" in token.text) and token.text.rpartition(".")[2] in line.code
        for token in telling
        for line in found[token]
        if line.file.is_code
    )
    near = [
        each
        for line in lines
        for each in line.file.changed(line.side)
        if abs(each.number - line.number) <= 2 and each.code
    ]
    if any(undoes(each, *(token.text for token in words)) for each in near) or any(
        token.kind == "path" for token in phrase
    ):
        return None
    if not (is_one_way or is_named) or (
        not all(file.is_code for file in files) and change.code_files and not any(file.is_code for file in files)
    ):
        return None
    is_local = not any(line.text.strip() for file in files for line in file.changed(said))
    span = clause.word.start, phrase[-1].end
    reason = f"lines with {telling[0].text} are only {'removed' if adds else 'added'}"
    proof = (
        "witness"
        if is_one_way or is_local or len(telling) == len([token for token in words if not noun_of(token.low)])
        else "doubt"
    )
    return against(
        message, clause, "witness" if proof == "witness" else "doubt", span, "change-opposite", reason, lines[0].cite()
    )
