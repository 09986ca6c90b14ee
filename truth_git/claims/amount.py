"""Claims about a value that is named in plain words: "raise the timeout from 10s to 30s", "a 50 ms delay"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Side
from truth_git.evidence.numbers import Numbers, Written
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import stem, stems_of
from truth_git.message.languages import english
from truth_git.message.quantities import Quantity, is_only_a_part, quantity_at, shifted_quantities
from truth_git.message.reader import Message
from truth_git.message.statement import Clause, Shift
from truth_git.message.tokens import Token

_KNOBS = {stem(word): group for group, words in english.KNOBS.items() for word in words.split()}
_MEASURED = frozenset(english.MEASURED.split())
_SETTERS = ("set", "raise", "lower", "edit")
_HINT = "write the value that is staged"


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    numbers = Numbers(facts.change)
    for clause in message.clauses:
        for shift in clause.shifts:
            old, new = shifted_quantities(shift.old, shift.new, clause.tokens)
            if new and _is_a_value(new, clause):
                claim = Claim(message, clause, (new.start, new.end))
                yield (
                    _judge_shift(claim, shift, old, new, numbers) if old else _judge_target(claim, shift, new, numbers)
                )
        for at, token in enumerate(clause.tokens):
            quantity = (
                quantity_at(clause.tokens, at) if token.kind == "number" and token not in clause.shifted else None
            )
            if quantity and _is_a_value(quantity, clause):
                yield _judge_lone(Claim(message, clause, (quantity.start, quantity.end)), clause, quantity, numbers)


def _is_a_value(quantity: Quantity, clause: Clause) -> bool:
    """As opposed to a difference, a version, a time of day, a status code or a count of lines."""
    before = next((token.low for token in reversed(clause.tokens) if token.end <= quantity.start), "")
    is_something_else = (
        quantity.noun in ("line", "am", "pm") or quantity.dimension == "factor" or "version" in clause.words
    )
    return not (
        is_something_else
        or quantity.sign
        or before in ("by", "on")
        or "respectively" in clause.words
        or clause.is_advice
    )


def _topics(stems: Iterable[str]) -> set[str]:
    """Words for one sort of setting stand for each other: a message says "cap" where the code says "max"."""
    return {_KNOBS.get(word, word) for word in stems}


def _topics_in(tokens: Iterable[Token], clause: Clause) -> set[str]:
    words = (token for token in tokens if token.kind in ("word", "name", "flag", "number") and not token.grammar)
    stems = (
        each
        for token in words
        if token is not clause.word or stem(token.low) in _KNOBS
        for each in stems_of(token.low or token.text)
    )
    return _topics(each for each in stems if len(each) > 2 and not each.isdigit())


def _is(written: Written, quantity: Quantity) -> bool:
    return written.amount.equals(quantity.value, quantity.unit)


def _may_be_on(side: Side, numbers: Numbers, quantity: Quantity, topics: set[str]) -> bool:
    # Small numbers are everywhere, so only those on the subject count.
    is_small = quantity.unit is None and quantity.value < 20 and bool(topics)
    found = (each for each in numbers.on(side) if each.amount.may_be(quantity.value, quantity.unit))
    return any(not is_small or topics & _topics(each.stems) for each in found)


def _judge_shift(claim: Claim, shift: Shift, old: Quantity, new: Quantity, numbers: Numbers) -> Finding | None:
    clause, whole = shift.clause, claim.at((old.start, new.end))
    if old.rough or new.rough:
        return None
    for edit in numbers.edits:
        if _is(edit.went, old) and _is(edit.came, new):
            return whole.supported("value-set", str(edit), edit.went.line.cite(), edit.came.line.cite())
    lead = clause.previous if not clause.word else None
    topics = _topics_in((*(lead.tokens if lead else ()), *shift.topic), clause)
    is_distinct = bool(old.unit) or old.value >= 20 or old.value % 1 != 0
    if clause.op in ("raise", "lower") or (lead and lead.op in ("fix", "raise", "lower")):
        claim = claim.in_any_clause()
    for edit in numbers.edits:
        is_named = topics & _topics(edit.came.stems)
        if not is_named and not (is_distinct and clause.op in _SETTERS):
            continue
        went, came = edit.went.line.cite(), edit.came.line.cite()
        if _is(edit.went, new) and _is(edit.came, old):
            return whole.against("outright", "value-reversed", f"{edit}, not the other way", went, came)
        if _is(edit.went, old) and not _may_be_on("new", numbers, new, topics):
            return claim.against("outcome", "value-differs", str(edit), came, hint=_HINT)
        if _is(edit.came, new) and is_named and clause.op in _SETTERS and not _may_be_on("old", numbers, old, topics):
            return claim.at((old.start, old.end)).against("witness", "value-was-different", str(edit), went)
    # The old value may be a default that was never written down.
    is_set = clause.op in ("raise", "lower") and not any(_is(each, old) for each in numbers.on("old"))
    return _judge_lone(claim, clause, new, numbers) if is_set else None


def _judge_target(claim: Claim, shift: Shift, quantity: Quantity, numbers: Numbers) -> Finding | None:
    """ "Raise it to 9 s", where the change turns one number into one other."""
    clause = shift.clause
    if clause.op not in _SETTERS:
        return None
    if edit := next((edit for edit in numbers.edits if _is(edit.came, quantity)), None):
        return claim.supported("value-set", str(edit), edit.came.line.cite())
    topics = _topics_in(shift.topic, clause)
    is_all_that_changes = not topics and sum(len(file.added) for file in numbers.files) <= len(numbers.edits) + 4
    edits = [edit for edit in numbers.edits if is_all_that_changes or topics & _topics(edit.came.stems)]
    is_unfinished = is_only_a_part(shift.new[0], clause.tokens)
    is_plain = quantity.dimension in ("", "time", "size") and not (
        quantity.noun or quantity.rough or quantity.step >= 1000
    )
    if not is_plain or is_unfinished or len({edit.came.amount.value for edit in edits}) != 1:
        return _judge_lone(claim, clause, quantity, numbers) if not edits else None
    if _may_be_on("new", numbers, quantity, topics):
        return None
    return claim.against("outcome", "value-differs", str(edits[0]), edits[0].came.line.cite(), hint=_HINT)


def _judge_lone(claim: Claim, clause: Clause, quantity: Quantity, numbers: Numbers) -> Finding | None:
    """One quantity beside a word such as "timeout" or "limit"."""
    at = next(index for index, token in enumerate(clause.tokens) if token.start == quantity.start)
    topics = _topics_in(clause.tokens[max(0, at - 8) : at + 4], clause)
    knobs = topics & english.KNOBS.keys()
    is_named_by = (
        knobs & _topics_in(clause.tokens[max(0, at - 3) : at], clause)
        if not quantity.noun
        else stem(quantity.noun) in _KNOBS
    )
    if not knobs or not (quantity.unit or is_named_by) or _MEASURED & set(clause.words):
        return None
    related = [each for each in numbers.in_new_code if topics & _topics(each.stems) and _fits(each, quantity, knobs)]
    related.sort(key=lambda each: is_test(each.line.file.path))
    for each in related:
        if _is(each, quantity) or (
            quantity.rough and quantity.unit and each.amount.may_be(quantity.value, quantity.unit)
        ):
            return claim.supported("value-set", f"the change writes {each.amount}", each.line.cite())
    rivals = (
        _rivals(related, knobs, numbers) if _reports_a_setting(clause, at) and quantity.dimension != "percent" else []
    )
    if not rivals or _may_be_on("new", numbers, quantity, topics):
        return None
    # The value may be the old one, or one that the change leaves as it is.
    standing = (each for file in {rival.line.file for rival in rivals} for each in numbers.standing_in(file))
    if any(_is(each, quantity) and topics & _topics(each.stems) for each in standing):
        return None
    found = rivals[0]
    is_sole = len({each.amount.value for each in rivals}) == 1 and knobs & _topics(found.stems)
    # "From 5 s" is the old value, and "change 4 timeouts" a count.
    is_other = clause.words[at - 1] == "from" or (clause.tokens[at - 1] is clause.word and not quantity.unit)
    proof = proof_if(is_sole and not is_other and (quantity.dimension != "time" or found.amount.unit), "outcome")
    reason = f"the change writes {found.amount}, and this value nowhere"
    return claim.against(proof, "value-differs", reason, found.line.cite(), hint=_HINT)


def _fits(written: Written, quantity: Quantity, knobs: set[str]) -> bool:
    unit = written.amount.unit
    if unit and quantity.unit:
        return unit.dimension == quantity.dimension
    return not unit and bool(knobs & _topics(written.stems))


def _reports_a_setting(clause: Clause, at: int) -> bool:
    is_aside = at > 0 and clause.words[at - 1] == "("
    is_far = clause.word is not None and at - clause.tokens.index(clause.word) > 9
    is_report = clause.op in (*_SETTERS, "add", "now") or (clause.form == "base" and clause.opens_with_verb)
    return (is_report or bool(clause.siblings)) and not (is_aside or is_far)


def _rivals(related: list[Written], knobs: set[str], numbers: Numbers) -> list[Written]:
    """The numbers that could be the setting. Tests use all sorts, and 0 and 1 are seldom one."""
    is_test_only = all(is_test(file.path) for file in numbers.files)
    rivals = [
        each
        for each in related
        if each.amount.value not in (0, 1) and (is_test_only or not is_test(each.line.file.path))
    ]
    rivals = [each for each in rivals[:20] if not each.line.file.in_comment(each.line, each.line.indent)]
    return [each for each in rivals if knobs & _topics(each.stems)] or rivals
