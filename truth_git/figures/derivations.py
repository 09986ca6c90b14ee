"""What follows from sourced figures. Operands are chosen by label, since some pair of numbers gives any result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from truth_git.figures import vocabulary
from truth_git.figures.labels import GROUPS, PERIODS, VAGUE, Terms, clash
from truth_git.figures.reading import Figure

_MOST_OPERANDS = 24
_WHOLES = frozenset(("revenue", "request", "order", "user", "visit", "employee", "total"))
_ORDER = {term: at for group in vocabulary.PERIODS for at, term in enumerate(vocabulary.GROUPS[group].split())}


class Derivation(NamedTuple):
    #: In the claim's unit.
    value: float
    how: str
    operands: tuple[Figure, ...]
    #: "rise" or "fall", where the operands show which came first.
    trend: str = ""


def derivations(claim: Figure, sources: Sequence[Figure], quoted: Sequence[Figure]) -> list[Derivation]:
    """Those whose operands account best for the claim's label. `quoted` are the sources that its sentence cites."""
    named = claim.all_terms | ({"revenue", "profit"} if "margin" in claim.terms else set())
    levels = [each for each in sources if not each.trend and "deviation" not in each.terms]
    ranked = sorted(levels, key=lambda each: (-len(each.terms & claim.terms - VAGUE), -len(each.terms & named - VAGUE)))
    pool = [each for each in ranked[:_MOST_OPERANDS] if each.all_terms & named - VAGUE or each.terms & _WHOLES]
    pool = list(dict.fromkeys([*quoted[:8], *pool]))
    found = [*_changes(claim, pool, named, quoted), *_quotients(claim, pool, named), *_totals(claim, pool, levels)]

    def covered(each: Derivation) -> tuple[int, int, bool]:
        terms: Terms = frozenset().union(*(operand.terms for operand in each.operands)) - VAGUE
        return len(terms & claim.terms), len(terms & named), all(operand in quoted for operand in each.operands[:9])

    best = max(map(covered, found), default=None)
    return [each for each in found if best and covered(each)[:2] == best[:2] and (any(best) or not named - VAGUE)]


def unnamed_changes(claim: Figure, sources: Sequence[Figure]) -> list[Derivation]:
    """In a short source, the changes between figures of one label, for a claim whose words name none of them."""
    twins = (pair for pair in combinations(sources, 2) if pair[0].terms - PERIODS == pair[1].terms - PERIODS)
    is_short = len(sources) <= 2 * _MOST_OPERANDS
    return [each for pair in twins for each in _changes(claim, list(pair), frozenset(), pair)] if is_short else []


def _size(figure: Figure) -> float:
    return figure.numeral.value * figure.numeral.unit.sizes[0]


def _in_unit(claim: Figure, operands: Sequence[Figure], weights: Sequence[float]) -> Iterator[float]:
    """A weighted sum of like figures, in the claim's unit."""
    ours, theirs = claim.numeral, operands[0].numeral
    if ours.dimension and theirs.dimension:
        if ours.dimension == theirs.dimension or (ours.dimension, theirs.dimension) == ("points", "percent"):
            for end in (0, -1):
                sizes = (each.numeral.value * each.numeral.unit.sizes[end] for each in operands)
                yield sum(size * weight for size, weight in zip(sizes, weights, strict=True)) / ours.unit.sizes[end]
    elif ours.dimension not in ("percent", "factor"):
        total = sum(each.numeral.value * weight for each, weight in zip(operands, weights, strict=True))
        yield total * 100 if ours.dimension == "points" and all(abs(_size(each)) <= 1 for each in operands) else total


def _are_alike(first: Figure, second: Figure, named: Terms) -> bool:
    """Whether two figures measure one thing, at two times or for two subjects, or the claim names both."""
    if first.numeral.dimension != second.numeral.dimension:
        return False
    if (first.terms - second.terms - PERIODS) & named and (second.terms - first.terms - PERIODS) & named:
        return True
    differ = set(clash(first.terms, second.terms, counting=True)) - {*vocabulary.PERIODS, "start", "access"}
    return not differ and bool(first.terms & second.terms - PERIODS or not (first.terms | second.terms) - PERIODS)


def _changes(claim: Figure, pool: list[Figure], named: Terms, quoted: Sequence[Figure]) -> Iterator[Derivation]:
    compares = claim.trend or claim.numeral.dimension in ("factor", "points")
    for pair in combinations(pool, 2):
        low, high = sorted(pair, key=_size)
        if "profit" in claim.terms and "revenue" in high.terms and "cost" in low.terms and not claim.trend:
            profits = _in_unit(claim, (high, low), (1, -1)) if _are_of_one_time(low, high) else ()
            yield from (Derivation(value, "revenue less cost", (high, low)) for value in profits)
            continue
        both_quoted = low in quoted and high in quoted and low.numeral.dimension == high.numeral.dimension
        are_comparable = compares and (both_quoted or _are_alike(low, high, named))
        if are_comparable and not all("measure" in clash(claim.terms, each.terms) for each in pair):
            trend = _trend(low, high)
            yield from (Derivation(value, how, pair, trend) for value, how in _comparisons(claim, low, high, trend))


