"""The rule catalogue names what the code can emit, and its examples are true of it."""

import ast
import re
from pathlib import Path

import pytest

import truth_git
from tests.cases.soundness import problems_in
from truth_git.cases.catalogue import RULES_FOLDER, load_rules, rules_in
from truth_git.cases.runner import run_cases
from truth_git.verdict import decision
from truth_git.verdict.tables import weights

PACKAGE = Path(truth_git.__file__).parent


def nodes_in(*patterns):
    paths = (path for pattern in patterns for path in PACKAGE.glob(pattern))
    return [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def names_given_to(function, position):
    """The names that the rules and the decision spell out in that argument."""
    calls = (node for node in nodes_in("rules/*.py", "verdict/*.py") if isinstance(node, ast.Call))
    given = (call.args[position] for call in calls if ast.unparse(call.func) == function)
    choices = (each for node in given for each in ((node.body, node.orelse) if isinstance(node, ast.IfExp) else [node]))
    return {each.value for each in choices if isinstance(each, ast.Constant)} - {""}


@pytest.mark.parametrize(("function", "position", "label"), [("holds", 0, "supported"), ("mismatch", 1, "weighed")])
def test_what_the_code_emits_is_in_the_catalogue(function, position, label):
    names = names_given_to(function, position)
    assert names
    assert names - {rule.name for rule in load_rules().values() if rule.label == label} == set()


def test_a_rule_with_no_example_is_named_in_the_code():
    """One that has examples is seen to fire in them."""
    nodes = nodes_in("**/*.py")
    spelled = {node.value for node in nodes if isinstance(node, ast.Constant)}
    templates = [
        "".join(re.escape(part.value) if isinstance(part, ast.Constant) else "[a-z]+" for part in node.values)
        for node in nodes
        if isinstance(node, ast.JoinedStr) and re.fullmatch(r"f.(\w+-\{.*\}|\{.*\}-\w+).", ast.unparse(node))
    ]
    unseen = (rule.name for rule in load_rules().values() if not rule.examples and rule.name not in spelled)
    assert [name for name in unseen if not any(re.fullmatch(each, name) for each in templates)] == []


@pytest.mark.parametrize("path", sorted(RULES_FOLDER.glob("*.yaml")), ids=lambda path: path.stem)
def test_examples_come_out_as_they_say(path):
    """Of a weighed rule, "doubted" promises only a mismatch: the next fit may weigh it otherwise."""
    examples = [(rule, case) for rule in rules_in(path) for case in rule.examples]
    exact = [case for rule, case in examples if (rule.label, case.expect) != ("weighed", "doubted")]
    outcomes = list(run_cases(exact))
    problems = list(problems_in(outcomes))
    for rule in (rule for rule in rules_in(path) if rule.examples and rule.label != "weighed"):
        if not any(rule.name in each.rules for each in outcomes if each.case.place in places_of(rule)):
            problems.append(f"{rule.name} fires in none of its examples")
    assert not problems, "\n" + "\n".join(problems)


def places_of(rule):
    return {case.place for case in rule.examples}


def test_each_weighed_rule_finds_its_mismatch(monkeypatch):
    monkeypatch.setattr(decision, "weights", lambda: weights()._replace(doubt=float("-inf")))
    weighed = [rule for rule in load_rules().values() if rule.label == "weighed"]
    lies = [case for rule in weighed for case in rule.examples if case.expect in ("contradicted", "doubted")]
    fired = {(each.case.place, name) for each in run_cases(lies) for name in each.rules}
    assert [rule.name for rule in weighed if not any((place, rule.name) in fired for place in places_of(rule))] == []
