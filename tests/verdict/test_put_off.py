"""A search of the tree is put off where no outcome of it could bring a doubt."""

from tests.cases.soundness import CASES_FOLDER
from truth_git.cases.case import load_cases
from truth_git.cases.runner import run_cases
from truth_git.verdict import findings


def test_no_report_differs_for_it(monkeypatch):
    cases = [case for path in sorted(CASES_FOLDER.glob("*.yaml")) for case in load_cases(path)]
    cases = [case for case in cases if "`" in case.text and not (case.runs or case.sources or case.logs)]
    hangs_on_a_proof, spared = findings._hangs_on_a_proof, []

    def always(comparison, *given):
        if any(each.foreseen for each in comparison.compared):
            spared.append(not hangs_on_a_proof(comparison, *given))
        return True

    put_off = [outcome.report.results for outcome in run_cases(cases)]
    monkeypatch.setattr(findings, "_hangs_on_a_proof", always)
    assert put_off == [outcome.report.results for outcome in run_cases(cases)]
    assert set(spared) == {True, False}
