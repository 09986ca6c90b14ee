import contextlib
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from itertools import count, takewhile
from pathlib import Path

import pytest

from tests.history.stories import sign_with_new_key
from tests.ledger.test_store import sql
from truth_git.ledger import append, lookup
from truth_git.ledger.database import ledger_path
from truth_git.ledger.forget import forget
from truth_git.ledger.verify import verify_chain

WRITER = """
import sys
from truth_git.git.repo import Repo
from truth_git.ledger import append
repo = Repo.discover()
print("ready", flush=True)
sys.stdin.read()
for n in range(int(sys.argv[1])):
    print(append(repo, "test", {"padding": "x" * 9000}, subject=""), flush=True)
"""


def writers(repo, count, entries):
    """Processes that start to write at the same moment."""
    command = [sys.executable, "-c", WRITER, str(entries)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    started = [subprocess.Popen(command, cwd=repo.path, **pipes) for _ in range(count)]
    assert [process.stdout.readline() for process in started] == ["ready\n"] * count
    for process in started:
        process.stdin.close()
    return started


def acknowledged(process):
    with process:
        return process.stdout.read().split()


@pytest.fixture
def ids(opened):
    return [append(opened, "test", {"text": f"words {n}"}, subject="") for n in range(1, 6)]


def tamper(opened, *statements):
    for (trigger,) in sql(ledger_path(opened), "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        sql(ledger_path(opened), f"DROP TRIGGER {trigger}")
    for statement in statements:
        sql(ledger_path(opened), statement)


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ([], []),
        (["UPDATE entries SET payload = '{}' WHERE seq = 2"], [(2, "edited")]),
        (["UPDATE entries SET at = '1999' WHERE seq = 5"], [(5, "edited")]),
        (["UPDATE entries SET hash = 'abc' WHERE seq = 3"], [(3, "edited")]),
        (["UPDATE entries SET payload = NULL WHERE seq = 3"], [(3, "no `forget`")]),
        (["DELETE FROM entries WHERE seq = 1"], [(1, "removed")]),
        (["DELETE FROM entries WHERE seq IN (2, 3)"], [(2, "up to 3")]),
        (["DELETE FROM entries WHERE seq = 5"], [(5, "removed")]),
        (
            [f"UPDATE entries SET seq = {new} WHERE seq = {old}" for old, new in ((2, 0), (4, 2), (0, 4))],
            [(2, "belongs at row 4"), (4, "belongs at row 2")],
        ),
    ],
)
def test_each_broken_row_is_named(opened, ids, statements, expected):
    tamper(opened, *statements)
    for _ in ("at once", "after another entry"):
        faults = verify_chain(ledger_path(opened)).faults
        assert [fault.row for fault in faults] == [row for row, _ in expected]
        assert all(words in fault.problem for fault, (_, words) in zip(faults, expected, strict=True))
        append(opened, "test", {}, subject="")


def test_a_row_from_another_branch_of_the_chain_is_found(opened, ids, tmp_path):
    path = ledger_path(opened)
    shutil.copy(path, tmp_path / "copy")
    append(opened, "test", {}, subject="first try")
    [(*row,)] = sql(path, "SELECT * FROM entries WHERE seq = 6")
    shutil.copy(tmp_path / "copy", path)
    append(opened, "test", {}, subject="second try")
    append(opened, "test", {}, subject="")
    tamper(opened, f"REPLACE INTO entries VALUES {tuple(row)}")
    assert [fault.row for fault in verify_chain(path).faults] == [7]


def test_only_a_head_kept_elsewhere_shows_a_careful_truncation(repo, opened, ids):
    head = repo.reports("verify")[0]["head"]
    assert repo.truth("verify", "--head", ids[2]).returncode == 0
    tamper(opened, "DELETE FROM entries WHERE seq = 5", "UPDATE sqlite_sequence SET seq = 4")
    assert verify_chain(ledger_path(opened)).faults == []
    done = repo.truth("verify", "--head", head)
    assert (done.returncode, "cut short" in done.stdout) == (1, True)


