"""Figures that disagree with themselves: "from 200 ms to 150 ms (50% faster)", "3/4 (90%)"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.figures import Movement, Remark, movements_in, products_in, shares_in
from truth_git.message.quantities import Quantity
from truth_git.message.reader import Message
from truth_git.report import Evidence


class Range(NamedTuple):
    """The values that may have been rounded to a figure."""

    low: float
    high: float

    @classmethod
    def of(cls, quantity: Quantity) -> Range:
        is_measured = quantity.unit is not None or quantity.step != 1
        slack = max(quantity.step / 2 * is_measured, quantity.value * 0.15 * quantity.rough)
        sizes = quantity.unit.sizes if quantity.unit else (1.0,)
        return cls(
            max(quantity.value - slack, quantity.value / 100) * min(sizes), (quantity.value + slack) * max(sizes)
        )

    def meets(self, other: Range) -> bool:
        return self.low <= other.high and other.low <= self.high

    def scaled(self, factor: float, offset: float) -> Range:
        return Range(*sorted((self.low * factor + offset, self.high * factor + offset)))


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for sentence, tokens in message.passages:
        # A sum is wrong wherever it stands.
        claim = Claim(message, sentence._replace(stance="asserted"), (sentence.start, sentence.end))
        for movement in movements_in(tokens):
            yield from _judge_movement(claim, movement)
        for first, second, product in products_in(tokens):
            yield _judge_product(claim.at((product.start, product.end)), first, second, product)
        for part, whole, figure in shares_in(tokens):
            yield _judge_share(claim.at((figure.start, figure.end)), part, whole, figure)


def _verdict(claim: Claim, fits: bool, actual: str, written: Evidence) -> Finding | None:
    if fits:
        return claim.supported("arithmetic-holds", "the figures agree with each other", written)
    return claim.against(
        "outright", "arithmetic-differs", f"the figures give {actual}", written, hint=f"write {actual}"
    )


def _judge_movement(claim: Claim, movement: Movement) -> Iterator[Finding | None]:
    old, new = movement.old, movement.new
    before, after = Range.of(old), Range.of(new)
    written = Evidence(quote=claim.message.text[old.start : new.end])
    trend = "" if before.meets(after) or not movement.is_ordered else "fall" if after.high < before.low else "rise"
    wrong_way = ("direction-differs", f"the figures show a {trend}", written)
    for remark in movement.remarks():
        checked = _check(remark, movement, before, after)
        of_time = {"faster": "fall", "slower": "rise"} if old.dimension == "time" else {}
        said = {of_time.get(each, each) for each in remark.trends} & {"fall", "rise"}
        if checked and trend and said and trend not in said:
            yield claim.at(remark.span).against("outright", *wrong_way)
        elif checked:
            yield _verdict(claim.at(remark.span), *checked, written)
    stated = movement.stated_direction()
    if trend and stated and stated[0] != trend:
        yield claim.at((stated[1].start, new.end)).against("outright", *wrong_way)


def _check(remark: Remark, movement: Movement, before: Range, after: Range) -> tuple[bool, str] | None:
    """Whether the remark fits, and what would. None where it may measure something else."""
    figure, old, new = remark.figure, movement.old, movement.new
    if figure.dimension in ("percent", "factor"):
        # Bytes or rows may fall by one factor, and the time by another.
        is_of_speed = remark.trends & {"faster", "slower"} and old.dimension != "time"
        if remark.other_words or (is_of_speed and not _check_ratio(remark, before, after, of_rates=False)[0]):
            return None
        fits, actual = _check_ratio(remark, before, after, of_rates=old.dimension == "percent")
        # A bare share may be of a total that is not given.
        return (fits, actual) if fits or not remark.is_bare or movement.is_called_a_fall else None
    # "From 10 to 3 files (200 fewer lines)" counts two things.
    is_possible = figure.value <= max(old.value, new.value) and not (new.noun and remark.other_words)
    names_its_things = figure.unit is None and remark.other_words <= 2 and not figure.sign and is_possible
    if (
        figure.dimension != old.dimension
        or figure.rough
        or not remark.trends
        or (remark.other_words and not names_its_things)
    ):
        return None
    gap = Range(
        max(before.low - after.high, after.low - before.high), max(before.high - after.low, after.high - before.low)
    )
    return Range.of(figure).meets(gap), f"{abs(old.value - new.value):g}" if old.unit == new.unit else "another amount"


def _check_ratio(remark: Remark, before: Range, after: Range, *, of_rates: bool) -> tuple[bool, str]:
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
        readings.append(ratio.scaled(100, 0))
    change = abs(middle - 1) * 100
    return any(
        said.meets(each) or said.meets(each.scaled(-1, 0)) for each in readings
    ), f"{change:.{int(change <= 10)}f}%"


def _judge_share(claim: Claim, part: int, whole: int, figure: Quantity) -> Finding | None:
    share = 100 * part / whole
    fits = abs(share - figure.value) <= max(figure.step, figure.value * 0.1 * figure.rough)
    is_of_the_rest = abs(100 - share - figure.value) <= figure.step
    return (
        None
        if is_of_the_rest and not fits
        else _verdict(claim, fits, f"{share:.1f}%", Evidence(quote=f"{part}/{whole}"))
    )


def _judge_product(claim: Claim, first: Quantity, second: Quantity, product: Quantity) -> Finding | None:
    unit = first.unit or second.unit
    if (first.unit and second.unit) or unit != product.unit or (unit and unit.dimension == "percent"):
        return None
    actual = first.value * second.value
    slack = max(product.step, actual * (0.15 if first.rough or second.rough or product.rough else 0.02))
    # "= 200 ms or more" may add something that is left unsaid.
    if product.rough and actual < product.value - slack:
        return None
    written = Evidence(quote=claim.message.text[first.start : second.end])
    return _verdict(claim, abs(actual - product.value) <= slack, f"{actual:g}", written)
