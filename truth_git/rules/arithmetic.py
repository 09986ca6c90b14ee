"""Figures that disagree with themselves: "from 200 ms to 150 ms (50% faster)", "3/4 (90%)"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.message.figures import Movement, Range, Remark, check_ratio, movements_in, products_in, shares_in
from truth_git.message.quantities import Quantity
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, claim_over
from truth_git.message.tokens import Span
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch


def claims(message: Message) -> Iterator[Claim[Candidate]]:
    """A sum needs no evidence, so each comes with its outcome."""
    for _, tokens in message.passages:
        sums = [each for movement in movements_in(tokens) for each in _of_movement(movement, message.text)]
        sums += [("product", _of_product(*each, message.text)) for each in products_in(tokens)]
        sums += [("share", _of_share(*each)) for each in shares_in(tokens)]
        for form, found in sums:
            if found and found.span:
                claim = claim_over(message.clause_at(found.span[0]), found.span, form, found)
                # Which way two figures go says nothing of the figures, which other rules judge.
                yield claim._replace(tokens=claim.tokens[:1]) if form == "direction" else claim


def compare(claim: Claim[Candidate], message: Message, change: Change | None) -> Candidate:
    return claim.detail


def _outcome(span: Span, fits: bool, actual: str, written: Evidence) -> Candidate:
    if fits:
        return holds("arithmetic-holds", "the figures agree with each other", written).at(span)
    return (
        mismatch("differs", "arithmetic-differs", f"the figures give {actual}", written)
        .at(span)
        .with_hint(f"write {actual}")
    )


def _of_movement(movement: Movement, text: str) -> Iterator[tuple[str, Candidate | None]]:
    old, new = movement.old, movement.new
    before, after = Range.of(old), Range.of(new)
    written = Evidence(quote=text[old.start : new.end])
    trend = before.trend_to(after) if movement.is_ordered else ""
    wrong_way = mismatch("opposite", "direction-differs", f"the figures show a {trend}", written)
    of_time = {"faster": "fall", "slower": "rise"} if old.dimension == "time" else {}
    for remark in movement.remarks():
        if checked := _check(remark, movement, before, after):
            said = {of_time.get(each, each) for each in remark.trends} & {"fall", "rise"}
            found = _outcome(remark.span, *checked, written)
            found = wrong_way.at(remark.span) if trend and said and trend not in said else found
            yield (
                "remark",
                found.with_signs(exact=remark.figure.unit, rough=remark.figure.rough or old.rough or new.rough),
            )
    stated = movement.stated_direction()
    if trend and stated:
        yield "direction", (FITS if stated[0] == trend else wrong_way).at((stated[1].start, new.end))


def _check(remark: Remark, movement: Movement, before: Range, after: Range) -> tuple[bool, str] | None:
    """Whether the remark fits, and what would. None where it may measure something else."""
    figure, old, new = remark.figure, movement.old, movement.new
    if figure.dimension in ("percent", "factor"):
        # Bytes or rows may fall by one factor, and the time by another.
        is_of_speed = remark.trends & {"faster", "slower"} and old.dimension != "time"
        if remark.other_words or (is_of_speed and not check_ratio(remark, before, after, of_rates=False)[0]):
            return None
        fits, actual = check_ratio(remark, before, after, of_rates=old.dimension == "percent")
        # A bare share may be of a total that is not given.
        return (fits, actual) if fits or not remark.is_bare or movement.is_called_a_fall else None
    # "From 10 to 3 files (200 fewer lines)" counts two things.
    is_possible = figure.value <= max(old.value, new.value) and not (new.noun and remark.other_words)
    names_its_things = figure.unit is None and remark.other_words <= 2 and not figure.sign and is_possible
    if (
        figure.dimension != old.dimension
        or figure.rough
        # "0.61 → 0.70 (+9)" is in points of another scale.
        or figure.value > max(old.value, new.value) * 10
        or not remark.trends
        or (remark.other_words and not names_its_things)
    ):
        return None
    actual = f"{abs(old.value - new.value):g}" if old.unit == new.unit else "another amount"
    return Range.of(figure).meets(before.gap_to(after)), actual


def _of_share(part: int, whole: int, figure: Quantity) -> Candidate | None:
    share = 100 * part / whole
    fits = abs(share - figure.value) <= max(figure.step, figure.value * 0.1 * figure.rough)
    is_of_the_rest = abs(100 - share - figure.value) <= figure.step
    found = _outcome((figure.start, figure.end), fits, f"{share:.1f}%", Evidence(quote=f"{part}/{whole}"))
    return None if is_of_the_rest and not fits else found.with_signs(exact=True)


def _of_product(first: Quantity, second: Quantity, product: Quantity, text: str) -> Candidate | None:
    unit = first.unit or second.unit
    if (first.unit and second.unit) or unit != product.unit or (unit and unit.dimension == "percent"):
        return None
    actual = first.value * second.value
    slack = max(product.step, actual * (0.15 if first.rough or second.rough or product.rough else 0.02))
    # "= 200 ms or more" may add something that is left unsaid.
    if product.rough and actual < product.value - slack:
        return None
    written = Evidence(quote=text[first.start : second.end])
    return _outcome((product.start, product.end), abs(actual - product.value) <= slack, f"{actual:g}", written)
