"""What must hold of every report on a case, whatever the tables make of it."""

from pathlib import Path

from truth_git.cases.catalogue import load_rules
from truth_git.render.terminal import result_line

CASES_FOLDER = Path(__file__).parents[2] / "fixtures" / "cases"


def flaws_in(outcome):
    """Results that are malformed, or that the catalogue does not explain or gives a milder verdict for."""
    (case, report), rules = outcome, load_rules()
    yield from (f"{case.place}: the catalogue does not explain {name}" for name in outcome.rules if name not in rules)
    for result in report.results:
        if case.text[result.start : result.end] != result.text:
            yield f"{case.place}: the span of {result.rule} is not its text"
        if result.verdict in ("supported", "contradicted") and not result.evidence:
            yield f"{case.place}: {result.rule} cites no evidence"
        if result.verdict == "contradicted" and result.rule in rules and rules[result.rule].verdict != "contradicted":
            yield f"{case.place}: {result.rule} blocks, though the catalogue says that it does not"


def described(outcome):
    found = "".join(f"\n    {result_line(result)} [{result.rule}]" for result in outcome.report.results)
    return f"{outcome.case.place}: {outcome.problem}: {outcome.case.text!r}{found}"


def problems_in(outcomes):
    """Flaws, and the cases that do not come out as they expect."""
    for outcome in outcomes:
        yield from flaws_in(outcome)
        if outcome.problem:
            yield described(outcome)
