"""What a newcomer types first."""

import pytest


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("lgo", "did you mean log?"),
        ("xyzzy", "git truth -h lists them"),
        ("check some-text", "see git truth check -h"),
    ],
)
def test_a_slip_gets_one_line_that_says_what_to_do(repo, words, advice):
    done = repo.truth(*words.split())
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert advice in done.stderr


def test_habits_from_git_work(repo):
    repo.commit("Add app.py", {"app.py": ""})
    assert "Usage: git truth check" in repo.truth("help", "check").stdout
    assert "Commands:" in repo.truth("help").stdout
    assert "Add app.py  [1 supported; 1 of 1 statement checked]" in repo.truth("log", "--oneline").stdout
