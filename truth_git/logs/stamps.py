"""The time of a log line, to the minute, in the formats that servers write."""

from __future__ import annotations

import re
from datetime import UTC, datetime
from functools import lru_cache

from truth_git.text.dates import Moment, month_number

_ZONE = rb"(?::\d\d(?:[.,]\d+)?)? ?(Z|UTC|[+-]\d\d:?\d\d)?"
_KEY = rb'"(?:@?timestamp|time|ts|t|date|datetime|asctime|time_iso8601|__REALTIME_TIMESTAMP)": ?'
_ISO = rb"(\d{4}[-/]\d\d[-/]\d\d[T \t]\d\d:\d\d)" + _ZONE
# Each captures the minute and the zone, and takes the rest of its line so that a line counts once.
_FORMATS = tuple(
    re.compile(pattern + rb".*")
    for pattern in (
        _KEY + b'"' + _ISO,
        _KEY + rb'"?(1\d{9}|2\d{9})()',
        rb'[\["](\d\d/[A-Z][a-z]{2}/\d{4}:\d\d:\d\d)' + _ZONE,
        _ISO,
        rb"\[\w{3} ([A-Z][a-z]{2} [ \d]\d \d\d:\d\d):[\d.]+( \d{4})\]",
        rb"(?m)^(?:<\d+>)?([A-Z][a-z]{2} [ \d]?\d \d\d:\d\d)()",
        rb"(?m)^(1\d{9})()[. ]",
        rb"(?m)^\[?(\d{4}-\d\d-\d\d)()\b",
    )
)


def moment_at(when: datetime) -> Moment:
    """A time with no zone is taken as this machine's."""
    return Moment(when.timestamp(), when.replace(tzinfo=UTC).timestamp())


def format_of(lines: list[bytes]) -> re.Pattern[bytes] | None:
    """The format that most lines have, and of those the one that stands first in a line."""

    def merit(pattern: re.Pattern[bytes]) -> tuple[int, int]:
        found = [each.start() for line in lines if (each := pattern.search(line[:2000]))]
        return len(found), 0 if pattern in _FORMATS[:2] else -sum(found)

    best = max(_FORMATS, key=merit)
    return best if merit(best)[0] else None


@lru_cache(maxsize=4096)
def moment_of(stamp: tuple[bytes, bytes], written: float) -> Moment | None:
    """`written` is when the file was last written, which gives syslog lines their year."""
    text, zone = (part.decode() for part in stamp)
    if text.isdecimal():
        return Moment(int(text), int(text))
    parts = re.findall(r"\d+|[A-Z][a-z]{2}", text)
    try:
        if text[0].isalpha():
            month, latest = month_number(parts[0]), datetime.fromtimestamp(written + 86400)
            year = int(zone or latest.year - ((month, int(parts[1])) > (latest.month, latest.day)))
            parts, zone = [year, month, *parts[1:]], ""
        elif parts[1].isalpha():
            parts = [parts[2], month_number(parts[1]), parts[0], *parts[3:]]
        year, month, day, hour, minute = map(int, [*parts, 0, 0][:5])
        written_as = f"{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}{zone.replace('UTC', 'Z')}"
        return moment_at(datetime.fromisoformat(written_as)) if year > 1970 else None
    except (ValueError, OverflowError, OSError):
        return None
