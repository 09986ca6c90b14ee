"""Figures in a text, held to source files and to the output of runs.

This module is all that the hook loads, for a measurement that comes with no source file.
"""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.quantities import quantity_at
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.tokens import Token
from truth_git.text.languages import chinese, english

NO_SOURCE = "a measurement with no source: git truth run --figures, or check --source FILE, would settle it"
_MEASURED = frozenset(english.MEASURED.split())
_RATES = frozenset(("qps", "rps"))


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    spans = [span for sentence, tokens in message.passages for span in _measurements(sentence, tokens)]
    found: list[Finding] = []
    if (spans or "\n|" in message.text) and _may_have_figures(facts):
        from truth_git.figures.recorded import judge_by_receipts

        found = list(judge_by_receipts(message, facts, spans))
    yield from found
    for start, end in spans:
        if not any(each.start < end and start < each.end for each in found):
            yield Finding(start, end, "figure-needs-receipt", "refused", NO_SOURCE)


def _measurements(sentence: Sentence, tokens: list[Token]) -> Iterator[tuple[int, int]]:
    words = [token.low or token.text.lower() for token in tokens]
    is_measured = not _MEASURED.isdisjoint(words) or any(cue in sentence.text for cue in chinese.CUES["measurement"])
    for at, token in enumerate(tokens if is_measured and sentence.stance != "planned" else ()):
        following = words[at + 1] if at + 1 < len(words) else ""
        if token.kind == "number" and (following in _RATES or following.endswith("/s")):
            yield token.start, tokens[at + 1].end
        elif token.kind == "number" and (quantity := quantity_at(tokens, at)) and quantity.unit:
            yield quantity.start, quantity.end


def _may_have_figures(facts: Facts) -> bool:
    """Spares the hook the comparing of trees where no run has kept figures."""
    if not (facts.repo and facts.pair):
        return False
    if facts.pair.commit:
        from truth_git.receipts.runs import Runs

        return any(fit.receipt.figures for fit in Runs(facts.repo, facts.pair, facts.settings).fits)
    from truth_git.receipts.store import stored

    return any(receipt.figures for receipt in stored(facts.repo, 60)[0])
