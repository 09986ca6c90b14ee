"""Finding the figures in a text: numbers with their magnitude and unit, without dates, versions and ids."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.text.dates import MONTH
from truth_git.text.numbers import AT_LEAST, AT_MOST, ROUGHLY, Number, magnitude_at, number_at
from truth_git.text.units import CURRENCIES, IN_REPORTS, NO_UNIT, Unit, per, unit_of

_NARROW = str.maketrans("０１２３４５６７８９％．＋－＝−\xa0\u202f", "0123456789%.+-=-  ")
_NO_FIGURE = re.compile(
    r"\b[a-z]{2,8}://\S+|\b\d{4}[-/]\d\d?[-/]\d\d?(?:T[\d:.+Z-]+)?|\b\d\d?/\d\d?/\d{2,4}\b|\b(?:19|20)\d\d-\d\d\b"
    rf"|\b\d\d?:\d\d(?::\d\d)?|\b\d+(?:\.[\dx]+){{2,}}[\w-]*|\b{MONTH} \d\d?\b(?![.,]\d|%)|\b\d\d? {MONTH}"
    r"|\d{4} ?(?:年|财年)|\d\d? ?月(?: ?\d\d? ?[日号])?|第 ?\d+|\b\d+(?:st|nd|rd|th)\b|\b[0-9a-f]{8}-[0-9a-f-]{27}\b"
    r"|\b(?=[0-9]{0,63}[a-df])(?=[a-f]{0,63}\d)[0-9a-f]{7,64}\b|\b\d+[x×]\d+\b|\b\d+-bit\b|\b24/7\b|\d[\d.]{0,9} ?版",
    re.ASCII,
)
_NAMES_IT = re.compile(
    r"(?i)(?:(?<![a-z])(?:version|release|port|pid|id|issue|pr|ticket|line|page|section|chapter|step|figure|table|no\."
    r"|rfc|iso|http|status|code|build|run|job|order|invoice|commit|seed|python|node|java|go|ruby|php|rust|ubuntu|debian"
    r"|windows|macos|ios|android|postgres|postgresql|mysql|chrome|firefox|cuda|gcc|clang|top)|版本号?|端口|编号|工单"
    r"|状态码) ?$"
)
_NUMBER = re.compile(
    r"(?:(?<![A-Za-z0-9_#@])|(?<=\d[hm])(?=[\d.]{1,9}[ms]))(?<!\d\.)(?<![A-Za-z]-)(?<![A-Za-z]\.)"
    r"(?P<sign>(?<![%)-])[+-])?(?P<currency>(?:US)?[$€£¥￥] ?"
    r"|(?:USD|EUR|RMB|CNY) )?(?=\.?\d)"
    r"|(?P<percent>百分之)?(?P<han>[一二两三四五六七八九十][零一二两三四五六七八九十百千]{0,7})"
)
#: Letters that are a magnitude only in a report. In code they are bytes and minutes.
_LETTER = re.compile(r"B(?![A-Za-z/])")
_MONEY_LETTER = re.compile(r"[Bbm](?![A-Za-z])")
_CHINESE_UNITS = sorted((name for name in IN_REPORTS if name[0] >= "一"), key=len, reverse=True)
_UNIT = re.compile(
    rf"[多余]? ?({'|'.join(_CHINESE_UNITS)}|[%€$£]|×(?! ?\d))|[ -]?(?:percentage (?=point))?([A-Za-zµμ]{{1,12}})"
    rf"(?![A-Za-z])"
)
_COMPARES = re.compile(r" (?:\w{1,17}er|as|more|less|the|that)\b")
_PERIOD = re.compile(
    r"(?: ?[A-Za-z]{1,16}|[一-鿿]{1,3})??(?: ?/ ?| per | an? (?=sec|min|hour)|每)([a-z]{1,7}\b|秒|分钟|小时|天)"
)
_RANGE = re.compile(r" ?(?:[-–~～±到至和]|to|and|→|->) ?|.{0,3}[到至] ?")
#: What stands before and after a figure that is no exact one.
_BOUNDS = [
    (bound, re.compile(f"(?:{lead}) ?$"), re.compile(ending))
    for bound, lead, ending in (
        ("<", AT_MOST, "以下|以内"),
        (">", AT_LEAST, r"\+(?! ?[\d$€£¥￥])|以上|[多余]"),
        ("~", ROUGHLY, "左右| or so"),
    )
]
_HAN_DIGITS = dict(zip("零一二两三四五六七八九", (0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))


class Numeral(NamedTuple):
    start: int
    end: int
    #: With its sign and magnitude, in its own unit.
    value: float
    #: The size of its last digit.
    step: float
    unit: Unit = NO_UNIT
    magnitude: float = 1.0
    signed: bool = False
    #: "~" for an estimate, ">" or "<" for a bound.
    bound: str = ""

    @property
    def dimension(self) -> str:
        return self.unit.dimension

    @property
    def is_bare(self) -> bool:
        """A whole number with no unit or magnitude."""
        return not self.dimension and self.step == 1 and self.magnitude == 1

    def may_stand_for(self, value: float) -> bool:
        """Whether `value`, in this numeral's unit, may be written so."""
        if self.bound in (">", "<"):
            return value >= self.value if self.bound == ">" else value <= self.value
        size, slack = abs(self.value), self.step / 2
        digits = str(round(size / self.step))
        zeros = slack * 10 ** (len(digits) - len(digits.rstrip("0"))) if size else 0
        if self.bound == "~":
            slack = max(slack, min(zeros, size / 10), size / 50)
        elif size >= 1000:
            slack = max(slack, min(zeros, size / 50))
        return abs(value - self.value) <= slack * (1 + 1e-9)

    def is_amount(self, actual: float) -> bool:
        """`actual` is a count, or a size in bytes. A plain count must be exact."""
        if self.is_bare and not self.bound:
            return self.value == actual
        return any(self.may_stand_for(actual / size) for size in self.unit.sizes)

    def is_near(self, actual: float, share: float) -> bool:
        return any(abs(actual - self.value * size) <= share * actual for size in self.unit.sizes)

    def scaled(self, unit: Unit, magnitude: float) -> Numeral:
        """With the unit and magnitude that its surroundings give, where it has none of its own."""
        if self.dimension == "size" and unit.dimension == "/time":
            return self._replace(unit=per(self.unit, Unit("time", (1 / unit.sizes[0],))))
        if self.dimension:
            return self
        by = magnitude if self.magnitude == 1 else 1
        return self._replace(unit=unit, value=self.value * by, step=self.step * by, magnitude=self.magnitude * by)


