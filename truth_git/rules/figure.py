"""Holding a count against the ways in which a change can be counted."""

from __future__ import annotations

from collections.abc import Collection

from truth_git.message.counts import Count
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch

#: How far off a figure may be, as a share of the true one: if it is given as rough, and if it counts lines.
_ROUGH, _LINES = 0.25, 0.02
_PLAIN_MODIFIERS = ("new", "total", "unit", "test", "comprehensive")


def compare_figure(
    count: Count,
    what: str,
    actual: int,
    exact: Collection[int],
    others: Collection[int],
    reason: str,
    *evidence: Evidence,
) -> Candidate:
    """`exact` are the ways of counting that bear it out, with `actual` the likeliest. `others` only excuse it."""
    number = count.number
    if number in exact:
        return holds(f"{what}-counted", reason, *evidence)
    slack = _ROUGH if count.is_rough else _LINES if what == "lines" else 0
    if number in others or any(abs(number - each) <= slack * each + (slack > 0) for each in (*exact, actual)):
        return FITS
    ratio = max(number, actual) / max(1, min(number, actual))
    return mismatch(
        "differs",
        f"{what}-miscounted",
        reason,
        *evidence,
        near=ratio <= 2 and min(number, actual) > 2,
        few=number < 5,
        said_new=count.clause.op == "add" or any(each.low == "new" for each in count.modifiers),
        qualified=any(each.low not in _PLAIN_MODIFIERS for each in count.modifiers),
        same_size=ratio <= 5,
        close=ratio <= 1.1 and (what == "lines" or number < actual),
        over=number > max((*exact, *others, actual)),
        part=number < actual,
        rough=count.is_rough,
    ).with_hint(f"write {actual}")
