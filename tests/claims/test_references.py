import pytest

from truth_git import check


@pytest.fixture
def reverted(repo):
    """The ids of a commit and an unrelated one, with the first undone in the index."""
    repo.commit("Start", {"a.py": "x = 1\n", "b.py": "y = 1\n"})
    target = repo.commit("Two", {"a.py": "x = 2\n"})
    other = repo.commit("Other", {"b.py": "y = 2\n"})
    repo.stage({"a.py": "x = 1\n"})
    return target, other


def rules(repo, text):
    return [(result.rule, result.verdict) for result in check(text, repo.path, record=False).results]


def flipped(commit, *places):
    return "".join(
        "e" if at in places and digit != "e" else "1" if at in places else digit for at, digit in enumerate(commit)
    )


def test_a_revert_is_held_against_the_commit_that_it_names(repo, reverted):
    target, other = reverted
    assert rules(repo, f"Undo\n\nThis reverts commit {target}.") == [("revert-undoes", "supported")]
    assert rules(repo, f"Revert it\n\nThis reverts commit {other}.") == [("revert-unrelated", "contradicted")]
    assert rules(repo, f"Undo\n\nThis reverts commit {other}.") == [("revert-unrelated", "doubted")]


def test_a_revert_with_a_conflict_is_not_accused(repo, reverted):
    repo.stage({"a.py": "x = 3\n"})
    assert rules(repo, f"Undo\n\nThis reverts commit {reverted[0]}.") == [("revert-partial", "refused")]


def test_a_revert_inside_a_squash_is_not_accused(repo, reverted):
    text = f"Tidy\n\n* Try it\n\n* Undo it\n\nThis reverts commit {reverted[1]}."
    assert rules(repo, text) == [("revert-partial", "refused")]


def test_an_id_is_accused_only_when_it_is_nearly_a_real_one(repo, reverted):
    target = reverted[0]
    assert rules(repo, f"Follow-up to {target[:14]}") == [("commit-exists", "supported")]
    assert rules(repo, f"Follow-up to {flipped(target, 3, 5)[:14]}") == [("commit-mistyped", "contradicted")]
    assert rules(repo, f"Follow-up to {flipped(target, *range(0, 40, 2))}") == [("commit-unknown", "refused")]