def narrow(text: str) -> str:
    """At the same length, with ASCII digits, signs and spaces."""
    return text.translate(_NARROW)


def has_numerals(text: str) -> bool:
    return any(numerals_in(text[at : at + 2000]) for at in range(0, len(text), 2000))


def numerals_in(text: str, *, years: bool = False) -> list[Numeral]:
    """With `years`, a number such as 2000 is kept even where it may be a year."""
    text = _NO_FIGURE.sub(lambda found: "\0" * len(found[0]), narrow(text))
    found: list[Numeral] = []
    for numeral in _scan(text):
        last = found[-1] if found else None
        gap = text[last.end : numeral.start] if last else ""
        if last and len(gap) < 2 and not gap.strip() and (whole := _joined(last, numeral)):
            found[-1] = whole
            continue
        # In "180 to 240 ms" and "2-3 million", the second end speaks for both.
        shares = (
            last
            and _RANGE.fullmatch(gap)
            and (gap != " and " or "between" in text[max(0, last.start - 12) : last.start].lower())
        )
        if last and shares and not _is_year(text, last):
            fits = numeral.magnitude == 1 or last.value < 10 * numeral.value / numeral.magnitude
            found[-1] = last.scaled(numeral.unit, numeral.magnitude if fits else 1)
        found.append(numeral)
    kept = (numeral for numeral in found if (years or not _is_year(text, numeral)) and not _is_name(text, numeral))
    return [numeral._replace(bound=_bound_of(text, numeral)) for numeral in kept]


def without_bound(words: str) -> str:
    return re.sub(f"(?:{AT_LEAST}|{AT_MOST}) ?$|^多", "", words)


