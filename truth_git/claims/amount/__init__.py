"""Claims about a value that is named in plain words: "raise the timeout from 10s to 30s", "a 50 ms delay"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.amount.lone import judge_lone
from truth_git.claims.amount.matching import (
    HINT,
    KNOBS,
    SETTERS,
    is_in_another_unit,
    is_written_as,
    may_be_on,
    topics_in,
    topics_of,
)
from truth_git.claims.amount.retold import judge_retold
from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.numbers import Edit, Numbers
from truth_git.evidence.spelling import parts_of
from truth_git.message.languages import english
from truth_git.message.quantities import Quantity, is_only_a_part, quantity_at, shifted_quantities
from truth_git.message.reader import Message
from truth_git.message.statement import Clause, Shift

_INVERSE_SCALES = frozenset(english.INVERSE_SCALES.split())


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
                yield judge_lone(Claim(message, clause, (quantity.start, quantity.end)), clause, quantity, numbers)
    yield from judge_retold(message, facts.change)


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
        or any(shift.is_derived for shift in clause.shifts)
        or clause.is_advice
    )


def _judge_shift(claim: Claim, shift: Shift, old: Quantity, new: Quantity, numbers: Numbers) -> Finding | None:
    clause, whole = shift.clause, claim.at((old.start, new.end))
    if old.rough or new.rough:
        return None
    for edit in numbers.edits:
        if is_written_as(edit.went, old) and is_written_as(edit.came, new):
            return whole.supported("value-set", str(edit), edit.went.line.cite(), edit.came.line.cite())
    lead = clause.previous if not clause.word else None
    topics = topics_in((*(lead.tokens if lead else ()), *shift.topic), clause)
    is_distinct = bool(old.unit) or old.value >= 20 or old.value % 1 != 0
    if clause.op in ("raise", "lower") or (lead and lead.op in ("fix", "raise", "lower")):
        claim = claim.in_any_clause()
    for edit in numbers.edits:
        is_named = topics & topics_of(edit.came.stems)
        # A period falls as its frequency rises.
        is_inverse = old.dimension == "time" and not _INVERSE_SCALES.isdisjoint(parts_of(edit.came.line.code))
        is_alike = is_distinct and clause.op in SETTERS and _is_of_one_sort(old, new, edit, topics, numbers)
        if is_inverse or not (is_named or is_alike) or is_in_another_unit(new, edit.came):
            continue
        went, came = edit.went.line.cite(), edit.came.line.cite()
        if is_written_as(edit.went, new) and is_written_as(edit.came, old):
            return whole.against("outright", "value-reversed", f"{edit}, not the other way", went, came)
        if is_written_as(edit.went, old) and not may_be_on("new", numbers, new, topics, edit.came):
            return claim.against("outcome", "value-differs", str(edit), came, hint=HINT)
        if (
            is_written_as(edit.came, new)
            and is_named
            and clause.op in SETTERS
            and not may_be_on("old", numbers, old, topics)
        ):
            return claim.at((old.start, old.end)).against("witness", "value-was-different", str(edit), went)
    # If neither end fits, the text counts in another way.
    if any(topics & topics_of(edit.came.stems) and not is_written_as(edit.went, old) for edit in numbers.edits):
        return None
    # The old value may be a default that was never written down.
    return judge_lone(claim, clause, new, numbers) if clause.op in SETTERS else None


def _is_of_one_sort(old: Quantity, new: Quantity, edit: Edit, topics: set[str], numbers: Numbers) -> bool:
    """Whether an edit that shares no word with the sentence can only be the one meant."""
    if old.unit:
        return bool(edit.went.amount.unit) or (numbers.are_all_that_changes and not topics.isdisjoint(KNOBS.values()))
    return not topics and (bool(edit.went.amount.unit) or not (old.noun or new.noun))


def _judge_target(claim: Claim, shift: Shift, quantity: Quantity, numbers: Numbers) -> Finding | None:
    """ "Raise it to 9 s", where the change turns one number into one other."""
    clause = shift.clause
    if clause.op not in SETTERS:
        return None
    if edit := next((edit for edit in numbers.edits if is_written_as(edit.came, quantity)), None):
        rises = {each.rises for each in numbers.edits if is_written_as(each.came, quantity)}
        is_contrary = len(rises) == 1 and clause.lemma in (("reduce", "decrease") if edit.rises else ("increase",))
        # "Increase the 1 s timeout to 9 s" gives the old value itself.
        is_contrary &= all(token.kind != "number" for token in shift.topic)
        is_named = topics_in(shift.topic, clause) & topics_of(edit.came.stems)
        if is_contrary and is_named and edit.is_in_place and _INVERSE_SCALES.isdisjoint(clause.words) and clause.word:
            contrary = claim.at((clause.word.start, quantity.end))
            return contrary.against(
                "witness", "value-reversed", str(edit), edit.went.line.cite(), edit.came.line.cite()
            )
        return claim.supported("value-set", str(edit), edit.came.line.cite())
    topics = topics_in(shift.topic, clause)
    is_all_that_changes = not topics and numbers.are_all_that_changes
    edits = [edit for edit in numbers.edits if is_all_that_changes or topics & topics_of(edit.came.stems)]
    is_unfinished = is_only_a_part(shift.new[0], clause.tokens)
    is_plain = quantity.dimension in ("", "time", "size") and not (
        quantity.noun or quantity.rough or quantity.step >= 1000
    )
    if not is_plain or is_unfinished or len({edit.came.amount.value for edit in edits}) != 1:
        return judge_lone(claim, clause, quantity, numbers) if not edits else None
    if may_be_on("new", numbers, quantity, topics) or is_in_another_unit(quantity, edits[0].came):
        return None
    return claim.against("outcome", "value-differs", str(edits[0]), edits[0].came.line.cite(), hint=HINT)
