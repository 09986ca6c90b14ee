"""Verdicts over time, in as many bars as a chart can show."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from truth_git.render.items import Item

_MOST_BARS = 60


class Period(NamedTuple):
    name: str
    #: Numbers the periods, so that neighbours differ by one.
    number: Callable[[date], int]
    label: Callable[[int], str]


_PERIODS = (
    Period("day", date.toordinal, lambda number: str(date.fromordinal(number))),
    Period("week", lambda day: (day.toordinal() - 1) // 7, lambda number: str(date.fromordinal(number * 7 + 1))),
    Period("month", lambda day: day.year * 12 + day.month - 1, lambda number: f"{number // 12}-{number % 12 + 1:02}"),
    Period("year", lambda day: day.year, str),
)


class Trend(NamedTuple):
    period: str
    bars: list[tuple[str, Counter[str]]]

    @property
    def peak(self) -> int:
        return max(counts.total() for _, counts in self.bars)


def trend_of(items: Sequence[Item]) -> Trend | None:
    dated = [(date.fromisoformat(item.date[:10]), item) for item in items if item.date and item.report.results]
    if not dated:
        return None
    first, last = min(day for day, _ in dated), max(day for day, _ in dated)
    period = next((each for each in _PERIODS if each.number(last) - each.number(first) < _MOST_BARS), _PERIODS[-1])
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for day, item in dated:
        counts[period.number(day)].update(result.verdict for result in item.report.results)
    numbers: Sequence[int] = range(period.number(first), period.number(last) + 1)
    if len(numbers) > _MOST_BARS:
        # Some commit's clock was decades out.
        numbers = sorted(counts)
    return Trend(period.name, [(period.label(number), counts[number]) for number in numbers])
