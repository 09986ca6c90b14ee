"""Asking a Loki server the same questions as a log file. A claim's words reach it only as an escaped literal."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from truth_git.errors import Unanswered
from truth_git.evidence.web import get_trusted
from truth_git.logs.events import Answer, Search, Tally, has_requests, sample_of
from truth_git.logs.stamps import moment_at
from truth_git.text.dates import Moment, Window

_COUNT = "sum(count_over_time({stream} [{seconds}s]))"
_DEFAULT_DAYS = 30
#: In seconds. By default Loki refuses a query over more than 721 hours.
_LONGEST_QUERY = 720 * 3600
_MOST_PARTS = 25


class Loki:
    def __init__(self, url: str, selector: str | None, tenant: str) -> None:
        if not selector:
            raise Unanswered('truth.loki-selector is not set; give it one such as {job="api"}')
        self._url = url.rstrip("/")
        self._headers = {"X-Scope-OrgID": tenant} if tenant else {}
        self._selector = selector if selector.lstrip().startswith("{") else f"{{{selector}}}"

    def search(self, searches: Sequence[Search], now: float) -> Answer:
        """The searches share one window. With none, it is the last 30 days. Calendar days are those of UTC."""
        window = searches[0].window or Window(now - _DEFAULT_DAYS * 86400, now, False)
        try:
            oldest, newest = (self._lines(self._selector, window, way, 20) for way in ("forward", "backward"))
            tallies = {search: self._tally(search, window) for search in searches}
        except (KeyError, IndexError, TypeError, ValueError, OverflowError) as error:
            raise Unanswered("Loki's answer could not be read") from error
        spans = [(min(oldest)[0], max(newest)[0])] if oldest and newest else []
        requests = any(has_requests(line) for _, line in oldest + newest)
        return Answer(tallies, spans, f"Loki {self._selector}", requests, is_empty=not spans)

    def _tally(self, search: Search, window: Window) -> Tally:
        literal = re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", search.text)
        lead = f"(?:^|[^{search.not_after[1:-1]}])" if search.not_after else ""
        flags = "(?i)" * search.ignore_case
        filters = (("|~", lead + literal + search.then), ("|~", search.also), ("!~", search.unless))
        stream = self._selector + "".join(
            f" {operator} {json.dumps(flags + pattern, ensure_ascii=False)}" for operator, pattern in filters if pattern
        )
        hits = sum(self._count(stream, start, end) for start, end in _parts(window))
        if not hits:
            return Tally()
        moment, line = max(self._lines(stream, window, "backward", 1))
        return Tally(hits, last=moment, sample=sample_of(line))

    def _count(self, stream: str, start: int, end: int) -> int:
        query = _COUNT.format(stream=stream, seconds=end - start)
        return sum(int(float(each["value"][1])) for each in self._ask("query", query=query, time=_nanos(end)))

    def _lines(self, stream: str, window: Window, direction: str, limit: int) -> list[tuple[Moment, str]]:
        """From the first part of the window, in this direction, that has any."""
        for start, end in sorted(_parts(window), reverse=direction == "backward"):
            ends = {"start": _nanos(start), "end": _nanos(end)}
            streams = self._ask("query_range", query=stream, direction=direction, limit=limit, **ends)
            if values := [value for each in streams for value in each["values"]]:
                return [
                    (moment_at(datetime.fromtimestamp(int(at) // 10**9, UTC)), str(line)) for at, line, *_ in values
                ]
        return []

    def _ask(self, endpoint: str, **parameters: object) -> Any:
        page = get_trusted(f"{self._url}/loki/api/v1/{endpoint}?{urlencode(parameters)}", self._headers)
        if page.status != 200:
            raise Unanswered(f"Loki answered with status {page.status}")
        return json.loads(page.body)["data"]["result"]


def _parts(window: Window) -> list[tuple[int, int]]:
    start, end = int(window.start), max(int(window.end), int(window.start) + 1)
    if end - start > _MOST_PARTS * _LONGEST_QUERY:
        raise Unanswered(f"Loki is asked about at most {_MOST_PARTS * _LONGEST_QUERY // 86400} days")
    return [(at, min(at + _LONGEST_QUERY, end)) for at in range(start, end, _LONGEST_QUERY)]


def _nanos(seconds: int) -> int:
    return seconds * 10**9
