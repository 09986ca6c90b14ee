"""Runs cases.yaml. Choose some with `-k`."""

from pathlib import Path

import pytest
import yaml

from truth_git.audit.run import audit_tree, pinned
from truth_git.audit.staged import audit_change
from truth_git.cases.catalogue import RULES_FOLDER, rules_in
from truth_git.git.pairs import commit_pair
from truth_git.git.scratch import import_histories, scratch_repo

DATA = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text(encoding="utf-8"))
RULES = {rule.name: rule.verdict for rule in rules_in(RULES_FOLDER / "audit.yaml")}


def edited(text, edit):
    if not isinstance(edit, list):
        return edit
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize("case", DATA["cases"], ids=lambda case: case["name"])
def test_case(case, tmp_path):
    files = (
        DATA["projects"].get(case.get("in"), {}) | case.get("files", {}) | {case.get("at", "README.md"): case["page"]}
    )
    change = {path: edited(files.get(path), edit) for path, edit in case.get("change", {}).items()}
    with scratch_repo(str(tmp_path / "repo")) as repo:
        [commits] = import_histories(repo, [[("Start", files), ("Change", change)]])
        with pinned(repo, commits[-1]) as tree:
            report, texts = audit_change(repo, commit_pair(repo, commits[-1])) if change else audit_tree(tree)

    found = [f"{each.verdict} {each.rule} {each.text}" for each in report.results]
    found += [notice.rule for notice in report.notices]
    assert [each for each in found if not each.startswith(tuple(case.get("ignore", ())))] == case["expect"]
    for result in report.results:
        text, place = texts[result.source], result.evidence[-1]
        assert text[result.start : result.end] == result.text
        assert (f"doc:{place.path}", place.line) == (result.source, text.count("\n", 0, result.start) + 1)
        assert len(result.evidence) > 1 or result.verdict == "refused"
        assert RULES[result.rule] == result.verdict or (RULES[result.rule], result.verdict) == (
            "contradicted",
            "doubted",
        )


def test_every_fixed_rule_has_a_case():
    expected = {word for case in DATA["cases"] for line in case["expect"] for word in line.split()[:2]}
    assert {rule for rule in RULES if not rule.startswith("reading-")} <= expected
