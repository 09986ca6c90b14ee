"""What a newcomer types first."""

import pkgutil
import re

import pytest

from truth_git.cli import commands


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("lgo", "did you mean log?"),
        ("xyzzy", "git truth help --all lists them"),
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
    assert "Everyday:" in repo.truth("help").stdout
    assert "Add app.py  [1 supported; 1 of 1 statement checked]" in repo.truth("log", "--oneline").stdout


def test_help_starts_with_the_everyday_commands_and_hides_the_plumbing(repo):
    short, full = (re.findall(r"(?m)^  ([a-z]+)  ", repo.truth(*words).stdout) for words in (["-h"], ["help", "--all"]))
    assert short[:3] == ["log", "install", "run"]
    assert {"hook", "mcp", "index"}.isdisjoint(short)
    assert sorted(full) == sorted(module.name for module in pkgutil.iter_modules(commands.__path__))


def test_a_locale_that_is_not_utf8_changes_no_verdict(repo):
    repo.commit("Start", {"app.py": ""})
    repo.stage({"café.py": "x = 1\n"})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    [report] = repo.reports("check", "-F", "-", stdin="Add café.py", env=ascii_only)
    assert [result["verdict"] for result in report["results"]] == ["supported"]
    repo.truth("install")
    assert "1 supported" in repo.run("git", "commit", "-m", "Add café.py", env=ascii_only).stderr
