"""A verdict among the others of its message.

A lead-in can disown a list in endless ways: "Phase 3:", "Differences in v2:". What gives such a list away is that
nothing in it fits the change, while the rest of the message does.
"""

from __future__ import annotations

from truth_git.message.reader import Message
from truth_git.message.tokens import Span
from truth_git.report import Result


def in_company(results: list[Result], message: Message) -> list[Result]:
    borne_out = [result.start for result in results if result.verdict == "supported"]
    lists = {id(clause.siblings): clause.siblings for clause in message.clauses if clause.siblings and clause.lead}
    spans = [(items[0].sentence.start, items[-1].sentence.end) for items in lists.values() if len(items) > 1]
    foreign = [span for span in spans if borne_out and not any(span[0] <= start < span[1] for start in borne_out)]
    return [_doubted(each) if _is_at_odds_within(each, foreign, results) else each for each in results]


def _is_at_odds_within(result: Result, spans: list[Span], results: list[Result]) -> bool:
    """One false item may be a lie. It takes two to show that the list is about something else."""
    against = [each.start for each in results if each.verdict in ("contradicted", "doubted")]
    holding = (span for span in spans if span[0] <= result.start < span[1] and result.verdict == "contradicted")
    return any(sum(first <= start < last for start in against) > 1 for first, last in holding)


def _doubted(result: Result) -> Result:
    return result._replace(verdict="doubted", reason=f"{result.reason}; its list may tell of other work")
