"""Whether a figure is the one that a source gives: by value, by unit and by label."""

from __future__ import annotations

from truth_git.figures.labels import GROUPS, PERIODS, VAGUE, Terms, clash
from truth_git.figures.reading import Figure

_NEGATIVE_BY_NATURE = frozenset(("loss", "drawdown"))


def readings(claim: Figure, source: Figure) -> list[float]:
    """What the source's figure may come to in the claim's unit. Empty if they measure different things."""
    ours, theirs = claim.numeral, source.numeral
    value = theirs.value
    if claim.trend or (claim.numeral.value > 0 and claim.terms & _NEGATIVE_BY_NATURE):
        value = abs(value) if ours.value > 0 else -abs(value)
    if ours.dimension == theirs.dimension or {ours.dimension, theirs.dimension} == {"percent", "points"}:
        if ours.unit == theirs.unit:
            return [value]
        # Decimal and binary kilobytes are not mixed within one conversion.
        return [value * theirs.unit.sizes[end] / ours.unit.sizes[end] for end in (0, -1)]
    if not ours.dimension:
        if theirs.dimension != "percent":
            return [value]
        return [value / 100] if abs(ours.value) <= 1 else [] if ours.is_bare else [value]
    if theirs.dimension:
        return []
    if ours.dimension == "percent":
        return [value, value * 100] if abs(value) <= 1 else [value] if abs(value) <= 100 or source.trend else []
    is_count = source.terms & GROUPS["counted"] and theirs.is_bare and not source.terms & (GROUPS["measure"] | VAGUE)
    # Tools that name no unit write seconds and bytes.
    return [] if is_count and ours.dimension != "/time" else [value, *(value / size for size in ours.unit.sizes)]


def has_value(claim: Figure, source: Figure) -> bool:
    values = readings(claim, source)
    if claim.numeral.bound in (">", "<") and not source.numeral.dimension:
        # Some guess at a missing unit would meet any bound, so only the likeliest counts.
        values = sorted(values, key=lambda value: _distance(value, claim.numeral.value))[:1]
    return any(claim.numeral.may_stand_for(value) for value in values)


def _distance(first: float, second: float) -> float:
    return abs(first - second) / (max(abs(first), abs(second)) or 1)


def distance(claim: Figure, source: Figure) -> float:
    """From 0 for the same value to 1 or more for nothing like it."""
    return min((_distance(value, claim.numeral.value) for value in readings(claim, source)), default=2)


def clashes(claim: Figure, source: Figure) -> list[str]:
    counting = not claim.numeral.dimension and not source.numeral.dimension
    groups = clash(claim.terms, source.terms, counting=counting)
    if "deviation" in source.terms - claim.terms:
        groups.append("statistic")
    # A shift's ends say which came first only where the claim gives no dates.
    return [
        group for group in groups if group != "stage" or not claim.terms & source.terms & (PERIODS - GROUPS["stage"])
    ]


def shared(claim: Figure, source: Figure) -> tuple[Terms, Terms]:
    """The terms that their own labels have in common, and those that their surroundings have too."""
    return claim.terms & source.terms, claim.all_terms & source.all_terms


def outranks(claim: Figure, rival: Figure, source: Figure) -> bool:
    """Whether the claim's label says all that it says of `source`, and more, of `rival`."""
    near, rival_near = (claim.terms & each.terms - VAGUE for each in (source, rival))
    if not near or rival_near != near:
        return rival_near > near
    # "West had 1,770 orders and 75 refunds": the subject of the sentence decides between two rows.
    named = claim.all_terms - VAGUE
    telling = named & (claim.terms | rival.terms) & rival.all_terms - source.all_terms
    return bool(telling) and named & rival.all_terms > named & source.all_terms


def label_fits(claim: Figure, source: Figure) -> bool:
    """Whether the labels have something to say for each other, or one of them has nothing to say."""
    ours, theirs = (figure.terms - VAGUE - PERIODS for figure in (claim, source))
    if ours & source.all_terms or theirs & claim.all_terms or claim.terms & source.terms & VAGUE:
        return True
    timed = claim.numeral.dimension == "time" and "latency" in ours | theirs and "time" in claim.terms | source.terms
    return not ours or not theirs or timed
