"""A change from one figure to another, held to the direction and the size that the text gives it, in any language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.figures import vocabulary
from truth_git.figures.labels import PERIODS, VAGUE, trend_of
from truth_git.figures.reading import LONGEST_SENTENCE, Figure, as_quantity, sentence_figures
from truth_git.message.figures import Range, Remark, check_ratio
from truth_git.message.reader import Message
from truth_git.report import Evidence
from truth_git.text.numerals import Numeral, narrow

_OPPOSITE = {"rise": "fall", "fall": "rise"}


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    for sentence in message.sentences:
        text = narrow(sentence.text) if len(sentence.text) <= LONGEST_SENTENCE else ""
        # With no source, English is left to the rule for commit messages, which gives the same verdicts.
        for found in _shifts(text) if facts.outside.sources or re.search("[一-鿿]", text) else ():
            if found.verdict != "supported" or not facts.outside.sources:
                yield found._replace(start=found.start + sentence.start, end=found.end + sentence.start)


def _shifts(text: str) -> Iterator[Finding]:
    figures = sentence_figures(text)
    for at, (old, new) in enumerate(pairwise(figures)):
        if (old.role, new.role) != ("from", "to") or old.numeral.dimension != new.numeral.dimension:
            continue
        shift = _Shift(text, old, new)
        # Chinese has its verb between the two, and English before "from".
        verb = re.search(r"(?:\w+ )?$", text[: old.numeral.start].removesuffix("from "), re.ASCII)
        if shift.goes_against(f"{verb[0] if verb else ''} {text[old.numeral.end : new.numeral.start]}"):
            yield shift.wrong_way(old.numeral.start, new.numeral.end)
        follows_a_shift = at > 1 and figures[at - 2].role == "to"
        for size in (*figures[max(0, at - 1) : at][follows_a_shift:], *figures[at + 2 : at + 3]):
            if shift.is_its_size(size):
                yield shift.verdict_on(size)


class _Shift:
    def __init__(self, text: str, old: Figure, new: Figure) -> None:
        self._text, self._old, self._new = text, old, new
        self._before, self._after = (Range.of(as_quantity(each.numeral)) for each in (old, new))
        self._trend = self._before.trend_to(self._after)
        self._written = (Evidence(quote=text[old.numeral.start : new.numeral.end]),)

    def goes_against(self, words: str) -> bool:
        """A rank rises as its number falls, and what is "improved" may go either way."""
        if re.search(vocabulary.INVERSE, self._text) or re.search(vocabulary.IMPROVED, words):
            return False
        return trend_of(words) == _OPPOSITE.get(self._trend) and self._before.low >= 0

    def wrong_way(self, start: int, end: int) -> Finding:
        reason = f"the figures show a {self._trend}"
        return Finding(start, end, "direction-differs", "contradicted", reason, self._written)

    def is_its_size(self, size: Figure) -> bool:
        dimension, numeral = self._old.numeral.dimension, size.numeral
        # Two bare numbers may count different things.
        comparable = ("percent", "factor", "points" if dimension == "percent" else dimension or None)
        # Bytes or rows may fall by one factor, and the time by another.
        is_of_speed = size.trend in ("faster", "slower") and dimension != "time"
        is_one_thing = size.terms - PERIODS - VAGUE <= self._old.terms | self._new.terms and not is_of_speed
        is_plain = size.trend and not numeral.bound and not re.search(vocabulary.ANOTHER_BASE, self._words_of(numeral))
        return bool(
            is_plain and is_one_thing and numeral.dimension in comparable and min(self._before + self._after) > 0
        )

    def _words_of(self, size: Numeral) -> str:
        start = self._new.numeral.end if size.start > self._new.numeral.start else 0
        return re.split(r"[,;，；(（]", self._text[start : size.start])[-1]

    def verdict_on(self, size: Figure) -> Finding:
        numeral = size.numeral
        fits, actual = self._check(size)
        if not fits:
            reason = f"the figures give {actual}"
            return Finding(*numeral[:2], "arithmetic-differs", "contradicted", reason, self._written, f"write {actual}")
        if self.goes_against(self._words_of(numeral)):
            return self.wrong_way(*numeral[:2])
        return Finding(
            *numeral[:2], "arithmetic-holds", "supported", "the figures agree with each other", self._written
        )

    def _check(self, size: Figure) -> tuple[bool, str]:
        """Whether it fits, and what would. Either figure may be the base, whichever way the words say that it went."""
        said = as_quantity(size.numeral)._replace(value=abs(size.numeral.value))
        if said.dimension in ("percent", "factor"):
            remark = Remark(said, set(), 0, False, size.numeral[:2])
            return check_ratio(remark, self._before, self._after, of_rates=self._old.numeral.dimension == "percent")
        gap = self._before.gap_to(self._after)
        return gap.meets(Range.of(said)), f"{sum(gap) / 2 / size.numeral.unit.sizes[0]:,.6g}"
