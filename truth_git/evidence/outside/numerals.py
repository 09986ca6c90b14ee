"""Finding the figures in a text: numbers with their magnitude and unit, without dates, versions and ids."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.outside.measures import CURRENCIES, MAGNITUDES, NO_UNIT, chinese_units, per, unit_of
from truth_git.evidence.outside.stamps import MONTH
from truth_git.units import Unit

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
    r"|(?:USD|EUR|RMB|CNY) )?"
    r"(?P<digits>\d{1,3}(?:[,_]\d{3}){1,6}(?!\d)|\d{1,18}(?!\d)|(?=\.\d))(?:\.(?P<decimals>\d{1,20}))?"
    r"(?:[eE](?P<power>[+-]?\d\d?)(?!\d))?"
    r"|(?P<percent>百分之)?(?P<han>[一二两三四五六七八九十][零一二两三四五六七八九十百千]{0,7})"
)
_MAGNITUDE = re.compile(r" ?(万亿|[十百千]?[万亿萬億]|千(?![克米]))|([kKMBbm]|[bm]n)(?![A-Za-z])| ([a-z]{2,8})\b")
_UNIT = re.compile(
    rf"[多余]? ?({'|'.join(chinese_units())}|[%€$£]|×(?! ?\d))|[ -]?(?:percentage (?=point))?([A-Za-zµμ]{{1,12}})"
    rf"(?![A-Za-z])"
)
_PERIOD = re.compile(
    r"(?: ?[A-Za-z]{1,16}|[一-鿿]{1,3})??(?: ?/ ?| per | an? (?=sec|min|hour)|每)([a-z]{1,7}\b|秒|分钟|小时|天)"
)
_RANGE = re.compile(r" ?(?:[-–~～±到至和]|to|and|→|->) ?|.{0,3}[到至] ?")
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

    @property
    def dimension(self) -> str:
        return self.unit.dimension

    @property
    def is_bare(self) -> bool:
        """A whole number with no unit or magnitude."""
        return not self.dimension and self.step == 1 and self.magnitude == 1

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
    return [numeral for numeral in found if (years or not _is_year(text, numeral)) and not _is_name(text, numeral)]


def _scan(text: str) -> Iterator[Numeral]:
    at = 0
    while found := _NUMBER.search(text, at):
        if found["han"]:
            value, step = _han_value(found["han"]), 1.0
        else:
            decimals, power = found["decimals"] or "", int(found["power"] or 0)
            value = float(f"{found['sign'] or ''}{re.sub('[,_]', '', found['digits']) or 0}.{decimals}0e{power}")
            step = 10.0 ** (power - len(decimals))
        unit = unit_of("%" if found["percent"] else (found["currency"] or "").strip()) or NO_UNIT
        magnitude, at = _magnitude(text, found.end(), is_money=unit.dimension in CURRENCIES)
        if (named := _UNIT.match(text, at)) and (own := unit_of(named[1] or named[2])) and not found["percent"]:
            is_count = named[2] == "times" and not re.match(
                r" (?:\w+er|as|more|less|the|that)\b", text[named.end() : named.end() + 20]
            )
            if not is_count and (unit is NO_UNIT or own.dimension == unit.dimension):
                unit, at = own, named.end()
        if (rate := _PERIOD.match(text, at)) and (period := unit_of(rate[1])) and period.dimension == "time":
            unit, at = per(unit, period), rate.end()
        is_word = unit is NO_UNIT and re.match(r"[A-Za-z_]", text[at : at + 1])
        is_idiom = found["han"] and (unit is NO_UNIT or (value < 10 and unit.dimension == "time"))
        if not is_word and not is_idiom:
            yield Numeral(found.start(), at, value * magnitude, step * magnitude, unit, magnitude, bool(found["sign"]))


def _magnitude(text: str, at: int, *, is_money: bool) -> tuple[float, int]:
    if found := _MAGNITUDE.match(text, at):
        word = found[1] or found[2] or found[3]
        letters = (
            {"B": 1e9, "b": 1e9, "m": 1e6}
            if is_money
            else {}
            if "/" in text[found.end() : found.end() + 1]
            else {"B": 1e9}
        )
        if size := (MAGNITUDES | letters).get(word):
            return size, found.end()
    return 1.0, at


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
