"""Figures with their labels, read in the same way from a claim and from its source."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.figures import vocabulary
from truth_git.figures.labels import (
    GROUPS,
    PERIODS,
    VAGUE,
    Terms,
    is_filler,
    overlaid,
    terms_of,
    trend_of,
    unit_in_label,
)
from truth_git.figures.tables import Entry
from truth_git.message.quantities import Quantity
from truth_git.report import Evidence
from truth_git.text.numerals import Numeral, numerals_in, without_bound
from truth_git.text.units import NO_UNIT

_BREAK = re.compile(vocabulary.BREAK)
_SENTENCE_END = re.compile(r"(?<!vs)(?<!approx)[.!?](?=\s+[^a-z\s])|[。！？]")
_QUALIFIERS = PERIODS | GROUPS["statistic"] | VAGUE
_LONGEST_LABEL = 300
LONGEST_SENTENCE = 5000


class Figure(NamedTuple):
    numeral: Numeral
    written: str
    #: Its own label, and the words around that.
    terms: Terms
    context: Terms
    #: Which way it says that something moved, if it is the size of a change and not a level.
    trend: str = ""
    #: "from" or "to" for an end of a shift, and "by" for what can only be its size.
    role: str = ""
    series: tuple[str, ...] = ()
    cited: Evidence = Evidence()

    @property
    def all_terms(self) -> Terms:
        return self.terms | self.context


def as_quantity(numeral: Numeral) -> Quantity:
    unit = numeral.unit if numeral.dimension else None
    return Quantity(numeral.value, unit, "", numeral.step, bool(numeral.bound), "", numeral.start, numeral.end)


def figures_of(entry: Entry, place: Evidence) -> Iterator[Figure]:
    """The figures of a cell or a passage, each citing `place` with its line and words."""
    if entry.labels:
        yield from _cell_figures(entry, place)
        return
    at = 0
    while at < len(entry.text):
        stop = _SENTENCE_END.search(entry.text, at, at + LONGEST_SENTENCE)
        end = stop.end() if stop else at + LONGEST_SENTENCE
        if not stop and end < len(entry.text):
            end = entry.text.rfind(" ", at + 1, end) + 1 or end
        for figure in sentence_figures(entry.text[at:end].replace("\n", " "), entry.start + at, entry.title):
            start = figure.numeral.start - entry.start
            quote = " ".join(entry.text[max(at, start - 70) : min(end, start + 60)].split())
            line = entry.line and entry.line + entry.text.count("\n", 0, start)
            yield figure._replace(cited=place._replace(line=line, quote=quote))
        at = end


def _cell_figures(entry: Entry, place: Evidence) -> Iterator[Figure]:
    label = " ".join(filter(None, entry.labels))
    hints = [unit_in_label(each) for each in (*reversed(entry.labels), entry.title)]
    unit, magnitude = next((hint for hint in hints if hint != (NO_UNIT, 1)), (NO_UNIT, 1))
    text = entry.text
    # 2048 alone in a cell is a value, though in prose it would be a year.
    whole_cell = [Numeral(0, 4, float(text), 1)] if re.fullmatch(r"[12]\d{3}", text) else []
    cited = place._replace(line=entry.line, quote=f"{label}: {text}")
    for at, numeral in enumerate(whole_cell or numerals_in(text)):
        before = text[: numeral.start]
        terms = overlaid(terms_of(label), _implied(numeral.scaled(unit, magnitude), "", before))
        trend = _signed(numeral) if at or trend_of(label) else ""
        yield _placed(
            Figure(
                numeral.scaled(unit, magnitude),
                text[numeral.start : numeral.end],
                terms,
                terms_of(entry.title),
                trend or trend_of(label),
                series=() if at else tuple(f"{place.path} {each}" for each in entry.series),
                cited=cited,
            ),
            entry.start,
        )


def sentence_figures(text: str, offset: int = 0, title: str = "") -> list[Figure]:
    numerals = numerals_in(text)
    pieces = (
        text[a:b] for a, b in zip([0, *(n.end for n in numerals)], [*(n.start for n in numerals), None], strict=True)
    )
    gaps = [
        piece if len(piece) < 2 * _LONGEST_LABEL else f"{piece[:_LONGEST_LABEL]}; {piece[-_LONGEST_LABEL:]}"
        for piece in pieces
    ]
    context = terms_of(" ".join(gaps[:40])) | terms_of(title)
    # The words of a gap go to the figure on its left, to a lead-in for all that follow, or to the one on its right.
    shares = [("", *_lead_and_label(gaps[0]))]
    shares += [_share(gaps[at], numerals[at - 1], gaps[0], gaps[-1]) for at in range(1, len(numerals))]
    shares.append((_BREAK.split(gaps[-1], maxsplit=1)[0], "", ""))
    figures: list[Figure] = []
    lead = terms_of(title) & PERIODS
    is_range = bool(re.search(vocabulary.RANGE, text, re.IGNORECASE))
    for at, numeral in enumerate(numerals):
        (_, opening, before), after = shares[at], shares[at + 1][0]
        if opening or re.search("[;；]", gaps[at]):
            lead = overlaid(lead & GROUPS["year"] if at else lead, terms_of(opening))
        role = "" if is_range else _role(gaps[at], gaps[at + 1], figures[-1].role if figures else "")
        if re.search(r"[:=：]\s*$", before):
            numeral = numeral.scaled(*unit_in_label(before.rstrip(":=： \t")))
        own = terms_of(f"{before} {after}") | _implied(numeral, role, gaps[at])
        compares = bool(figures) and bool(re.search(vocabulary.COMPARED, before))
        terms = overlaid(lead, own)
        if figures:
            previous = figures[-1].terms
            carried = previous - {"deviation"} if not own - _QUALIFIERS or role == "to" else previous & GROUPS["year"]
            terms = overlaid(carried - GROUPS["stage"], terms)
            if role == "to" and figures[-1].role == "from":
                figures[-1] = figures[-1]._replace(terms=overlaid(terms - PERIODS, previous))
            if compares or role in ("from", "to"):
                terms -= PERIODS - own
        is_level = role in ("from", "to") or (re.search(vocabulary.GOAL, before) and numeral.dimension != "factor")
        said = "" if is_level else trend_of(f"{without_bound(before)} {without_bound(after)}") or _signed(numeral)
        said = said or (trend_of(opening) if not before.strip() and not is_level else "")
        if re.search(vocabulary.CHANGE_OF, before):
            said = trend_of(before)
        if figures and gaps[at].strip() == "±":
            figures[-1] = figures[-1]._replace(trend=figures[-1].trend or said)
        figures.append(Figure(numeral, text[numeral.start : numeral.end], terms, context, said, role))
    return [_placed(figure, offset) for figure in figures]


def _placed(figure: Figure, offset: int) -> Figure:
    numeral = figure.numeral
    return figure._replace(numeral=numeral._replace(start=numeral.start + offset, end=numeral.end + offset))


def _lead_and_label(words: str) -> tuple[str, str]:
    """In "before: mean latency 200 ms" and "In the South, orders were 980", the lead-in and the figure's own words."""
    cuts = [found.end() for found in re.finditer(r"[,;:，；：]", words) if terms_of(words[found.end() :])]
    cut = cuts[-1] if cuts else 0
    return re.split(r"[;；]", words[:cut])[-1], words[cut:]


