"""Numbers as people write them: "1,200", "2.5k", "2 million", "200万". Every reader of prose starts here."""

import re
from typing import NamedTuple

from truth_git.text.languages import english

NUMBER_WORDS = {word: value for value, word in enumerate(english.NUMBERS.split())}
MAGNITUDES = {
    word: size
    for size, words in {
        1e3: "k K thousand thousands 千",
        1e4: "万 萬",
        1e5: "十万",
        1e6: "M mn million millions 百万",
        1e7: "千万",
        1e8: "亿 億",
        1e9: "bn billion billions 十亿",
        1e12: "trillion 万亿",
    }.items()
    for word in words.split()
}
_SIZES = tuple(sorted(MAGNITUDES, key=len, reverse=True))
_DIGITS = r"(\d{1,3}(?:[,_]\d{3}){1,6}(?!\d)|\d{1,18}(?!\d)|(?=\.\d))(?:\.(\d{1,20}))?(?:[eE]([+-]?\d\d?)(?!\d))?"
_MAGNITUDE = r" ?(万亿|[十百千]?[万亿萬億]|千(?![克米]))|([kKM]|[bm]n)(?![A-Za-z])|[ -]([a-z]{2,9})\b"

ROUGHLY = r"\b(?:about|around|roughly|approximately|approx\.?|nearly|almost|some|close to)|[~≈]|约为?|将?近|接近|大概"
AT_LEAST = (
    r"\b(?:over|above|more than|at least|exceed(?:s|ed)?|upwards of)|(?<![-=])[>≥]|超过了?|至少|高于|大于|逾|突破"
)
AT_MOST = r"\b(?:under|below|less than|fewer than|at most|within|no more than)|[<≤]|不到|不足|低于|小于|不超过"
MAGNITUDE = rf" ?(?:{'|'.join(_SIZES)})(?![A-Za-z])"
#: A number, with any words that make it an estimate or a bound.
AMOUNT = rf"(?:(?:{ROUGHLY}|{AT_LEAST}|{AT_MOST}|only|exactly) ?)?\d[\d,.]{{0,14}}(?:{MAGNITUDE})?"


class Number(NamedTuple):
    #: With its magnitude.
    value: float
    #: The size of its last digit.
    step: float
    magnitude: float
    end: int


def number_at(text: str, at: int = 0) -> Number | None:
    """The digits that start here, with the magnitude after them."""
    if not (found := re.compile(_DIGITS).match(text, at)):
        return None
    whole, decimals, power = found.groups("")
    value = float(f"{whole.replace(',', '').replace('_', '') or 0}.{decimals}0e{power or 0}")
    magnitude, end = magnitude_at(text, found.end())
    return Number(value * magnitude, 10.0 ** (int(power or 0) - len(decimals)) * magnitude, magnitude, end)


def magnitude_at(text: str, at: int) -> tuple[float, int]:
    """Its size and where it ends. With none here, 1 and `at`."""
    # Most numbers have none, and the hook need not compile the pattern for them.
    is_cued = text[at : at + 12].lstrip(" -").startswith(_SIZES)
    found = re.compile(_MAGNITUDE).match(text, at) if is_cued else None
    if found and (size := MAGNITUDES.get(found[found.lastindex or 0])):
        return size, found.end()
    return 1.0, at


def exact_count(text: str) -> int | None:
    """A whole number in digits or as a word. "2k" and "2 million" are rounded, and so count nothing exactly."""
    digits = text.replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) < 16 else NUMBER_WORDS.get(text)
