"""Dates and windows of time, as prose states them."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from truth_git.text.numbers import NUMBER_WORDS
from truth_git.text.units import unit_of

MONTHS = "january february march april may june july august september october november december".split()
#: A month's name, whole or short, in lower case after its first letter.
MONTH = rf"(?:{'|'.join(f'{name[:3].title()}(?:{name[3:]})?' for name in MONTHS)}|Sept)\b\.?"
_CLOCK = r"(?:(?:T|,? at |,? )\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?(?: ?(?:Z|UTC|GMT)\b|[+-]\d\d:\d\d)?)?"
DATE = (
    rf"(?:(?:\d{{4}}[-/]\d\d?[-/]\d\d?|{MONTH} \d\d?(?!\d)(?:st|nd|rd|th)?(?:,? \d{{4}})?"
    rf"|\d\d?(?:st|nd|rd|th)? {MONTH}(?:,? \d{{4}})?|(?:\d{{4}} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号]|today|yesterday|今天"
    rf"|昨天){_CLOCK})"
)
_DAY = 86400


class Moment(NamedTuple):
    #: Seconds since 1970.
    instant: float
    #: The same for what the log's own clock showed, as though it ran on UTC. Calendar days are taken from this.
    wall: float

    def __str__(self) -> str:
        return f"{datetime.fromtimestamp(self.wall, UTC):%Y-%m-%d %H:%M}"


def month_number(name: str) -> int:
    return [each[:3] for each in MONTHS].index(name[:3].lower()) + 1


class Window(NamedTuple):
    start: float
    end: float
    #: Whether its ends are times on the log's own clock, as "on 4 March" is and "in the last hour" is not.
    on_wall: bool
    #: Whether it runs up to now. A log's clock may be ahead of this machine's, so any later line is in it.
    is_open: bool = False

    def place(self, moment: Moment) -> float:
        return moment.wall if self.on_wall else moment.instant

    def holds(self, moment: Moment) -> bool:
        return self.start <= self.place(moment) and (self.is_open or self.place(moment) < self.end)

    @property
    def slack(self) -> float:
        """How much of either end a log may lack, since none has a line for every second."""
        return min(_DAY, max(60, (self.end - self.start) / 20))

    def is_covered(self, spans: list[tuple[Moment, Moment]]) -> bool:
        reached = self.start
        for first, last in sorted(spans):
            if self.place(first) <= reached + self.slack:
                reached = max(reached, self.place(last))
        return reached > self.start and reached >= self.end - self.slack - 60


def window_of_date(text: str, now: float) -> Window | None:
    """The day that it names, or the minute. With no year, it is the last such day."""
    today = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=UTC)
    text = text.lower()
    clock = re.search(r"(\d\d?):(\d\d)(?::\d\d)? ?([ap]m)? ?(z|utc|gmt|([+-]\d\d):(\d\d))?", text)
    day = text[: clock.start()] if clock else text
    numbers = [int(digits) for digits in re.findall(r"\d+", day)]
    years, numbers = [each for each in numbers if each > 99], [each for each in numbers if each <= 99]
    if named := re.search(MONTH, day, re.IGNORECASE):
        numbers.insert(0, month_number(named[0]))
    try:
        if numbers:
            year = years[0] if years else today.year - (tuple(numbers) > (today.month, today.day))
            start = datetime(year, numbers[0], numbers[1], tzinfo=UTC).timestamp()
        else:
            start = (today - timedelta(days=day.startswith(("yesterday", "昨天")))).timestamp()
    except (ValueError, IndexError):
        return None
    if not clock:
        return Window(start, start + _DAY, True)
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1])
    start += hour * 3600 + int(clock[2]) * 60
    if clock[5]:
        start -= int(clock[5]) * 3600 + int(clock[5][0] + clock[6]) * 60
    return Window(start, start + 60, not clock[4])


def stated_window(text: str, now: float) -> tuple[Window | None, str]:
    """The window that a sentence states, if any, and the rest of the sentence."""
    for pattern in (
        rf"(?:between|from|从|在)? ?(?P<first>{DATE}) ?(?:and|to|through|until|到|至|–) ?(?P<last>{DATE})"
        rf"(?:之间|期间)?",
        rf"(?:(?P<since>since|自从?)|after) ?(?P<open>{DATE})(?:以来)?|(?P<onward>{DATE}) ?以来",
        r"(?:(?:in|over|for|during|within) )?(?:the (?:last|past)|past|last(?= \d)|for|in(?= \d)|过去|最近|近) ?"
        r"(?P<count>\d{1,4}|[a-z]+(?= ))? ?(?P<unit>minute|hour|day|week|month|year|[hd]\b|分钟|小时|天|周|个月"
        r"|年)s?[内里]?",
        rf"(?:on )?(?P<day>{DATE})",
        rf"(?:in|during) (?P<month>{MONTH}) (?P<year>\d{{4}})",
    ):
        if found := re.search(pattern, text, re.IGNORECASE | re.ASCII):
            window = _window(found.groupdict(""), now)
            if window and window.start < window.end:
                return window, text[: found.start()] + text[found.end() :]
            break
    return None, text


def _window(parts: dict[str, str], now: float) -> Window | None:
    if "unit" in parts:
        word, unit = parts["count"].lower(), parts["unit"].lower()
        count = int(word) if word.isdecimal() else 1 if word in ("", "a", "an") else NUMBER_WORDS.get(word, 0)
        named = unit_of("year" if unit == "年" else unit)
        return named and Window((now - count * named.sizes[0]) // 60 * 60, now + 60, False, True)
    if "month" in parts:
        first = window_of_date(f"1 {parts['month']} {parts['year']}", now)
        later = first and datetime.fromtimestamp(first.start + 32 * _DAY, UTC).replace(day=1)
        return first._replace(end=later.timestamp()) if first and later else None
    days = [window_of_date(text, now) for name, text in parts.items() if text and name != "since"]
    first, last = days[0], days[-1]
    if not (first and last):
        return None
    present = (datetime.fromtimestamp(now).replace(tzinfo=UTC).timestamp() if first.on_wall else now) + 60
    if "open" in parts:
        return Window(first.start if parts["since"] or parts["onward"] else first.end, present, first.on_wall, True)
    return Window(first.start, min(last.end, present), first.on_wall, last.end > present)