def _bound_of(text: str, numeral: Numeral) -> str:
    before, after = text[max(0, numeral.start - 24) : numeral.start].lower(), text[numeral.end : numeral.end + 6]
    for bound, lead, ending in _BOUNDS:
        if lead.search(before) or ending.match(after):
            return bound
    return ""


def _scan(text: str) -> Iterator[Numeral]:
    at = 0
    while found := _NUMBER.search(text, at):
        unit = unit_of("%" if found["percent"] else (found["currency"] or "").strip()) or NO_UNIT
        number = _number(found, _MONEY_LETTER if unit.dimension in CURRENCIES else _LETTER)
        if not number:
            at = found.end() + 1
            continue
        unit, at = (unit, number.end) if found["percent"] else _unit_at(text, number.end, unit)
        is_word = unit is NO_UNIT and re.match(r"[A-Za-z_]", text[at : at + 1])
        is_idiom = found["han"] and (unit is NO_UNIT or (number.value < 10 and unit.dimension == "time"))
        if not is_word and not is_idiom:
            value = -number.value if found["sign"] == "-" else number.value
            yield Numeral(found.start(), at, value, number.step, unit, number.magnitude, bool(found["sign"]))


def _number(found: re.Match[str], letters: re.Pattern[str]) -> Number | None:
    text = found.string
    if found["han"]:
        size, end = magnitude_at(text, found.end())
        return Number(_han_value(found["han"]) * size, size, size, end)
    number = number_at(text, found.end())
    if number and number.magnitude == 1 and (letter := letters.match(text, number.end)):
        size = 1e6 if letter[0] == "m" else 1e9
        return Number(number.value * size, number.step * size, size, letter.end())
    return number


def _unit_at(text: str, at: int, currency: Unit) -> tuple[Unit, int]:
    """The unit after a number that has this currency before it, and where it ends."""
    unit = currency
    if (named := _UNIT.match(text, at)) and (own := unit_of(named[1] or named[2])):
        is_count = named[2] == "times" and not _COMPARES.match(text, named.end())
        if not is_count and currency.dimension in ("", own.dimension):
            unit, at = own, named.end()
    if (rate := _PERIOD.match(text, at)) and (period := unit_of(rate[1])) and period.dimension == "time":
        return per(unit, period), rate.end()
    return unit, at


def _han_value(text: str) -> float:
    total = digit = 0
    for char in text:
        if char in _HAN_DIGITS:
            digit = _HAN_DIGITS[char]
        else:
            total, digit = total + (digit or 1) * 10 ** ("十百千".index(char) + 1), 0
    return total + digit


def _joined(first: Numeral, second: Numeral) -> Numeral | None:
    """One figure that is written in two parts: "1m30s", "1亿2000万"."""
    if first.dimension == second.dimension == "time" and first.unit.sizes[0] > max(1, second.unit.sizes[0]):
        value = first.value * first.unit.sizes[0] / second.unit.sizes[0]
    elif not first.dimension and first.end == second.start and first.magnitude > second.value:
        value = first.value
    else:
        return None
    return second._replace(start=first.start, value=value + second.value)


def _is_year(text: str, numeral: Numeral) -> bool:
    if not (numeral.is_bare and 1990 <= numeral.value <= 2059 and numeral.end - numeral.start == 4):
        return False
    before, after = text[max(0, numeral.start - 12) : numeral.start].lower(), text[numeral.end : numeral.end + 20]
    counts = re.match(r" (?!was|is|has|as|results|figures|numbers|sales)[a-z]+s\b| ?[人个次笔家条台件]", after)
    return bool(re.search(r"\b(?:in|since|fy|q\d|year) $", before)) or not (counts or re.search(r"[:=] ?$", before))


def _is_name(text: str, numeral: Numeral) -> bool:
    if numeral.dimension or numeral.magnitude != 1:
        return False
    written = text[numeral.start : numeral.end]
    is_serial = numeral.is_bare and (len(written) > 1 and written[0] == "0")
    return is_serial or (
        "," not in written and bool(_NAMES_IT.search(text[max(0, numeral.start - 14) : numeral.start]))
    )
