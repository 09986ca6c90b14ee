from importlib import import_module

from tests.cases.soundness import CASES_FOLDER
from truth_git import check
from truth_git.cases.case import load_cases
from truth_git.message.reader import read
from truth_git.pipeline import LONGEST_TEXT
from truth_git.rules import RULES
from truth_git.verdict import decision
from truth_git.verdict.tables import weights


def verdicts(repo, text, **options):
    return [(result.rule, result.verdict) for result in check(text, repo.path, record=False, **options).results]


def test_a_merge_is_accused_only_of_what_is_false_from_both_parents(repo):
    repo.commit("Start", {"a.py": "x = 1\n", "b.py": "y = 1\n", "cart.py": "z = 1\n"})
    repo.git("checkout", "-qb", "side")
    repo.commit("Side", {"a.py": "x = 2\n"})
    repo.git("checkout", "-q", "main")
    repo.commit("Main", {"b.py": "y = 2\n"})
    repo.git("merge", "-q", "--no-edit", "side")
    assert verdicts(repo, "Update b.py", commit="HEAD") == [("file-edited", "supported")]
    assert verdicts(repo, "Only changed b.py", commit="HEAD") == [("scope-kept", "supported")]
    assert verdicts(repo, "Update cart.py", commit="HEAD") == [("file-untouched", "contradicted")]


def test_a_missing_blob_is_no_proof_of_absence(repo):
    repo.commit("Start", {"a.py": "x = 1\n", "lib.py": "def helper():\n    pass\n"})
    repo.commit("Next", {"a.py": "x = 2\n"})
    assert verdicts(repo, "Add `fetch_rates()`", commit="HEAD") == [("symbol-absent", "contradicted")]
    blob = repo.git("rev-parse", "HEAD:lib.py")
    repo.write({f".git/objects/{blob[:2]}/{blob[2:]}": None})
    assert verdicts(repo, "Add `fetch_rates()`", commit="HEAD") == [("limit", "refused")]


def test_an_oversized_file_is_no_proof_of_absence(repo):
    repo.commit("Start", {"a.py": "x = 1\n"})
    repo.stage({"big.py": "x = 1\n" * 400_000})
    assert "contradicted" not in dict(verdicts(repo, "Add fetch_rates()")).values()


def test_hints_name_the_command_that_stages_what_is_missing(repo):
    repo.commit("Start", {"a.py": "x = 1\n", "b.py": "y = 1\n"})
    repo.stage({"a.py": "x = 2\n"})
    repo.write({"tests/test x.py": "", "tests/test_x.py": "", "b.py": "def fetch_rates():\n    pass\n"})
    hints = [result.hint for result in check("Add tests/test_x.py and fetch_rates()", repo.path, record=False).results]
    assert hints == [
        "tests/test_x.py is untracked: git add tests/test_x.py",
        "the edit to fetch_rates in b.py is not staged: git add b.py",
    ]


def test_an_overlong_text_is_refused_whole(repo):
    repo.stage({"a.py": "x = 1\n"})
    assert verdicts(repo, "Add b.py. " * (LONGEST_TEXT // 9)) == [("text-too-long", "refused")]


def test_an_unstaged_edit_settles_a_mismatch_whatever_its_weight(repo, monkeypatch):
    repo.commit("Start", {"a.py": "x = 1\n", "b.py": "def total():\n    pass\n"})
    repo.stage({"a.py": "x = 2\n"})
    monkeypatch.setattr(decision, "weights", lambda: weights()._replace(doubt=float("inf"), block=float("inf")))
    text = "Remove `total()` from the cart"
    assert verdicts(repo, text) == []
    repo.write({"b.py": ""})
    (result,) = check(text, repo.path, record=False).results
    assert (result.verdict, result.hint) == ("contradicted", "the edit to total in b.py is not staged: git add b.py")


def test_missing_tests_are_looked_for_in_the_working_tree(repo):
    repo.commit("Start", {"a.py": "x = 1\n"})
    repo.stage({"a.py": "x = 2\n"})
    repo.write({"test_a.py": "def test_x():\n    pass\n"})
    (result,) = check("Add tests", repo.path, record=False).results
    assert (result.verdict, result.hint) == ("contradicted", "test_a.py is untracked: git add test_a.py")


def test_a_document_with_no_change_is_held_only_to_the_tree(repo):
    repo.commit("Start", {"a.py": "def total():\n    pass\n"})
    assert verdicts(repo, "Add `fetch_rates()`. `total` exists.", genre="document") == [("state-holds", "supported")]


def test_words_about_a_run_are_not_held_against_the_change(repo, monkeypatch):
    monkeypatch.setattr(decision, "weights", lambda: weights()._replace(doubt=float("-inf")))
    repo.commit("Start", {"tests/test_a.py": "def test_a():\n    pass\n"})
    for text in ("Tests pass", "- [x] `tests/test_a.py` — passes."):
        assert verdicts(repo, text) == [("receipt-missing", "refused")]
    assert [rule for rule, _ in verdicts(repo, "`tests/test_b.py` passes")] == ["file-absent", "receipt-missing"]


def test_no_claim_is_lost_for_a_rule_that_is_not_loaded():
    texts = {case.text for path in CASES_FOLDER.glob("*.yaml") for case in load_cases(path)}
    messages = [read(text, "commit") for text in texts]
    for entry in RULES:
        rule = import_module(f"truth_git.rules.{entry.name}")
        claiming = [message for message in messages if any(rule.claims(message))]
        assert claiming, entry.name
        assert [message.text for message in claiming if not entry.when(message)] == [], entry.name
