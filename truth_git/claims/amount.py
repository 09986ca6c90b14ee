"""Claims about a value that is named in plain words: "raise the timeout from 10s to 30s", "a 50 ms delay"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.literals import Amount, amounts_in
from truth_git.evidence.paths import is_lock, is_test
from truth_git.evidence.spelling import parts_of, stem
from truth_git.message.languages import english
from truth_git.message.quantities import Quantity, quantity_at, shifted_quantities
from truth_git.message.reader import Message
from truth_git.message.statement import Clause, Shift
from truth_git.message.tokens import Token

_KNOBS = {stem(word): group for group, words in english.KNOBS.items() for word in words.split()}
_MEASURED = frozenset(english.MEASURED.split())
_MOST_LINES = 6000


class Written(NamedTuple):
    line: Line
    amount: Amount


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        shifted = {token for shift in clause.shifts for token in (*shift.old, *shift.new)}
        for shift in clause.shifts:
            old, new = shifted_quantities(shift.old, shift.new, clause.tokens)
            if old and new:
                is_set = clause.op in ("raise", "lower") and not _may_be_removed(facts.change, old)
                yield _shift(message, shift, old, new, facts.change) or (
                    _lone(message, clause, new, facts.change) if is_set else None
                )
            elif new and clause.op in ("set", "raise", "lower", "edit"):
                yield _lone(message, clause, new, facts.change)
        for at, token in enumerate(clause.tokens):
            if token.kind == "number" and token not in shifted and (quantity := quantity_at(clause.tokens, at)):
                yield _lone(message, clause, quantity, facts.change)


def _stems(tokens: Iterable[Token]) -> set[str]:
    words = (
        part
        for token in tokens
        if token.kind in ("word", "name", "flag", "number") and not token.grammar
        for part in parts_of(token.low or token.text)
    )
    return {stem(word) for word in words if len(word) > 2 and not word.isdigit()}


def _topics(stems: set[str]) -> set[str]:
    """Words for one sort of setting stand for each other: a message says "cap" where the code says "max"."""
    return {_KNOBS.get(word, word) for word in stems}


def _topics_on(line: Line) -> set[str]:
    return _topics({stem(part) for part in parts_of(line.text[:300])})


def _numbered(change: Change, lines: Iterable[Line]) -> list[Written]:
    return [Written(line, amount) for line in lines for amount in amounts_in(line.code)]


def _program_files(change: Change) -> list[FileChange]:
    files = [file for file in change.code_files if not is_lock(file.path)]
    return files if sum(file.patch.count("\n") for file in files) <= _MOST_LINES else []


def _edits(change: Change) -> Iterator[tuple[Written, Written]]:
    """Numbers that give way to another on lines that are otherwise alike."""
    for file in _program_files(change):
        for hunk in file.hunks:
            if hunk.removed and hunk.added:
                earlier = {re.sub(r"[\d_.\s]+", "", line.code): line for line in hunk.removed}
                for line in hunk.added:
                    twin = earlier.get(re.sub(r"[\d_.\s]+", "", line.code))
                    twin = twin or (hunk.removed[0] if len(hunk.removed) == len(hunk.added) == 1 else None)
                    if twin:
                        for old, new in zip(amounts_in(twin.code), amounts_in(line.code), strict=False):
                            if old.value != new.value:
                                yield Written(twin, old), Written(line, new)


def _is(written: Written, quantity: Quantity) -> bool:
    return written.amount.equals(quantity.value, quantity.unit)


def _may_be_on(change: Change, side: Side, quantity: Quantity, topics: set[str] | None = None) -> bool:
    lines = (line for file in _program_files(change) for line in file.changed(side))
    if quantity.unit is None and quantity.value < 20 and topics:
        # Small numbers are everywhere, so only those on the subject count.
        lines = (line for line in lines if topics & _topics_on(line))
    return any(amount.may_be(quantity.value, quantity.unit) for line in lines for amount in amounts_in(line.text))


def _may_be_removed(change: Change, quantity: Quantity) -> bool:
    return any(_is(each, quantity) for file in _program_files(change) for each in _numbered(change, file.removed))


def _shift(message: Message, shift: Shift, old: Quantity, new: Quantity, change: Change) -> Finding | None:
    clause, span = shift.clause, (old.start, new.end)
    if "line" in (old.noun, new.noun) or old.rough or new.rough:
        return None
    edits = list(_edits(change))
    for went, came in edits:
        if _is(went, old) and _is(came, new):
            reason = f"{went.amount} gives way to {came.amount}"
            return supported(span, "value-set", reason, went.line.cite(), came.line.cite())
    earlier = clause.previous.tokens if clause.previous and not clause.word else []
    topics = _topics(_stems(token for token in (*earlier, *shift.topic) if token is not clause.word))
    # Small numbers are everywhere, so they need a word in common with the line.
    is_distinct = bool(old.unit) or old.value >= 20 or old.value % 1 != 0
    is_order = clause.op in ("raise", "lower", "set", "edit")
    related = [(went, came) for went, came in edits if topics & _topics_on(came.line) or (is_distinct and is_order)]
    said = (
        clause.sentence
        if clause.op in ("raise", "lower")
        or (clause.previous and clause.previous.op in ("fix", "raise", "lower") and not clause.word)
        else clause
    )
    for went, came in related:
        if _is(went, new) and _is(came, old):
            reason = f"{went.amount} gives way to {came.amount}, not the other way"
            return against(
                message, clause, "outright", span, "value-reversed", reason, went.line.cite(), came.line.cite()
            )
    for went, came in related:
        reason, hint = f"{went.amount} gives way to {came.amount}", "write the values that are staged"
        if _is(went, old) and not _may_be_on(change, "new", new, topics):
            return against(
                message, said, "outcome", (new.start, new.end), "value-differs", reason, came.line.cite(), hint=hint
            )
        if (
            _is(came, new)
            and is_order
            and topics & _topics_on(came.line)
            and not _may_be_on(change, "old", old, topics)
        ):
            return against(
                message,
                said,
                "witness",
                (old.start, old.end),
                "value-was-different",
                reason,
                went.line.cite(),
                hint=hint,
            )
    return None


def _lone(message: Message, clause: Clause, quantity: Quantity, change: Change) -> Finding | None:
    """One quantity beside a word such as "timeout" or "limit"."""
    at = next(index for index, token in enumerate(clause.tokens) if token.start == quantity.start)
    nearby = clause.tokens[max(0, at - 8) : at + 4]
    stems = _stems(nearby)
    knobs = {_KNOBS[word] for word in stems if word in _KNOBS}
    if (
        clause.op in ("set", "raise", "lower")
        and at
        and clause.tokens[at - 1].low == "to"
        and (sole := _sole_edit(message, clause, quantity, change))
    ):
        return sole
    if not knobs or quantity.dimension == "factor" or quantity.sign or _MEASURED & set(clause.words):
        return None
    counts_things = quantity.unit is None and quantity.noun and stem(quantity.noun) not in _KNOBS
    is_bare = quantity.unit is None and not quantity.noun
    if counts_things or (
        is_bare and not knobs & {_KNOBS.get(word) for word in _stems(clause.tokens[max(0, at - 3) : at])}
    ):
        return None
    lines = [line for file in _program_files(change) for line in file.added if line.code]
    lines.sort(key=lambda line: is_test(line.file.path))
    topics = _topics(stems)
    related = [
        each
        for each in _numbered(change, (line for line in lines if topics & _topics_on(line)))
        if _fits(each, quantity, knobs)
    ]
    span = quantity.start, quantity.end
    for each in related:
        if _is(each, quantity) or (
            quantity.rough and quantity.unit and each.amount.may_be(quantity.value, quantity.unit)
        ):
            return supported(span, "value-set", f"the change writes {each.amount}", each.line.cite())
    rivals = [each for each in related if each.amount.value > 1 or each.amount.value % 1]
    rivals = [
        each for each in rivals if not is_test(each.line.file.path) or all(is_test(line.file.path) for line in lines)
    ]
    rivals = [
        each
        for each in rivals[:20]
        if not each.line.file.in_comment(each.line, len(each.line.text) - len(each.line.text.lstrip()))
    ]
    rivals = [each for each in rivals if knobs & _topics_on(each.line)] or rivals
    is_aside = clause.tokens[at - 1].low == "(" if at else False
    if quantity.dimension == "percent" or is_aside or not (clause.op or clause.siblings or clause.lead):
        return None
    if not rivals or _may_be_on(change, "new", quantity, topics) or _stands_in_files(rivals, quantity, topics):
        return None
    verb = clause.verb
    is_report = clause.op in ("add", "set", "raise", "lower", "edit") or (
        bool(verb and verb.form == "base") and clause.word is clause.tokens[0]
    )
    is_far = clause.word is not None and at - clause.tokens.index(clause.word) > 9
    if is_far or not (is_report or clause.siblings or clause.op == "now"):
        return None
    found = rivals[0]
    is_sole = len({each.amount.value for each in rivals}) == 1 and bool(knobs & _topics_on(found.line))
    proof: Proof = (
        "outcome"
        if is_sole and (quantity.unit is None or found.amount.unit is not None or quantity.dimension == "size")
        else "doubt"
    )
    reason = f"the change writes {found.amount}, and this value nowhere"
    return against(
        message, clause, proof, span, "value-differs", reason, found.line.cite(), hint="write the value that is staged"
    )


def _sole_edit(message: Message, clause: Clause, quantity: Quantity, change: Change) -> Finding | None:
    """ "Raise it to 9 s", where the change turns one number into one other."""
    edits, span = list(_edits(change)), (quantity.start, quantity.end)
    if came := next((came for _, came in edits if _is(came, quantity)), None):
        return supported(span, "value-set", f"the change writes {came.amount}", came.line.cite())
    changed = sum(len(file.added) for file in _program_files(change))
    topics = _topics(
        _stems(token for token in clause.tokens if token.end <= quantity.start and token is not clause.word)
    )
    named = [(went, came) for went, came in edits if topics & _topics_on(came.line)]
    edits = named or (edits if changed <= len(edits) + 4 and not topics else [])
    if (
        len({came.amount.value for _, came in edits}) != 1
        or quantity.rough
        or _may_be_on(change, "new", quantity, topics)
    ):
        return None
    went, came = edits[0]
    is_comparable = quantity.dimension in ("", "time", "size") and not quantity.noun
    reason, hint = f"{went.amount} gives way to {came.amount}", "write the value that is staged"
    return (
        against(message, clause, "outcome", span, "value-differs", reason, came.line.cite(), hint=hint)
        if is_comparable
        else None
    )


def _fits(written: Written, quantity: Quantity, knobs: set[str]) -> bool:
    unit = written.amount.unit
    if unit and quantity.unit:
        return unit.dimension == quantity.dimension
    return not unit and bool(knobs & _topics_on(written.line))


def _stands_in_files(rivals: list[Written], quantity: Quantity, topics: set[str]) -> bool:
    """The value may be an old one, or one that the change leaves as it is."""
    for file in dict.fromkeys(each.line.file for each in rivals):
        for row in (*file.text("new").split("\n"), *(line.text for line in file.removed)):
            holds_it = any(amount.equals(quantity.value, quantity.unit) for amount in amounts_in(row))
            if holds_it and topics & _topics({stem(part) for part in parts_of(row[:300])}):
                return True
    return False