def test_a_receipt_that_its_signature_does_not_fit_is_a_fault(repo, opened, tmp_path):
    sign_with_new_key(repo, tmp_path / "key")
    repo.truth("run", "--", "false", "--token", "swordfish")
    [genuine] = lookup(opened, "receipt")
    forged = append(opened, "receipt", genuine.payload | {"status": 0}, subject=genuine.subject)
    [found] = repo.reports("verify")
    assert (found["signed"], found["ok"]) == (2, False)
    assert [forged in fault["problem"] for fault in found["faults"]] == [True]


def test_a_corrupt_file_is_a_fault_and_a_newer_one_is_refused(repo, opened, ids):
    sql(ledger_path(opened), "UPDATE alembic_version SET version_num = '99'")
    assert repo.truth("verify").returncode == 2
    Path(ledger_path(opened)).write_bytes(b"rubbish" * 100)
    assert "corrupt" in verify_chain(ledger_path(opened)).faults[0].problem


def test_forget_erases_the_bytes_and_leaves_the_chain_whole(repo, opened, ids):
    secret = append(opened, "test", {"text": "regrettable " * 2000}, subject="")
    for _ in range(40):
        append(opened, "test", {"text": "filler " * 50}, subject="")
    assert [entry["id"] for entry in repo.reports("ledger", "--grep", "regret")] == [secret]
    assert repo.truth("forget", secret).returncode == 0
    assert forget(opened, "2").id == forget(opened, ids[1]).id == ids[1]
    stored = b"".join(path.read_bytes() for path in Path(opened.truth_dir).iterdir())
    assert b"regrettable" not in stored
    assert b"words 2" not in stored
    assert verify_chain(ledger_path(opened))[:2] == (48, 2)
    assert verify_chain(ledger_path(opened)).faults == []
    assert repo.truth("forget", "0" * 12).returncode == 2


def test_sixteen_writers_create_one_ledger_and_lose_nothing(repo, opened):
    written = [entry for process in writers(repo, 16, 10) for entry in acknowledged(process)]
    assert len(written) == 160
    assert sorted(written) == sorted(entry.id for entry in lookup(opened, "test", limit=999))
    assert verify_chain(ledger_path(opened)).faults == []


def test_a_kill_at_any_moment_leaves_it_whole(repo, opened):
    moments = random.Random(1)
    written = set()
    # On a busy machine it takes longer rounds before anything is written.
    for round_number in takewhile(lambda number: number < 6 or not written, count()):
        started = writers(repo, 2, 100_000)
        time.sleep(moments.random() * 0.02 * round_number)
        for process in started:
            process.kill()
        written.update(*map(acknowledged, started))
        assert verify_chain(ledger_path(opened)).faults == []
    assert written <= {entry.id for entry in lookup(opened, "test", limit=99_999)}


@pytest.mark.parametrize("writes", [3, 10_000])
def test_writers_have_their_turn_while_the_file_is_checked(opened, ids, monkeypatch, writes):
    written, connect = [], sqlite3.connect

    class Busy(sqlite3.Connection):
        """Someone appends between the steps of the copy."""

        def backup(self, target, progress=None, **options):
            def between(*state):
                if len(written) < writes:
                    written.append(append(opened, "test", {}, subject=""))
                progress(*state)

            super().backup(target, progress=progress and between, **options)

        def execute(self, statement, *values):
            rows = super().execute(statement, *values)
            if "integrity_check" in statement:
                assert not super().execute("PRAGMA database_list").fetchone()[2], "the check locks the ledger itself"
            return rows

    monkeypatch.setattr("truth_git.ledger.verify._PAGES", 4)
    monkeypatch.setattr("truth_git.ledger.verify._MOST_RESTARTS", 4)
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **options: connect(*args, **options, factory=Busy))
    found = verify_chain(ledger_path(opened))
    assert (found.faults, found.entries) == ([], len(ids) + len(written))
    assert 3 <= len(written) < 100


def test_an_index_that_disagrees_with_its_table_is_a_fault(opened, ids):
    with contextlib.closing(sqlite3.connect(ledger_path(opened))) as db, db:
        db.execute("PRAGMA writable_schema = ON")
        db.execute("UPDATE sqlite_master SET sql = replace(sql, '(kind)', '(at)') WHERE name = 'entries_by_kind'")
    assert "entries_by_kind" in verify_chain(ledger_path(opened)).faults[0].problem
