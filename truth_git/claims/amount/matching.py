"""Whether a number in the code is the one that a sentence speaks of."""

from __future__ import annotations

from collections.abc import Iterable

from truth_git.evidence.files import Side
from truth_git.evidence.numbers import Numbers, Written
from truth_git.evidence.spelling import stem, stems_of
from truth_git.message.languages import english
from truth_git.message.quantities import Quantity
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.units import unit_named

KNOBS = {stem(word): group for group, words in english.KNOBS.items() for word in words.split()}
SETTERS = ("set", "raise", "lower", "edit")
HINT = "write the value that is staged"


def topics_of(stems: Iterable[str]) -> set[str]:
    """Words for one sort of setting stand for each other: a message says "cap" where the code says "max"."""
    return {KNOBS.get(word, word) for word in stems}


def topics_in(tokens: Iterable[Token], clause: Clause) -> set[str]:
    words = (token for token in tokens if token.kind in ("word", "name", "flag", "number") and not token.grammar)
    stems = (
        each
        for token in words
        if token is not clause.word or stem(token.low) in KNOBS
        for each in stems_of(token.low or token.text)
    )
    return topics_of(each for each in stems if len(each) > 2 and not (each.isdigit() or unit_named(each)))


def is_written_as(written: Written, quantity: Quantity) -> bool:
    return written.amount.equals(quantity.value, quantity.unit)


def may_be_on(
    side: Side, numbers: Numbers, quantity: Quantity, topics: set[str], beside: Written | None = None
) -> bool:
    """Small numbers are everywhere, and so are any in a large change: those count only if they are on the subject."""
    is_small = quantity.unit is None and quantity.value < 20 and bool(topics)

    def counts(written: Written) -> bool:
        is_far = beside and topics and written.line.file is not beside.line.file and not written.amount.unit
        return not (is_small or is_far) or bool(topics & topics_of(written.stems | written.remark))

    return any(each.amount.may_be(quantity.value, quantity.unit) and counts(each) for each in numbers.on(side))


def is_in_another_unit(quantity: Quantity, written: Written) -> bool:
    """Pixels may be written in rem, dollars in cents and seconds in ticks."""
    is_unwritten = quantity.noun in ("px", "pt", "rem", "em", "bit") and quantity.noun not in written.line.text.lower()
    return is_unwritten or any(stem(unit) in written.stems for unit in english.OTHER_UNITS.split())
