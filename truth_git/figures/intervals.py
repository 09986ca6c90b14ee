"""Arithmetic on rounded figures."""

from __future__ import annotations

from truth_git.text.numerals import Numeral

Interval = tuple[float, float]


def interval_of(numeral: Numeral, *, rough: bool = False) -> Interval:
    """What may have been rounded to it, in its base unit."""
    slack = abs(numeral.value) * 0.1 if rough else 0 if numeral.is_bare else numeral.step / 2
    sizes = (0.01,) if numeral.dimension == "percent" else numeral.unit.sizes
    ends = [(numeral.value + side * slack) * size for side in (-1, 1) for size in sizes]
    return min(ends), max(ends)


def meet(first: Interval, second: Interval) -> bool:
    margin = 1e-9 * max(map(abs, (*first, *second)))
    return first[0] <= second[1] + margin and second[0] <= first[1] + margin


def apply(sign: str, left: Interval, right: Interval) -> Interval:
    if sign == "/" and right[0] <= 0 <= right[1]:
        return -1e300, 1e300
    ends = [
        a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "*" else a / b for a in left for b in right
    ]
    return min(ends), max(ends)
