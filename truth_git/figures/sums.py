"""Arithmetic that a text shows: written sums and ranges."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.figures import vocabulary
from truth_git.figures.reading import LONGEST_SENTENCE, Figure, as_quantity, sentence_figures
from truth_git.message.figures import Range
from truth_git.message.reader import Message
from truth_git.report import Evidence, Verdict
from truth_git.text.numerals import Numeral, narrow, numerals_in

_SIGNS = {word: sign for sign, words in vocabulary.OPERATORS.items() for word in words.split()}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    for sentence in message.sentences:
        text = narrow(sentence.text) if len(sentence.text) <= LONGEST_SENTENCE else ""
        figures = sentence_figures(text)
        for found in (*_sums(text), *_ranges(text, figures)):
            yield found._replace(start=found.start + sentence.start, end=found.end + sentence.start)


def _sums(text: str) -> Iterator[Finding]:
    # Neither a sign nor "times" is part of a number here, and 2000 is no year.
    spaced = re.sub(r"(?<=\d)[×x](?= ?\d)|(?<=\d )(?:×|x|times)(?= \d)", lambda found: "*".ljust(len(found[0])), text)
    numerals = numerals_in(spaced, years=True)
    first = 0
    signs: list[str] = []
    for at, (left, right) in enumerate(pairwise(numerals)):
        gap = spaced[left.end : right.start].split()
        sign = _SIGNS.get(gap[-1], "") if 0 < len(gap) < 3 and all(map(str.isalpha, gap[:-1])) else ""
        if sign and sign != "=":
            signs.append(sign)
            continue
        # Brackets, powers or more terms around it would make this only a part of the sum.
        before, after = spaced[: numerals[first].start].rstrip()[-1:], spaced[right.end :].lstrip()[:1]
        is_whole = not {before, after} & set("+-*/×÷^") and (gap[-1:] != ["is"] or set(signs) <= {"+", "*"})
        if sign and signs and is_whole:
            yield _sum(text, numerals[first : at + 1], signs, right, rough="≈" in gap)
        first, signs = at + 1, []


def _sum(text: str, terms: list[Numeral], signs: list[str], said: Numeral, *, rough: bool) -> Finding:
    written = (Evidence(quote=text[terms[0].start : said.end]),)
    in_units = _total([_range_of(term) for term in terms], signs)
    as_written = _total([_range_of(term._replace(unit=said.unit)) for term in terms], signs)
    # Floating point may miss an exact result by a hair.
    wanted = _applied("*", _range_of(said._replace(bound="~" * rough)), Range(1 - 1e-9, 1 + 1e-9))
    if "/" in signs and said.is_bare:
        wanted = Range(wanted.low - 0.5, wanted.high + 1)
    has_one_unit = len({term.unit for term in (*terms, said) if term.dimension}) < 2
    if wanted.meets(in_units) or (has_one_unit and wanted.meets(as_written)):
        return Finding(said.start, said.end, "sum-holds", "supported", "the figures add up", written)
    size = 0.01 if said.dimension == "percent" else said.unit.sizes[0]
    is_plain = has_one_unit and set(signs) <= {"+", "-"}
    actual = f"{sum(as_written if is_plain else in_units) / 2 / size:,.10g}"
    # "100 + 10% = 110" and sums across units have readings of their own.
    is_sure = has_one_unit and len({term.dimension == "percent" for term in terms}) == 1
    verdict: Verdict = "contradicted" if is_sure else "doubted"
    return Finding(
        said.start, said.end, "sum-differs", verdict, f"the figures give {actual}", written, f"write {actual}"
    )


def _range_of(numeral: Numeral) -> Range:
    return Range.of(as_quantity(numeral)).scaled(0.01 if numeral.dimension == "percent" else 1)


def _total(values: list[Range], signs: list[str]) -> Range:
    terms = [("+", values[0])]
    for sign, value in zip(signs, values[1:], strict=True):
        if sign in "*/":
            terms[-1] = terms[-1][0], _applied(sign, terms[-1][1], value)
        else:
            terms.append((sign, value))
    return reduce(lambda total, term: _applied(term[0], total, term[1]), terms, Range(0, 0))


def _applied(sign: str, left: Range, right: Range) -> Range:
    if sign == "/" and right.low <= 0 <= right.high:
        return Range(-1e300, 1e300)
    ends = [_OPERATIONS[sign](first, second) for first in left for second in right]
    return Range(min(ends), max(ends))


def _ranges(text: str, figures: list[Figure]) -> Iterator[Finding]:
    compares = re.search(vocabulary.TWO_THINGS, text)
    for first, second in pairwise(figure.numeral for figure in figures):
        gap = text[first.end : second.start].strip()
        around = text[max(0, first.start - 20) : second.end + 3]
        is_dash = gap in ("-", "–", "~", "～") and bool(second.dimension)
        is_range = is_dash or (gap in vocabulary.RANGE_JOINS and re.search(vocabulary.RANGE, around, re.IGNORECASE))
        is_pair = compares or "=" in text[second.end : second.end + 3]
        if (
            is_range
            and not is_pair
            and first.dimension == second.dimension
            and _range_of(first).trend_to(_range_of(second)) == "fall"
        ):
            written = (Evidence(quote=text[first.start : second.end]),)
            reason = "the range starts above its end"
            yield Finding(first.start, second.end, "range-reversed", "doubted", reason, written, "swap the ends")
