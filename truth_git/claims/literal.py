"""Claims that quote a piece of code with a value in it: `retries: 3`, VARCHAR(32), ubuntu:24.04, Go 1.23.5."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.claim import Claim, did_you_mean
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.fragments import Fragment, witnesses
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Span, Token, span_over

_WRITES = ("add", "set", "raise", "lower", "edit", "bring", "replace", "move", "enable", "now")
_BEFORE_A_NEW_VALUE = ("to", "with", "as", "→")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        for span in _fragments_in(clause) if _writes(clause) else ():
            text = message.text[slice(*span)]
            fragment = Fragment(text)
            if fragment.values and any(len(word) > 1 for word in fragment.words):
                yield _judge_fragment(Claim(message, clause, span), fragment, facts.change)


def _writes(clause: Clause) -> bool:
    is_means = clause.form == "ing" and clause.previous is not None and clause.previous.words[-1] == "by"
    return (clause.op in _WRITES or is_means) and not (clause.is_advice or clause.is_negated)


def _fragments_in(clause: Clause) -> Iterator[Span]:
    """Those that are given as new: the object, or what follows "to" or "with"."""
    tokens, role, depth = clause.tokens, "", 0
    olds = {token for shift in clause.shifts for token in shift.old}
    for at, token in enumerate(tokens):
        depth += (token.low == "(") - (token.low == ")")
        role = "object" if token is clause.word else token.low if token.grammar == "preposition" else role
        is_new = role in _BEFORE_A_NEW_VALUE or (role == "object" and clause.op != "replace")
        is_old = token in olds or "→" in clause.words[at + 1 : at + 3]
        if not is_new or is_old or (depth and token.kind != "assignment"):
            continue
        if _has_a_value_inside(token):
            yield token.span
        elif at and _is_a_version_of(tokens[at - 1], token) and tokens[at - 1] is not clause.word:
            yield span_over(tokens[at - 1], token)


def _has_a_value_inside(token: Token) -> bool:
    if token.kind == "word":
        return bool(re.fullmatch(r"[a-z][\w.-]*[a-z][:-]\d[\d.-]*", token.text))
    return token.kind == "assignment" or token.called or (token.kind == "quote" and len(token.text.split()) <= 4)


def _is_a_version_of(name: Token, version: Token) -> bool:
    is_version = (version.kind == "version" and "." in version.text) or re.fullmatch(
        r"[>=]+[\d.]+|\d+\.\d+\+|0\d\d", version.text
    )
    return bool(is_version) and name.kind in ("word", "name", "path") and not name.grammar and name.low != "version"


def _judge_fragment(claim: Claim, fragment: Fragment, change: Change) -> Finding | None:
    variants = fragment.variants_in(change)
    written = witnesses(variants, change)
    if same := next((each for each in written if each.values == fragment.values), None):
        is_new = all(each.line.side == "new" for each in variants if each.values == fragment.values)
        return claim.supported("value-set", f"the change writes {same.text}", same.line.cite()) if is_new else None
    kept = {each.values for each in variants if each.line.side == "old"}
    unnamed = [
        each for each in written if each.values not in kept and not Fragment(each.text).stands_in(claim.sentence.text)
    ]
    if len({each.values for each in unnamed}) != 1 or change.unreadable:
        return None
    found = unnamed[0]
    differing = [ours for ours, theirs in zip(fragment.values, found.values, strict=True) if ours != theirs]
    # A long number that the change has anywhere may be written in another way.
    is_elsewhere = any(len(value) > 2 and value[0].isdigit() and _is_added(value, change) for value in differing)
    if len(differing) != 1 or is_elsewhere or fragment.stands_in(found.line.file.text("new")):
        return None
    if any(fragment.fits(each.values) for each in variants if each.line.side == "new"):
        return None
    reason = f"the change writes {found.text}"
    return claim.against("outcome", "value-differs", reason, found.line.cite(), hint=did_you_mean(found.text))


def _is_added(value: str, change: Change) -> bool:
    whole = re.compile(rf"(?<![\d.]){re.escape(value)}(?!\d)")
    return any(line.side == "new" and whole.search(line.text) for line in change.lines_holding(value))
