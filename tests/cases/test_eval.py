import json

import pytest
import yaml

from tests.sandbox import Sandbox
from truth_git import TruthError
from truth_git.cases.case import load_cases
from truth_git.cases.catalogue import load_rules
from truth_git.cases.describe import describe_rule
from truth_git.cases.runner import run_cases

TRUE = {"text": "Add new.py", "after": {"new.py": "N = 1\n"}, "expect": "supported"}
FALSE = {
    "text": "Delete old.py",
    "before": {"old.py": "O = 1\n"},
    "after": {"b.py": "B = 1\n"},
    "expect": "contradicted",
}


@pytest.fixture
def evaluate(tmp_path):
    def run(cases, *options):
        (tmp_path / "cases.yaml").write_text(yaml.safe_dump(cases))
        return Sandbox(tmp_path).truth("eval", "cases.yaml", *options)

    return run


def test_only_a_regression_fails_a_comparison(evaluate):
    known_miss = TRUE | {"text": "wip"}
    first = evaluate([TRUE, FALSE, known_miss], "--save", "first.json")
    assert first.returncode == 1
    assert "case 3: expected supported, got nothing" in first.stdout
    assert "supported 0 0 1 0 1" in " ".join(first.stdout.split())
    assert evaluate([known_miss, FALSE, TRUE], "--compare", "first.json").returncode == 0
    worse = evaluate([FALSE | {"expect": "innocent"}], "--compare", "first.json", "--json")
    assert (worse.returncode, json.loads(worse.stdout)["regressed"]) == (1, 1)


def test_commands_run_only_when_asked(evaluate, tmp_path):
    case = TRUE | {"runs": [f"git diff --cached --name-only > '{tmp_path}/ran'"]}
    assert "1 skipped" in evaluate([case]).stdout
    assert not (tmp_path / "ran").exists()
    assert evaluate([case], "--run").returncode == 0
    assert (tmp_path / "ran").read_text() == "new.py\n"


def test_cases_share_nothing_and_keep_their_history(tmp_path):
    history = [{"text": "Begin", "files": {'a "b"/é.py': "E = 1\n", "old.py": "O = 1\n"}}]
    gone = {"text": "Delete old.py", "history": history, "after": {"old.py": None}, "expect": "supported"}
    (tmp_path / "cases.yaml").write_text(yaml.safe_dump([gone, TRUE, TRUE, TRUE | {"rule": "no-such-rule"}]), "utf-16")
    problems = [outcome.problem for outcome in run_cases(load_cases(tmp_path / "cases.yaml"))]
    assert problems == [None, None, None, "expected the rule no-such-rule"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("- text: [", "line 2"),
        ("text: x", "expected a list"),
        ("- {text: x, expect: wrong}", "case 1: expect must be"),
        ("- {text: x, expect: nothing, befor: {}}", "unknown key befor"),
        ("- {text: x, expect: nothing, after: {a: 1}}", "in quotes"),
        ("- {text: x, expect: nothing, sources: {../out: x}}", "not a relative path"),
        ("- {text: x, expect: nothing, after: {.git/config: x}}", "not a relative path"),
    ],
)
def test_bad_file(tmp_path, content, cause):
    (tmp_path / "cases.yaml").write_text(content + "\n")
    with pytest.raises(TruthError, match=cause):
        load_cases(tmp_path / "cases.yaml")


def test_explain(tmp_path):
    rule = next(rule for rule in load_rules().values() if rule.examples)
    assert rule.examples[0].text.split()[0] in describe_rule(rule)
    assert Sandbox(tmp_path).truth("explain", rule.name).stdout == describe_rule(rule) + "\n"
    assert "did you mean" in Sandbox(tmp_path).truth("explain", rule.name + "x").stderr
    assert len(Sandbox(tmp_path).reports("explain")) == len(load_rules())
