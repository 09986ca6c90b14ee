import re
from pathlib import Path

import truth_git
from truth_git.verdict.signs import AGAINST_A_FAULT, FOR_A_FAULT, SIGNS
from truth_git.verdict.tables import weights


def test_each_weight_keeps_the_direction_of_its_sign():
    signs = {term: term.rpartition(": ")[2] for term in weights().terms if ": " in term}
    assert set(signs.values()) <= {*SIGNS, "wording", "reliability", "pointedness"}
    assert [term for term, sign in signs.items() if (weights().terms[term] < 0) != (sign in AGAINST_A_FAULT)] == []


def test_each_sign_is_given_by_something():
    package = Path(truth_git.__file__).parent
    source = "".join(path.read_text() for path in (*package.glob("rules/*.py"), *package.glob("verdict/[cd]*.py")))
    assert FOR_A_FAULT.keys().isdisjoint(AGAINST_A_FAULT)
    assert [sign for sign in SIGNS if not re.search(rf'\b{sign}(?:=|"[:}}])', source)] == []


def test_a_verdict_says_why_and_explain_shows_what_was_let_pass(repo):
    repo.commit("Start", {"a.py": "def total():\n    return 1\n"})
    repo.commit(
        "Add `fetch_rates()`\n\nUpstream's `RateError` was the model.", {"a.py": "def total():\n    return 2\n"}
    )
    [report] = repo.reports("log", "-n1")
    assert [(each["verdict"], "outright" in each["why"]) for each in report["results"]] == [("contradicted", True)]
    shown = repo.truth("explain", "--commit", "HEAD").stdout
    assert "contradicted: fetch_rates is in neither tree" in shown
    assert "let pass: RateError is in neither tree" in shown
    assert "block from" in shown
