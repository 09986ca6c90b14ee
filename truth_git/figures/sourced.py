"""Where each figure of a text comes from, given source files."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from truth_git.claims.finding import Finding
from truth_git.errors import TruthError
from truth_git.evidence.facts import Facts
from truth_git.figures.reading import Figure, figures_of
from truth_git.figures.recorded import recorded_figures
from truth_git.figures.reported import is_about_the_change, judge_figures
from truth_git.figures.sources import source_entries
from truth_git.message.reader import Message
from truth_git.report import Evidence

_MOST_SOURCED = 20_000


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    sources = [figure for path in facts.outside.sources for figure in _figures_in(path)]
    sources += recorded_figures(facts).current
    for claim, finding in judge_figures(message, sources, ", ".join(facts.outside.sources)):
        if finding.verdict == "supported" or not is_about_the_change(claim, facts):
            yield finding


def _figures_in(path: str) -> list[Figure]:
    found = (figure for entry in source_entries(path) for figure in figures_of(entry, Evidence(path)))
    figures = list(islice(found, _MOST_SOURCED + 1))
    if len(figures) > _MOST_SOURCED:
        raise TruthError(f"{path} holds more than {_MOST_SOURCED:,} figures: give a summary of it")
    return figures
