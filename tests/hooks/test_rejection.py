"""What the hook says, and what it does when something else is wrong."""

import re
import sqlite3
import sys

import pytest

from tests.hooks.commits import LIE, passes, rejects


@pytest.fixture
def each_git():
    """One git is enough here."""


@pytest.fixture
def staged(gated):
    gated.stage({"sub/new.py": "N = 1\n"})
    return gated


def test_printed_command_resumes_the_same_commit(staged):
    staged.write({"spare.py": None})
    said = rejects(staged, "commit", "--amend", "-qam", f"Tidy\n\n#12 stays. \n\n{LIE}", cwd="sub")
    assert f"| {LIE}\n    | " in said
    assert "^^^" in said
    assert "--no-verify" not in said
    rejects(staged, "commit", "-m", LIE)
    staged.git("rm", "-q", "first.py")
    command = re.search(r"^  (git commit .*)", said, re.MULTILINE)[1]
    assert staged.run("sh", "-c", command, cwd="sub").returncode == 0
    assert staged.git("log", "--format=%B") == f"Tidy\n\n#12 stays.\n\n{LIE}\n\nStart"
    assert staged.git("status", "--porcelain") == ""


def test_message_is_printed_if_it_cannot_be_saved(staged):
    staged.write({".git/truth-messages": "in the way"})
    assert (
        "a long story" in rejects(staged, "commit", "-m", LIE, "-m", "a long story").partition("could not be saved")[2]
    )


def test_success_is_silent_or_one_line(staged):
    assert passes(staged, "commit", "-m", "Add sub/new.py") == "git truth: 1 supported; 1 of 1 statement checked\n"
    assert passes(staged, "commit", "--amend", "-m", "wip") == ""


def test_escape_sequences_stay_text(staged):
    assert "\x1b" not in rejects(staged, "commit", "-m", f"{LIE}. \x1b[2J", "--author", "A\x1b[2J <a@example.test>")


def test_override_and_bypass_show_in_the_log(staged):
    assert "overridden: it is gone" in passes(staged, "commit", "-m", LIE, "--trailer", "Truth-Override: it is gone")
    staged.stage({"more.py": "M = 1\n"})
    rejects(staged, "commit", "-m", LIE, "-m", "Truth-Override:")
    staged.git("commit", "--no-verify", "-m", LIE, "-m", "Truth-Override:")
    assert [report["gate"] for report in staged.reports("log", "-n3")] == ["bypassed", "overridden", "unchecked"]


def test_a_change_cannot_loosen_its_own_gate(staged):
    staged.stage({"truth.toml": 'mode = "observe"\n'})
    rejects(staged, "commit", "-m", LIE)
    passes(staged, "commit", "-m", "Only watch")
    assert "would be rejected" in passes(staged, "commit", "--allow-empty", "-m", LIE)
    rejects(staged, "-c", "truth.mode=block", "commit", "--allow-empty", "-m", LIE)


def test_require_receipts(staged):
    rejects(staged, "-c", "truth.require-receipts", "commit", "-m", "Tidy\n\nAll tests pass.")
    passes(staged, "commit", "-m", "Tidy\n\nAll tests pass.")


def test_bad_team_file_is_named_and_locks_nobody_out(staged):
    staged.stage({"truth.toml": 'mode = "blok"\n'})
    assert "mode must be block or observe" in passes(staged, "commit", "-m", "Configure")
    done = staged.run("git", "commit", "--allow-empty", "-m", LIE)
    assert done.returncode == 0
    assert "nothing was checked: truth.toml: mode must be" in done.stderr


@pytest.mark.parametrize("fault", ["raise ImportError('broken')", "import os; os.abort()"])
def test_hook_that_cannot_start_lets_the_commit_through(staged, tmp_path, fault):
    (tmp_path / "broken" / "truth_git").mkdir(parents=True)
    (tmp_path / "broken" / "truth_git" / "__init__.py").write_text(fault)
    done = staged.run("git", "commit", "-m", LIE, env={"PYTHONPATH": str(tmp_path / "broken")})
    assert done.returncode == 0
    assert "nothing was checked" in done.stderr


def test_project_files_are_never_imported(staged):
    staged.write({"truth_git/__init__.py": "raise SystemExit(0)", "json.py": "raise SystemExit(0)"})
    rejects(staged, "commit", "-m", LIE)


def test_corrupt_ledger_changes_no_verdict_and_stays(staged):
    staged.write({".git/truth/ledger.db": "not a database " * 100})
    assert "not recorded" in rejects(staged, "commit", "-m", LIE)
    assert staged.run("git", "commit", "-m", "Add sub/new.py").returncode == 0
    assert (staged.path / ".git/truth/ledger.db").read_text() == "not a database " * 100


def test_locked_ledger_changes_no_verdict(staged):
    rejects(staged, "commit", "-m", LIE)
    holder = sqlite3.connect(staged.path / ".git/truth/ledger.db")
    holder.execute("BEGIN EXCLUSIVE")
    assert "locked" in rejects(staged, "commit", "-m", LIE)
    holder.close()


@pytest.mark.parametrize("message", ["wip", "Add sub/new.py and set N to 1\n\nAll tests pass."])
def test_hook_imports_nothing_heavy(staged, message):
    staged.write({".git/COMMIT_EDITMSG": message})
    command = [sys.executable, "-X", "importtime", "-m", "truth_git", "hook", "commit-msg"]
    done = staged.run(*command, env={"GIT_INDEX_FILE": ".git/index"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "truth_git.ledger.checks" in imported
    assert imported.isdisjoint("click pygit2 sqlalchemy dataclasses yaml logging psutil tomllib hashlib".split())
    assert ("truth_git.verdict" in imported) == (message != "wip")


def test_forget_removes_the_saved_message_from_any_worktree(staged, tmp_path):
    staged.git("worktree", "add", "-q", str(tmp_path / "linked"))
    rejects(staged, "commit", "-m", LIE, "-m", "harmless")
    rejects(staged, "commit", "--allow-empty", "-m", LIE, "-m", "regrettable", cwd=tmp_path / "linked")
    [saved] = staged.path.glob(".git/worktrees/*/truth-messages/*")
    saved.write_text("regrettable, and edited since")
    [entry] = staged.reports("ledger", "--grep", "regrettable")
    assert staged.truth("forget", entry["id"]).returncode == 0
    assert not saved.exists()
    assert ["harmless" in path.read_text() for path in staged.path.glob(".git/truth-messages/*")] == [True]


def test_past_a_limit_the_hook_says_which(repo, gate):
    gate(repo).stage({"new.py": "N = 1\n"})
    done = repo.run("git", "commit", "-F", "-", stdin="Add new.py\n\n" + "And so on.\n" * 40_000)
    assert (done.returncode, "not checked: the text is longer than 400,000" in done.stderr) == (0, True)
