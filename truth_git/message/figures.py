"""Finding figures that comment on each other: "200 ms → 150 ms (25% less)", "3/4 (75%)"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.message.quantities import Quantity, quantity_at, shifted_quantities
from truth_git.message.tokens import Span, Token, count_of, span_over
from truth_git.message.vocabulary import ROUGHLY, noun_of, singular, verb_of
from truth_git.text.languages import english

_TRENDS = {word: trend for trend, words in english.TRENDS.items() for word in words.split()}
_INVERSE_SCALES = frozenset(english.INVERSE_SCALES.split())


class Range(NamedTuple):
    """The values that may have been rounded to a figure."""

    low: float
    high: float

    @classmethod
    def of(cls, quantity: Quantity) -> Range:
        """In the base unit."""
        is_measured, size = quantity.unit is not None or quantity.step != 1, abs(quantity.value)
        slack = max(quantity.step / 2 * is_measured, size * 0.15 * quantity.rough)
        sizes = quantity.unit.sizes if quantity.unit else (1.0,)
        found = cls(max(size - slack, size / 100) * min(sizes), (size + slack) * max(sizes))
        return found.scaled(-1) if quantity.value < 0 else found

    def meets(self, other: Range) -> bool:
        return self.low <= other.high and other.low <= self.high

    def scaled(self, factor: float, offset: float = 0) -> Range:
        return Range(*sorted((self.low * factor + offset, self.high * factor + offset)))

    def gap_to(self, other: Range) -> Range:
        return Range(
            max(self.low - other.high, other.low - self.high), max(self.high - other.low, other.high - self.low)
        )

    def trend_to(self, later: Range) -> str:
        return "" if self.meets(later) else "fall" if later.high < self.low else "rise"


class Remark(NamedTuple):
    """A percentage, factor or difference that is given for a movement."""

    figure: Quantity
    #: Which way its words say that things went: "fall", "rise", "faster", "slower".
    trends: set[str]
    #: Words that say that it measures something else, as in "80% fewer requests".
    other_words: int
    #: Whether it has no word or sign at all.
    is_bare: bool
    span: Span


class Movement(NamedTuple):
    """ "A → B", "from A to B" or "A vs B", with the indexes of its first and last token."""

    tokens: list[Token]
    first: int
    last: int
    old: Quantity
    new: Quantity

    @property
    def is_ordered(self) -> bool:
        return not any(token.low.startswith("vs") for token in self.tokens[self.first : self.last])

    @property
    def is_called_a_fall(self) -> bool:
        return any(_TRENDS.get(token.low) == "fall" for token in self.tokens[: self.first])

    def stated_direction(self) -> tuple[str, Token] | None:
        """ "Increased X from...", "down from...": which way, and the word that says so."""
        before = self.tokens[max(0, self.first - 6) : self.first]
        if len(before) < 2 or before[-1].low not in ("from", ":"):
            return None
        for token in reversed(before[:-1]):
            verb = verb_of(token.low)
            if (
                token.low in ("up", "down")
                and token is before[-2]
                and not (len(before) > 2 and verb_of(before[-3].low))
            ):
                return "rise" if token.low == "up" else "fall", token
            if verb and verb.lemma in (
                "increase",
                "raise",
                "grow",
                "widen",
                "narrow",
                "decrease",
                "reduce",
                "lower",
                "drop",
                "shrink",
            ):
                return "rise" if verb.op == "raise" else "fall", token
            is_another_verb = verb and verb.op not in ("other", "set") and not noun_of(token.low)
            if (
                is_another_verb
                or token.low in _INVERSE_SCALES
                or token.kind == "mark"
                or (token.grammar in ("and", "preposition") and token.low not in ("of", "in"))
            ):
                return None
        return None

    def remarks(self) -> Iterator[Remark]:
        subject = {singular(token.low or token.text) for token in self.tokens[: self.last + 1]}
        for phrase in (*self._phrases_after(), *self._phrase_before()):
            numbers = [token for token in phrase if token.kind == "number"]
            figure = quantity_at(self.tokens, self.tokens.index(numbers[0])) if len(numbers) == 1 else None
            if figure and all(token.kind != "arrow" for token in phrase):
                trends = {_TRENDS[token.low] for token in phrase if token.low in _TRENDS} - {"either"}
                trends |= {"-": {"fall"}, "+": {"rise"}}.get(figure.sign, set())
                words = [token for token in phrase if token is not numbers[0] and not token.grammar]
                others = sum(
                    token.low not in _TRENDS
                    and token.low not in ROUGHLY
                    and singular(token.low or token.text) not in subject
                    for token in words
                )
                is_bare = len(phrase) == 1 and not trends and phrase[0].start > self.new.start
                yield Remark(figure, trends, others, is_bare, span_over(*phrase))

    def _phrases_after(self) -> Iterator[list[Token]]:
        """In the brackets that follow, perhaps after a few words, or after a comma or dash."""
        after = self.tokens[self.last + 1 :]
        skipped = next((at for at, token in enumerate(after[:4]) if token.kind not in ("word", "flag")), 0)
        after = after[skipped:] if after[skipped:] and after[skipped].low == "(" else after
        phrase: list[Token] = []
        for token in after[1:] if after and after[0].low in ("(", ",", "—", "-") else ():
            if token.low in (")", ";", "("):
                break
            if token.low == ",":
                yield phrase
            phrase = [] if token.low == "," else [*phrase, token]
        yield phrase

    def _phrase_before(self) -> Iterator[list[Token]]:
        """ "80% fewer calls (278 → 55)", "3x faster: 9 s → 3 s"."""
        tokens = self.tokens
        opener = self.first - 1 - (self.first > 1 and tokens[self.first - 1].low == "from")
        ending = [token.low for token in tokens[self.last + 1 : self.last + 2]]
        if opener > 0 and (tokens[opener].low, ending) in (("(", [")"]), (":", []), (":", [")"])):
            at = next((at for at in range(opener - 1, max(-1, opener - 5), -1) if tokens[at].kind == "number"), None)
            figure = None if at is None else quantity_at(tokens, at)
            ends_a_movement = at is not None and tokens[at - 1].low in ("→", "to")
            if at is not None and figure and not ends_a_movement and figure.dimension in ("percent", "factor"):
                yield [
                    token for token in tokens[max(0, at - 3) : opener] if token.low in _TRENDS or token is tokens[at]
                ]


def check_ratio(remark: Remark, before: Range, after: Range, *, of_rates: bool) -> tuple[bool, str]:
    """Whether any reading makes a percentage or a factor fit a movement, and what would fit."""
    figure = remark.figure
    ratio = Range(after.low / before.high, after.high / before.low)
    inverse = Range(1 / ratio.high, 1 / ratio.low) if ratio.low else Range(float("inf"), float("inf"))
    middle = (ratio.low + ratio.high) / 2
    is_round = figure.step == 1 and figure.value % 5 == 0
    slack = max(figure.step, figure.value * (0.15 if figure.rough else 0.05 if is_round else 0.02))
    said = Range(figure.value - slack, figure.value + slack)
    if figure.dimension == "factor":
        readings = [ratio, inverse, ratio.scaled(1, -1), inverse.scaled(1, -1)]
        return any(map(said.meets, readings)), f"{max(middle, 1 / middle if middle else 0):.1f}x"
    readings = [ratio.scaled(100, -100)]
    # Halving a time is "100% faster", but never "100% less".
    if "fall" not in remark.trends or middle >= 1:
        readings.append(inverse.scaled(100, -100))
    if of_rates:
        readings.append(Range(after.low - before.high, after.high - before.low))
    if remark.is_bare:
        readings.append(ratio.scaled(100))
    change = abs(middle - 1) * 100
    fits = any(said.meets(each) or said.meets(each.scaled(-1)) for each in readings)
    return fits, f"{change:.{int(change <= 10)}f}%"


def movements_in(tokens: list[Token]) -> Iterator[Movement]:
    for at, token in enumerate(tokens[1:-1], 1):
        if token.low not in ("→", "to", "vs", "vs.") or tokens[at + 1].kind != "number":
            continue
        first = at - 1 if tokens[at - 1].kind == "number" or at < 2 else at - 2
        before = [each.low for each in tokens[max(0, first - 2) : first]]
        is_chain = "→" in (*before[-1:], *(each.low for each in tokens[at + 2 : at + 3]))
        if tokens[first].kind != "number" or is_chain or (token.low == "to" and {"from", ":"}.isdisjoint(before)):
            continue
        old, new = shifted_quantities(tokens[first : first + 1], tokens[at + 1 : at + 2], tokens)
        if old and new and old.dimension == new.dimension and old.value and not (old.sign or new.sign):
            has_noun = any(each.kind in ("word", "path") and not each.grammar for each in tokens[at + 2 : at + 3])
            yield Movement(tokens, first, at + 1 + has_noun, old, new)


def products_in(tokens: list[Token]) -> Iterator[tuple[Quantity, Quantity, Quantity]]:
    """ "20 tries × 50ms = 1000ms", where that is the whole sum."""
    for at in (at for at, token in enumerate(tokens) if token.low == "×"):
        start = at - 1 - (tokens[at - 1].kind == "word")
        equals = at + 2 + (at + 2 < len(tokens) and tokens[at + 2].kind == "word")
        if start < 0 or equals + 1 >= len(tokens) or tokens[equals].low != "=":
            continue
        around = (*tokens[max(0, start - 1) : start], *tokens[equals + 2 : equals + 3])
        is_whole = all(
            token.low not in ("×", "*", "+", "-", "/", "x", "^") and token.kind != "number" for token in around
        )
        first, second, product = (quantity_at(tokens, index) for index in (start, at + 1, equals + 1))
        if is_whole and first and second and product and tokens[start].kind == "number":
            yield first._replace(unit=first.unit if first.dimension != "factor" else None), second, product


def shares_in(tokens: list[Token]) -> Iterator[tuple[int, int, Quantity]]:
    """The part, the whole and the percentage of "3/4 checks (75%)" and "3 out of 4 = 75%"."""
    for at, token in enumerate(tokens):
        part = whole = None
        if token.kind == "word" and (ratio := re.fullmatch(r"(\d{1,9})/(\d{1,9})", token.text)):
            part, whole = int(ratio[1]), int(ratio[2])
        elif at > 1 and tokens[at - 1].low == "of":
            part, whole = count_of(tokens[at - 2 - (tokens[at - 2].low == "out")]), count_of(token)
        if part is None or not whole or part > whole:
            continue
        opener = next(
            (index for index in range(at + 1, min(at + 5, len(tokens) - 1)) if tokens[index].kind != "word"), None
        )
        if (
            opener
            and tokens[opener].low in ("(", "=")
            and all(each.kind == "mark" for each in tokens[opener + 2 : opener + 3])
        ):
            figure = quantity_at(tokens, opener + 1)
            if figure and figure.dimension == "percent" and not figure.sign:
                yield part, whole, figure
