"""The figures in receipts as a source: those of this content, and as a baseline those of the content before."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.figures.labels import GROUPS, overlaid
from truth_git.figures.output import UNDER
from truth_git.figures.reading import Figure, figures_of
from truth_git.figures.reported import is_about_the_change, judge_figures
from truth_git.figures.tables import Entry
from truth_git.message.reader import Message
from truth_git.receipts.freshness import fits
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.runs import Runs
from truth_git.report import Evidence

_MOST_RECEIPTS = 10


class Recorded(NamedTuple):
    current: list[Figure]
    baseline: list[Figure]
    #: Why the newest figures do not count, if none do.
    why_stale: str = ""


def recorded_figures(facts: Facts) -> Recorded:
    if not (facts.repo and facts.pair):
        return Recorded([], [])
    runs = [fit for fit in Runs(facts.repo, facts.pair, facts.settings).fits if fit.receipt.figures]
    stale = [fit for fit in runs if not fit.is_fresh]
    earlier = fits(facts.repo, [fit.receipt for fit in stale], facts.pair.base) if stale else []
    current = _figures([fit.receipt for fit in runs if fit.is_fresh])
    baseline = _figures([fit.receipt for fit in earlier if fit.is_fresh], "before")
    return Recorded(current, baseline, stale[0].why_stale if stale and not current else "")


def _figures(receipts: Sequence[Receipt], *stage: str) -> list[Figure]:
    figures = []
    for receipt in receipts[:_MOST_RECEIPTS]:
        for label, value, unit in receipt.figures:
            title, _, own = label.rpartition(UNDER)
            entry = Entry(f"{value} {unit}".strip(), labels=(own or " ",), title=title)
            for figure in figures_of(entry, Evidence(receipt=receipt.id)):
                terms = overlaid(overlaid(figure.context & GROUPS["stage"], figure.terms), frozenset(stage))
                figures.append(figure._replace(terms=terms))
    return figures


def judge_by_receipts(message: Message, facts: Facts, measured: Sequence[tuple[int, int]]) -> Iterator[Finding]:
    """Nobody named these receipts as the text's source, so they cast doubt only on what they could have settled."""
    current, baseline, why_stale = recorded_figures(facts)
    if why_stale:
        reason = f"the last run that kept figures was on other content: {why_stale}"
        yield from (Finding(*span, "figure-receipt-stale", "refused", reason) for span in measured)
        return
    if baseline:
        current = [figure._replace(terms=overlaid(frozenset(["after"]), figure.terms)) for figure in current]
    dimensions = {figure.numeral.dimension for figure in current}
    stage = frozenset(["after"] if baseline else [])
    for claim, finding in judge_figures(message, current + baseline, "the receipts for this content", stage):
        is_measured = any(start < finding.end and finding.start < end for start, end in measured)
        is_measured |= bool(claim.series) and finding.rule != "figure-unsourced"
        can_settle = bool(baseline) if claim.trend or "before" in claim.terms else claim.numeral.dimension in dimensions
        if finding.verdict == "supported" or (can_settle and is_measured and not is_about_the_change(claim, facts)):
            yield finding
