"""`log --check` finds a commit's runs, or says that it could not."""

import contextlib
import sqlite3

import pytest

from tests.receipts.project import BROKEN
from truth_git.git.repo import Repo
from truth_git.git.walk import find_commit
from truth_git.history.cache import Cache
from truth_git.history.examiner import Job
from truth_git.ledger.database import writing
from truth_git.ledger.store import add_row
from truth_git.report import Report
from truth_git.settings import Settings


@pytest.fixture
def ledger(project):
    """HEAD says that tests pass, and its run failed. Its report is cached from before there was a ledger."""
    project.commit("All tests pass", BROKEN)
    assert project.truth("log", "--check").returncode == 0
    project.write({"stray.log": ""})
    project.test()
    return project.path / ".git/truth/ledger.db"


def test_a_locked_ledger_does_not_pass(project, ledger):
    with contextlib.closing(sqlite3.connect(ledger, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        done = project.truth("log", "--check", "-n1")
    assert done.returncode == 2 and "locked" in done.stdout
    assert project.truth("log", "--check").returncode == 1


def test_an_altered_receipt_does_not_pass(project, ledger):
    ledger.write_bytes(ledger.read_bytes().replace(b'"outcome":"failed"', b'"outcome":"passed"'))
    done = project.truth("log", "--check")
    assert done.returncode == 2 and "damaged" in done.stdout


def test_thousands_of_newer_receipts_hide_nothing(project, ledger):
    [failed] = project.reports("ledger")
    with writing(str(ledger)) as db:
        for number in range(1, 5200):
            later = {"tree": f"{number:040x}", "head": "f" * 40, "at": failed["payload"]["at"] + number}
            add_row(db, "receipt", later["tree"], failed["payload"] | later)
    assert project.truth("log", "--check").returncode == 1


@pytest.mark.parametrize("cut_short", [False, True])
def test_a_report_that_was_cut_short_is_not_cached(project, cut_short):
    with Repo.discover(project.path) as repo:
        job = Job(find_commit(repo, "HEAD"), ())
        with contextlib.closing(Cache(repo, Settings(), "")) as cache:
            cache.put(job, Report(None, None, cut_short=cut_short), "{}")
        with contextlib.closing(Cache(repo, Settings(), "")) as cache:
            assert cache.get(job) == (None if cut_short else "{}")