def _share(gap: str, left: Numeral, opening: str, ending: str) -> tuple[str, str, str]:
    if found := _BREAK.search(gap):
        return gap[: found.start()], *_lead_and_label(gap[found.end() :])
    if found := re.search(vocabulary.TOWARDS, gap):
        return gap[: found.start()], "", gap[found.start() :]
    filler = next((word for word in re.finditer(r"[A-Za-z]+", gap) if is_filler(word[0].lower())), None)
    if filler and not gap.rstrip().endswith((":", "=")):
        return gap[: filler.start()], "", gap[filler.start() :]
    labels_lead = gap.rstrip().endswith((":", "=", "：")) or (
        terms_of(opening) and (left.dimension or not terms_of(ending))
    )
    return ("", "", gap) if labels_lead else (gap, "", "")


def _role(before: str, after: str, previous: str) -> str:
    if re.search(vocabulary.ORIGIN, before[-24:], re.IGNORECASE) or re.fullmatch(r" ?(?:→|->|=>) ?", after):
        return "from"
    if previous == "from" and re.search(vocabulary.GOAL, before[-24:]) and not _BREAK.search(before):
        return "to"
    return "by" if re.search(vocabulary.BY, before[-24:]) and trend_of(before) else ""


def _implied(numeral: Numeral, role: str, before: str) -> Terms:
    terms = {"from": ["before"], "to": ["after"]}.get(role, [])
    terms += ["throughput"] if numeral.dimension in ("/time", "size/time") else []
    return frozenset(terms + (["deviation"] if before.rstrip().endswith("±") else []))


def _signed(numeral: Numeral) -> str:
    return (
        "" if not numeral.signed else "rise" if numeral.value > 0 else "fall" if numeral.dimension == "percent" else ""
    )
