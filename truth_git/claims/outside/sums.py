"""Arithmetic that a text shows: written sums, ranges, and a change with its size in any language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from truth_git.claims.finding import Finding
from truth_git.claims.outside import vocabulary
from truth_git.claims.outside.labels import PERIODS, VAGUE
from truth_git.claims.outside.reading import LONGEST_SENTENCE, Figure, sentence_figures
from truth_git.evidence.facts import Facts
from truth_git.evidence.outside.numerals import Numeral, narrow, numerals_in
from truth_git.message.reader import Message
from truth_git.report import Evidence, Verdict

_OPERATORS = {
    word: sign
    for sign, words in {
        "+": "+ plus 加 加上",
        "-": "- minus 减 减去",
        "*": "* × x times 乘 乘以",
        "/": "/ ÷ 除以",
        "=": "= ≈ equals makes is 等于",
    }.items()
    for word in words.split()
}
Interval = tuple[float, float]


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    for sentence in message.sentences:
        text = narrow(sentence.text) if len(sentence.text) <= LONGEST_SENTENCE else ""
        figures = sentence_figures(text)
        for found in (*_sums(text), *_ranges(text, figures), *_shifts(text, figures)):
            yield found._replace(start=found.start + sentence.start, end=found.end + sentence.start)


def _interval(numeral: Numeral, *, rough: bool = False) -> Interval:
    """What may have been rounded to it, in its base unit."""
    slack = abs(numeral.value) * 0.1 if rough else 0 if numeral.is_bare else numeral.step / 2
    sizes = (0.01,) if numeral.dimension == "percent" else numeral.unit.sizes
    ends = [(numeral.value + side * slack) * size for side in (-1, 1) for size in sizes]
    return min(ends), max(ends)


def _meet(first: Interval, second: Interval) -> bool:
    margin = 1e-9 * max(map(abs, (*first, *second)))
    return first[0] <= second[1] + margin and second[0] <= first[1] + margin


def _apply(sign: str, left: Interval, right: Interval) -> Interval:
    if sign == "/" and right[0] <= 0 <= right[1]:
        return -1e300, 1e300
    ends = [
        a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "*" else a / b for a in left for b in right
    ]
    return min(ends), max(ends)


def _sums(text: str) -> Iterator[Finding]:
    # Neither a sign nor "times" is part of a number here, and 2000 is no year.
    spaced = re.sub(r"(?<=\d)[×x](?= ?\d)|(?<=\d )(?:×|x|times)(?= \d)", lambda found: "*".ljust(len(found[0])), text)
    numerals = numerals_in(spaced, years=True)
    first = 0
    signs: list[str] = []
    for at, (left, right) in enumerate(pairwise(numerals)):
        gap = spaced[left.end : right.start].split()
        sign = _OPERATORS.get(gap[-1], "") if 0 < len(gap) < 3 and all(map(str.isalpha, gap[:-1])) else ""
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
    def total(values: list[Interval]) -> Interval:
        products, adding = [values[0]], []
        for sign, value in zip(signs, values[1:], strict=True):
            if sign in "*/":
                products[-1] = _apply(sign, products[-1], value)
            else:
                products.append(value)
                adding.append(sign)
        result = products[0]
        for sign, value in zip(adding, products[1:], strict=True):
            result = _apply(sign, result, value)
        return result

    written = (Evidence(quote=text[terms[0].start : said.end]),)
    in_units = total([_interval(term) for term in terms])
    as_written = total([_interval(term._replace(unit=said.unit)) for term in terms])
    wanted = _interval(said, rough=rough)
    if "/" in signs and said.is_bare:
        wanted = wanted[0] - 0.5, wanted[1] + 1
    has_one_unit = len({term.unit for term in (*terms, said) if term.dimension}) < 2
    if _meet(in_units, wanted) or (has_one_unit and _meet(as_written, wanted)):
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


def _ranges(text: str, figures: list[Figure]) -> Iterator[Finding]:
    compares = re.search(r"(?i)difference|gap|choose|choice|差", text)
    for first, second in pairwise(figure.numeral for figure in figures):
        gap = text[first.end : second.start].strip()
        around = text[max(0, first.start - 20) : second.end + 3]
        is_dash = gap in ("-", "–", "~", "～") and bool(second.dimension)
        is_range = is_dash or (
            gap in ("and", "to", "到", "至", "和") and re.search(vocabulary.RANGE, around, re.IGNORECASE)
        )
        is_pair = compares or "=" in text[second.end : second.end + 3]
        if (
            is_range
            and not is_pair
            and first.dimension == second.dimension
            and _interval(first)[0] > _interval(second)[1]
        ):
            written = (Evidence(quote=text[first.start : second.end]),)
            reason = "the range starts above its end"
            yield Finding(first.start, second.end, "range-reversed", "doubted", reason, written, "swap the ends")


def _shifts(text: str, figures: list[Figure]) -> Iterator[Finding]:
    for at, (old, new) in enumerate(pairwise(figures)):
        if (old.role, new.role) != ("from", "to") or old.numeral.dimension != new.numeral.dimension:
            continue
        before, after = (_interval(each.numeral, rough=bool(each.bound)) for each in (old, new))
        trend = "fall" if after[1] < before[0] else "rise" if after[0] > before[1] else ""
        written = (Evidence(quote=text[old.numeral.start : new.numeral.end]),)
        said = re.search(
            r"(增[长加]|提[升高]|上[升涨])|(下[降跌滑]|减少|降低?|缩[短减])", text[old.numeral.end : new.numeral.start]
        )
        # 提升 can mean that a time got better, and so shorter.
        if trend and said and (trend == "rise") != bool(said[1]) and said[0] != "提升":
            span = old.numeral.start, new.numeral.end
            yield Finding(*span, "shift-differs", "contradicted", f"the figures show a {trend}", written)
        for size in (*figures[max(0, at - 1) : at], *figures[at + 2 : at + 3]):
            speaks_of_it = size.trend and size.terms - PERIODS - VAGUE <= old.terms | new.terms
            if (
                speaks_of_it
                and size.numeral.dimension == "percent"
                and before[0] > 0
                and after[0] > 0
                and not size.bound
            ):
                yield from _percentage(size, before, after, old.numeral.dimension == "percent", written)


def _percentage(
    size: Figure, before: Interval, after: Interval, of_rates: bool, written: tuple[Evidence]
) -> Iterator[Finding]:
    """Only what no reading allows: either figure may be the base, and a change in rates may be in points."""
    gap = _apply("-", after, before)
    ratios = _apply("/", after, before), _apply("/", before, after)
    readings = [(low - 1, high - 1) for low, high in ratios] + ([gap] if of_rates else [])
    slack = max(size.numeral.step, abs(size.numeral.value) * 0.05 * (size.numeral.value % 5 == 0)) / 100
    said = [(side * size.numeral.value / 100 - slack, side * size.numeral.value / 100 + slack) for side in (1, -1)]
    if not any(_meet(reading, each) for reading in readings for each in said):
        actual = f"{abs(sum(after) / sum(before) - 1):.1%}".replace(".0%", "%")
        reason = f"the figures give {actual}"
        yield Finding(*size.numeral[:2], "shift-differs", "contradicted", reason, written, f"write {actual}")
