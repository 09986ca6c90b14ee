"""Claims, in any words, that something is added or removed, where the change only goes the other way."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.presence import undoes
from truth_git.claims.verdicts import Proof, against, span_over
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Line, Side
from truth_git.evidence.spelling import parts_of, stem
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import noun_of

_MOST_LINES = 3000
_VERBS = ("add", "introduce", "remove", "delete", "drop")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        if _is_plain_order(clause) and (phrase := clause.object_phrase):
            yield _judge_phrase(message, clause, phrase, facts.change)


def _is_plain_order(clause: Clause) -> bool:
    before = clause.tokens[: clause.tokens.index(clause.word)] if clause.word else []
    opens = all(token.grammar or token.kind == "mark" or token.low in ("commit", "pr") for token in before)
    return clause.firm and opens and clause.verb is not None and clause.verb.lemma in _VERBS


def _stem_of(token: Token) -> str:
    return stem(token.low) if token.kind == "word" else token.text.rpartition(".")[2].lower()


def _lines_with(change: Change, token: Token) -> list[Line]:
    """Changed lines that hold the word or name, in any tense or number."""
    if token.kind != "word":
        return change.lines_holding(token.text.rpartition(".")[2] if token.kind == "name" else token.text)
    wanted = stem(token.low)
    return [
        line for line in change.lines_holding(wanted) if "-" in wanted or wanted in map(stem, parts_of(line.text[:300]))
    ]


def _judge_phrase(message: Message, clause: Clause, phrase: list[Token], change: Change) -> Finding | None:
    adds = clause.op == "add"
    said: Side = "new" if adds else "old"
    has_own_rule = noun_of(phrase[-1].low) in ("test", "dependency", "route") or any(
        token.kind == "route"
        or (token.kind == "path" and ("." in token.text or phrase[-1].low not in ("import", "imports")))
        for token in phrase
    )
    if has_own_rule or change.unreadable or sum(file.patch.count("\n") for file in change.text_files) > _MOST_LINES:
        return None
    words = [token for token in phrase if len(token.text) > 3 and token.kind != "number"]
    found = {token: lines for token in words if (lines := _lines_with(change, token))}
    telling = [token for token in found if not noun_of(token.low)] or list(found)
    lines = [line for token in telling for line in found[token]]
    if not lines or any(line.side == said for line in lines):
        return None
    # A comment or a changelog that tells of the removal is added too, and must not be taken for its opposite.
    in_code = [
        (token, line)
        for token in telling
        for line in found[token]
        if _stem_of(token) in line.code.lower() and (line.file.is_code or not change.code_files)
    ]
    near = (each for line in lines for each in line.file.changed(line.side) if abs(each.number - line.number) <= 3)
    if not in_code or any(
        undoes(each, *(token.text for token in words)) or "ignore" in each.file.path for each in near
    ):
        return None
    files = dict.fromkeys(line.file for _, line in in_code)
    is_named = any(token.kind != "word" or "-" in token.text for token, _ in in_code)
    is_one_way = not any(line.text.strip() for file in change.text_files for line in file.changed(said))
    if not (is_one_way or is_named) or not clause.word:
        return None
    is_whole = len(telling) == sum(not noun_of(token.low) for token in words)
    is_local = not any(line.text.strip() for file in files for line in file.changed(said))
    proof: Proof = "witness" if is_whole or (is_local and (is_named or adds)) else "doubt"
    token, line = in_code[0]
    reason = f"lines with {token.text} are only {'removed' if adds else 'added'}"
    return against(message, clause, proof, span_over(clause.word, phrase[-1]), "change-opposite", reason, line.cite())
