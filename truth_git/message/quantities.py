"""Numbers as people write them: with units, magnitudes, signs and rounding."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from truth_git.message.tokens import Token
from truth_git.message.vocabulary import ROUGHLY, singular
from truth_git.text.numbers import NUMBER_WORDS, number_at
from truth_git.text.units import Unit, unit_named

_PREFIX = r"([~≈<>]?)([+-]?)\$?"


class Quantity(NamedTuple):
    value: float
    unit: Unit | None
    #: The word after it where that is no unit: "line" for "40 lines".
    noun: str
    #: The size of its last digit.
    step: float
    #: Whether it is given as an estimate or a bound.
    rough: bool
    sign: str
    start: int
    end: int

    @property
    def dimension(self) -> str:
        return self.unit.dimension if self.unit else ""


def quantity_at(tokens: Sequence[Token], at: int) -> Quantity | None:
    token = tokens[at]
    lead = re.match(_PREFIX, token.text) if token.kind == "number" else None
    if token.low in NUMBER_WORDS:
        rough, sign, value, step, suffix = "", "", float(NUMBER_WORDS[token.low]), 1.0, ""
    elif lead and (found := number_at(token.text, lead.end())):
        rough, sign, value, step = lead[1], lead[2], found.value, found.step
        suffix = token.text[found.end :].removeprefix("-")
    else:
        return None
    is_rough = bool(rough) or suffix.endswith("+") or (at > 0 and tokens[at - 1].low in ROUGHLY)
    suffix, end = suffix.removesuffix("+").lower(), token.end
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if not suffix and following and not following.grammar and _may_follow_a_number(following):
        suffix = following.low or following.text.lower()
        end = following.end if unit_named(suffix) else end
    unit = unit_named(suffix)
    return Quantity(value, unit, "" if unit else singular(suffix), step, is_rough, sign, token.start, end)


def _may_follow_a_number(token: Token) -> bool:
    """ "MiB" has the shape of a name."""
    return token.kind == "word" or token.text in ("%", "×") or unit_named(token.text.lower()) is not None


def is_only_a_part(token: Token, tokens: Sequence[Token]) -> bool:
    """Whether more words make up the value: "5 * 1024", "1 in 10", "2 per zone", "14 (API 34)"."""
    rest = tokens[tokens.index(token) + 1 :][:4]
    word, is_number = rest[0].low if rest else "", [each.kind == "number" for each in rest[1:]]
    if word == "(":
        return any(is_number) and token.text[-1].isdigit()
    return word in ("*", "per") or (word in ("in", "and", "of") and any(is_number[:1]))


def quantity_of(token: Token, tokens: Sequence[Token]) -> Quantity | None:
    return quantity_at(tokens, tokens.index(token))


def shifted_quantities(
    old: Sequence[Token], new: Sequence[Token], tokens: Sequence[Token]
) -> tuple[Quantity | None, Quantity | None]:
    """The two ends of "from 2 to 5 seconds", sharing a unit that only one of them gives."""
    old = [token for token in old if token in tokens]
    before = next((found for token in reversed(old[-2:]) if (found := quantity_of(token, tokens))), None)
    after = quantity_of(new[0], tokens)
    if before and after:
        return before._replace(unit=before.unit or after.unit), after._replace(unit=after.unit or before.unit)
    return before, after
