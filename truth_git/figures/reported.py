"""The figures that a text reports, as against those that it forecasts, quotes or merely counts with."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.figures import vocabulary
from truth_git.figures.labels import CONCEPTS, GROUPS, Terms, is_filler, overlaid, terms_of, words_of
from truth_git.figures.provenance import Provenance
from truth_git.figures.reading import LONGEST_SENTENCE, Figure, figures_of, sentence_figures
from truth_git.figures.tables import barred_entries
from truth_git.message.reader import Message
from truth_git.report import Evidence
from truth_git.text.languages import SUPPOSED, mood_pattern

#: Whole numbers up to this, with no unit, count things that the reader can see: "3 steps".
_SMALL = 20
_MOST_FIGURES, _MOST_COMPARISONS = 2000, 1_000_000
_CODE = re.compile(r"`[^`]{1,300}`")


def judge_figures(
    message: Message, sources: Sequence[Figure], searched: str, stage: Terms = frozenset()
) -> Iterator[tuple[Figure, Finding]]:
    """`stage` is the time that a level is taken to speak of, where it names none."""
    left = min(_MOST_FIGURES, _MOST_COMPARISONS // (len(sources) + 1))
    for text, found in _claims(message):
        claims = [each if each.trend else each._replace(terms=overlaid(stage, each.terms)) for each in found]
        left -= len(claims)
        if left < 0 or len(text) > LONGEST_SENTENCE:
            reason = "the text and its sources hold too many figures to compare; check it in parts"
            yield from ((each, Finding(*each.numeral[:2], "figure-limit", "refused", reason)) for each in claims)
        else:
            provenance = Provenance(claims, text, sources, searched)
            yield from ((claim, provenance.judge(claim)) for claim in claims)


def _without_numbers(code: re.Match[str]) -> str:
    """Code is quoted, not reported, unless it is just a figure in backticks."""
    if re.fullmatch(r"`[\d.,]+ ?[\w%/]{0,6}`", code[0]):
        return code[0]
    return re.sub(r"(?<![\w.])\d[\d.]*", lambda digits: " " * len(digits[0]), code[0])


def _claims(message: Message) -> Iterator[tuple[str, list[Figure]]]:
    for sentence in message.sentences:
        text = _CODE.sub(_without_numbers, sentence.text)
        end = sentence.start + _end_of_report(text)
        figures = sentence_figures(text, sentence.start, sentence.heading)
        yield text, [each for each in figures if each.numeral.start < end and _is_reported(each, message.text)]
    for _, row in groupby(barred_entries(message.text), key=lambda entry: entry.line):
        figures = [figure for entry in row for figure in figures_of(entry, Evidence())]
        yield "", [figure for figure in figures if _is_reported(figure, message.text)]


def _end_of_report(text: str) -> int:
    """Where a sentence turns to what is forecast, supposed or aimed at."""
    unreal = re.finditer(f"{vocabulary.FORECAST}|{mood_pattern(SUPPOSED)}", text, re.IGNORECASE)
    goals = (each for each in re.finditer(vocabulary.GOALS, text, re.IGNORECASE) if _names_a_figure(text[each.end() :]))
    return min((found.start() for found in (*unreal, *goals)), default=len(text))


def _names_a_figure(rest: str) -> bool:
    """Whether the words after "target" are a measure or a verb, and not some other thing that it describes."""
    following = re.match(r" ?([^\W\d]*)", rest[:40])
    word = next(words_of(following[1]), "") if following else ""
    return not word or is_filler(word) or bool(terms_of(word) & CONCEPTS - GROUPS["counted"])


def _is_reported(figure: Figure, text: str) -> bool:
    numeral = figure.numeral
    before = text[max(0, numeral.start - 12) : numeral.start].lower()
    is_period = numeral.dimension in ("time", "") and re.search(vocabulary.PERIOD, before)
    return not is_period and not (numeral.is_bare and abs(numeral.value) <= _SMALL) and not _is_id(figure, text)


def _is_id(figure: Figure, text: str) -> bool:
    """What only its place shows to be a name: "Widget 4.6", "answers 404", a long run of digits."""
    before = text[max(0, figure.numeral.start - 30) : figure.numeral.start]
    if figure.series or figure.numeral.dimension:
        return False
    if re.fullmatch(r"\d\d?\.\d\d?", figure.written) and (name := re.search(r"[a-z,(] ?([A-Z][a-z]+) $", before)):
        return not terms_of(name[1]) & CONCEPTS
    is_status = re.fullmatch(r"[1-5]\d\d", figure.written) and re.search(vocabulary.STATUS, before)
    is_counted = re.match(r" [a-z]+s\b", text[figure.numeral.end : figure.numeral.end + 20])
    return bool((is_status or re.fullmatch(r"\d{10,}", figure.written) or before.endswith(" :")) and not is_counted)


def is_about_the_change(claim: Figure, facts: Facts) -> bool:
    """A value that the change writes, or a count of its tests or files, needs no source: other kinds judge it."""
    if not facts.pair or facts.pair.base == facts.pair.tree:
        return False
    if claim.numeral.is_bare and claim.terms & vocabulary.OF_THE_CHANGE:
        return True
    from truth_git.evidence.literals import amounts_in

    unit = claim.numeral.unit if claim.numeral.dimension in ("time", "size") else None
    lines = (line for file in facts.change.code_files for line in (*file.added, *file.removed))
    return any(
        amount.equals(claim.numeral.value, unit) for line in islice(lines, 6000) for amount in amounts_in(line.code)
    )
