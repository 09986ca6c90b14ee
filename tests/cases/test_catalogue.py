"""Runs every example in the rule catalogue, and every case in fixtures/cases. Choose some with `-k NAME`."""

from pathlib import Path

import pytest

from truth_git.cases.case import load_cases
from truth_git.cases.catalogue import RULES_FOLDER, load_rules, rules_in
from truth_git.cases.runner import run_cases
from truth_git.render.terminal import result_line

CASES_FOLDER = Path(__file__).parents[2] / "fixtures" / "cases"


def problems_in(outcomes):
    """Failed cases, and results that the catalogue does not explain or gives another verdict for."""
    rules = load_rules()
    for outcome in outcomes:
        case, report = outcome
        if outcome.problem:
            found = "".join(f"\n    {result_line(result)} [{result.rule}]" for result in report.results)
            yield f"{case.place}: {outcome.problem}: {case.text!r}{found}"
        fired = [(result.rule, result.verdict) for result in report.results]
        for name, _ in fired + [(notice.rule, "notice") for notice in report.notices]:
            if name not in rules:
                yield f"{case.place}: the catalogue does not explain {name}"
        for result in report.results:
            if case.text[result.start : result.end] != result.text:
                yield f"{case.place}: the span of {result.rule} is not its text"
            if result.verdict in ("supported", "contradicted") and not result.evidence:
                yield f"{case.place}: {result.rule} cites no evidence"
            if (
                result.verdict == "contradicted"
                and result.rule in rules
                and rules[result.rule].verdict != "contradicted"
            ):
                yield f"{case.place}: {result.rule} blocks, though the catalogue says that it does not"


@pytest.mark.parametrize("path", sorted(RULES_FOLDER.glob("*.yaml")), ids=lambda path: path.stem)
def test_examples_of_rules(path):
    rules = rules_in(path)
    outcomes = list(run_cases([example for rule in rules for example in rule.examples]))
    problems = list(problems_in(outcomes))
    rest = iter(outcomes)
    for rule in rules:
        fired = [name for _ in rule.examples for name in next(rest).rules]
        if rule.examples and rule.name not in fired:
            problems.append(f"{rule.name} fires in none of its examples")
    assert not problems, "\n" + "\n".join(problems)


@pytest.mark.parametrize("path", sorted(CASES_FOLDER.glob("*.yaml")), ids=lambda path: path.stem)
def test_cases(path):
    problems = list(problems_in(run_cases(load_cases(path))))
    assert not problems, "\n" + "\n".join(problems)
