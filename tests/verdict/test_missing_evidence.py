"""Taking evidence away never makes a verdict harsher."""

import pytest

from tests.cases.soundness import CASES_FOLDER
from truth_git import check
from truth_git.cases.case import load_cases
from truth_git.cases.runner import run_cases
from truth_git.evidence import syntax
from truth_git.git import diff

HARSHNESS = {"contradicted": 2, "doubted": 1}
LOSSES = {
    "no grammar": {"truth_git.evidence.syntax.language_of": lambda path: None},
    "too large to parse": {"truth_git.evidence.syntax.LARGEST_FILE": 60},
    "too large to read": {
        "truth_git.git.diff._DIFF_TREE": ("-c", "core.bigFileThreshold=60", *diff._DIFF_TREE[2:]),
        "truth_git.git.blobs.LARGEST_BLOB": 60,
        "truth_git.git.objects.LARGEST_BLOB": 60,
    },
    "no time to search": {"truth_git.evidence.change.SEARCH_SECONDS": 0},
    "no time to compare": {"truth_git.verdict.comparing.RULE_SECONDS": -1},
}


def harshness(cases):
    syntax.parsed.cache_clear()
    syntax.shape.cache_clear()
    reports = (outcome.report for outcome in run_cases(cases))
    levels = [{(each.start, each.end): HARSHNESS.get(each.verdict, 0) for each in one.results} for one in reports]
    syntax.parsed.cache_clear()
    syntax.shape.cache_clear()
    return levels


@pytest.fixture(scope="module")
def judged():
    cases = [case for path in sorted(CASES_FOLDER.glob("*.yaml")) for case in load_cases(path)]
    cases = [case for case in cases if not (case.runs or case.sources or case.logs)][::2]
    return cases, harshness(cases)


@pytest.mark.parametrize("loss", LOSSES)
def test_no_verdict_gets_harsher(judged, loss, monkeypatch):
    cases, whole = judged
    for name, value in LOSSES[loss].items():
        monkeypatch.setattr(name, value)
    partial = harshness(cases)
    harsher = [
        (case.place, case.text[start:end])
        for case, before, after in zip(cases, whole, partial, strict=True)
        for (start, end), level in after.items()
        if level > max((known for span, known in before.items() if span[0] < end and start < span[1]), default=0)
    ]
    assert not harsher
    assert partial != whole


@pytest.mark.parametrize(
    ("path", "padding"), [("a.py", 0), ("a.py", syntax.LARGEST_FILE), ("a.lua", 0), ("a.scala", 0), ("a.dart", 0)]
)
def test_a_product_is_not_held_against_its_value_parsed_or_not(repo, path, padding):
    rest = "# filler\n" * (padding // 8)
    repo.commit("Start", {path: "BUFFER_BYTES = 4 * 1024\n" + rest})
    repo.stage({path: "BUFFER_BYTES = 16 * 1024\n" + rest})
    report = check("Set BUFFER_BYTES to 16384", repo.path, record=False)
    assert not report.having("contradicted") + report.having("doubted")


def test_a_search_that_times_out_proves_no_absence(repo, monkeypatch):
    repo.commit("Start", {"a.py": "x = 1\n", "b.py": "y = 1\n"})
    repo.stage({"a.py": "x = 2\n"})
    assert check("Add `fetch_rates()`", repo.path, record=False).having("contradicted")
    monkeypatch.setattr("truth_git.evidence.change.SEARCH_SECONDS", 1e-6)
    report = check("Add `fetch_rates()`", repo.path, record=False)
    assert [(each.rule, each.verdict) for each in report.results] == [("limit", "refused")]
    assert report.cut_short
