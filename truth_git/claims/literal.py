"""Claims that quote a piece of code with a value in it: `retries: 3`, VARCHAR(32), ubuntu:24.04, Go 1.23.5."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.claim import Claim, did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.fragments import Fragment, witnesses
from truth_git.evidence.paths import is_test
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Span, Token, span_over

_WRITES = ("add", "set", "raise", "lower", "edit", "bring", "replace", "move", "enable", "now")
_MODE = re.compile(r"(?<![\w.:/-])0o?[4-7][04-7][04-7]\b(?![.:-]\d)")
_BEFORE_A_NEW_VALUE = ("to", "with", "as", "→")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        for token in _modes_in(clause):
            yield _judge_mode(Claim(message, clause, token.span), token.text, facts.change)
        for span in _fragments_in(clause) if _writes(clause) else ():
            text = message.text[slice(*span)]
            fragment = Fragment(text)
            if fragment.values and any(len(word) > 1 for word in fragment.words):
                claim = Claim(message, clause, span)
                claim = claim.in_any_clause() if clause.tells_the_new_use else claim.or_as_a_remark()
                yield _judge_fragment(claim, fragment, facts.change)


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
        elif at and _is_a_version_of(tokens[at - 1], token, clause) and tokens[at - 1] is not clause.word:
            yield span_over(tokens[at - 1], token)


def _has_a_value_inside(token: Token) -> bool:
    if token.kind == "word":
        return bool(re.fullmatch(r"[a-z][\w.-]*[a-z][:-]\d[\d.-]*", token.text))
    return token.kind == "assignment" or token.called or (token.kind == "quote" and len(token.text.split()) <= 4)


def _is_a_version_of(name: Token, version: Token, clause: Clause) -> bool:
    is_version = (version.kind == "version" and "." in version.text) or re.fullmatch(
        r"[>=]+[\d.]+|\d+\.\d+\+|0\d\d", version.text
    )
    # "Use Python 3.12", but not "Phase 3.1".
    is_used = clause.lemma in ("use", "require") and name.text.istitle() and re.fullmatch(r"\d+\.\d+", version.text)
    is_named = name.kind in ("word", "name", "path") and not name.grammar and name.low != "version"
    return bool(is_version or is_used) and is_named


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


def _modes_in(clause: Clause) -> Iterator[Token]:
    """The permissions of a file, where a sentence gives just one set of them, or one as new."""
    olds = {token for shift in clause.shifts for token in shift.old}
    is_given = (clause.op or clause.siblings) and clause.op not in ("remove", "keep", "fix") and not clause.is_negated
    modes = [token for token in clause.tokens if _MODE.fullmatch(token.text) and token not in olds]
    return iter(modes if is_given and re.search(r"(?i)perm|mode|chmod", clause.sentence.text) else ())


def _judge_mode(claim: Claim, said: str, change: Change) -> Finding | None:
    files = [file for file in change.code_files if file.patch]
    lines = [line for file in files for line in file.added if "0" in line.code]
    written = {found[-3:]: line for line in reversed(lines) for found in _MODE.findall(line.code[:300])}
    if line := written.get(said[-3:]):
        return claim.supported("value-set", f"the change writes {said}", line.cite())
    others = [(mode, line) for mode, line in written.items() if mode not in claim.sentence.text]
    others = [each for each in others if not is_test(each[1].file.path)] or others
    if not others or any(line.side == "new" for line in change.lines_holding(said[-3:])):
        return None
    mode, line = others[0]
    proof = proof_if(not re.search(rf"\b0?o?{said[-3:]}\b", line.file.text("new")), "outcome")
    return claim.against(proof, "value-differs", f"the change writes mode {mode}", line.cite())


def _is_added(value: str, change: Change) -> bool:
    whole = re.compile(rf"(?<![\d.]){re.escape(value)}(?!\d)")
    return any(line.side == "new" and whole.search(line.text) for line in change.lines_holding(value))