def _comparisons(claim: Figure, low: Figure, high: Figure, trend: str) -> Iterator[tuple[float, str]]:
    yield from ((value, "the difference") for value in _in_unit(claim, (high, low), (1, -1)))
    if _size(low) <= 0:
        return
    ratio = _size(high) / _size(low)
    if claim.numeral.dimension == "factor":
        yield ratio, "the ratio"
        if claim.written.endswith(vocabulary.GROWTH_FACTOR) and claim.trend == "rise":
            yield ratio - 1, "the ratio"
        if claim.numeral.value < 1:
            yield 1 / ratio, "the ratio"
    elif claim.numeral.dimension == "percent":
        for way, value in (("rise", ratio - 1), ("fall", 1 - 1 / ratio)):
            if claim.trend not in ("rise", "fall") or way in (claim.trend, trend):
                yield 100 * value, "the change"


def _are_of_one_time(first: Figure, second: Figure) -> bool:
    return set(clash(first.terms, second.terms)).isdisjoint(vocabulary.PERIODS)


def _trend(low: Figure, high: Figure) -> str:
    for group in vocabulary.PERIODS:
        ours, theirs = low.terms & GROUPS[group], high.terms & GROUPS[group]
        if len(ours) == len(theirs) == 1 and ours != theirs:
            return "rise" if _ORDER[min(ours)] < _ORDER[min(theirs)] else "fall"
    return ""


def _quotients(claim: Figure, pool: list[Figure], named: Terms) -> Iterator[Derivation]:
    dimension = claim.numeral.dimension
    for top, bottom in permutations(pool, 2) if not claim.trend else ():
        if not _are_of_one_time(top, bottom) or _size(bottom) <= 0 or not (top.terms - bottom.terms - PERIODS) & named:
            continue
        is_named = bool((bottom.terms - top.terms - PERIODS) & named)
        same = top.numeral.dimension == bottom.numeral.dimension != "percent"
        if dimension == "percent" and same and _size(top) <= _size(bottom):
            in_one_row = top.series[1:] == bottom.series[1:] or "total" in bottom.terms
            if is_named or (bottom.terms & _WHOLES and in_one_row):
                yield Derivation(100 * _size(top) / _size(bottom), "the share", (top, bottom))
        elif dimension == f"{top.numeral.dimension}/time" and bottom.numeral.dimension == "time":
            yield Derivation(_size(top) / _size(bottom) / claim.numeral.unit.sizes[0], "the rate", (top, bottom))
        elif is_named and claim.terms & {"per", "mean"} and not bottom.numeral.dimension:
            for value in _in_unit(claim, (top,), (1 / _size(bottom),)):
                yield Derivation(value, "the ratio", (top, bottom))


def _totals(claim: Figure, pool: list[Figure], sources: list[Figure]) -> Iterator[Derivation]:
    """Sums and means of a column, of a row, or of those of their figures that the claim names."""
    if claim.trend:
        return
    wanted = {key for each in pool for key in each.series or [""]}
    series: dict[str, list[Figure]] = {}
    for each in sources:
        for key in wanted.intersection(each.series or [""]) if "total" not in each.terms else ():
            # Figures in prose have no column, so those of one measure and unit stand in for it.
            kind = sorted(each.terms & (GROUPS["measure"] | GROUPS["counted"]))
            series.setdefault(f"{key} {each.numeral.dimension} {kind}", []).append(each)
    for members in series.values():
        common = frozenset.intersection(*(each.terms for each in members))
        if len(members) < 2 or clash(claim.terms - PERIODS, common - PERIODS, counting=not claim.numeral.dimension):
            continue
        scores = [len((each.terms - common) & claim.terms) for each in members]
        picked = [each for each, score in zip(members, scores, strict=True) if score]
        if claim.numeral.dimension == "percent" != members[0].numeral.dimension and (whole := sum(map(_size, members))):
            yield from [Derivation(100 * sum(map(_size, picked)) / whole, "the share", (*picked, *members))][
                : len(picked)
            ]
        elif len(picked) != 1 and not clash(claim.terms, common):
            parts = picked or members
            how, weight = ("the mean", 1 / len(parts)) if "mean" in claim.terms - common else ("the sum", 1)
            for value in _in_unit(claim, parts, [weight] * len(parts)):
                yield Derivation(value, how, tuple(parts))
