"""The optional model. It may reword a sentence for the rules, or raise a notice. It never decides a verdict."""

from __future__ import annotations

from truth_git.errors import TruthError
from truth_git.evidence.facts import Facts
from truth_git.pipeline import LONGEST_TEXT
from truth_git.report import Notice, Report


def with_model(
    report: Report, text: str, facts: Facts, *, source: str = "message", visible: str | None = None
) -> Report:
    """The report, with what the model adds to it if one is set. The rules' own results always stand."""
    if not facts.settings.model_url or len(text) > LONGEST_TEXT:
        return report
    from truth_git.model.meaning import notices_on_meaning
    from truth_git.model.rewording import reworded_results

    try:
        if facts.pair and facts.genre != "document":
            results = [*report.results, *reworded_results(report, text, visible or text, facts, source)]
            report = report._replace(results=tuple(sorted(results, key=lambda result: (result.start, result.end))))
        if facts.outside.sources:
            report = report._replace(notices=(*report.notices, *notices_on_meaning(text, facts)))
    except TruthError as error:
        report = report._replace(notices=(*report.notices, Notice("model-unavailable", str(error))))
    return report
