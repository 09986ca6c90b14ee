"""What the first release stored opens whole and verifies, and what it failed to redact goes no further."""

import contextlib
import json
import sqlite3
import zlib

import pytest
from sqlalchemy import create_engine

from tests.ledger.released import dump, released_clone
from tests.privacy.traces import in_files, in_receipts
from tests.sandbox import Sandbox
from truth_git.ledger.store import chain_hash, payload_digest
from truth_git.ledger.team import team_rows


@pytest.fixture
def clone(tmp_path):
    return released_clone(tmp_path / "clone")


def run_rules(clone):
    results = (result for report in clone.reports("log") for result in report["results"])
    return [result["rule"] for result in results if result["kind"] == "runs"]


def test_the_ledger_opens_whole_and_can_be_added_to(clone):
    then = json.loads(dump("verified.json"))
    assert then.items() <= clone.reports("verify")[0].items()
    entries = clone.reports("ledger")
    assert len(entries) == then["entries"] and "oldQuotedSecret" in str(entries)
    assert [report["gate"] for report in clone.reports("log")] == ["unchecked", "checked", "overridden", "checked"]
    assert "Hook:   rejected" in clone.truth("show", "HEAD~2").stdout
    assert clone.reports("stats")[0]["runs"] == {"passed": 1, "failed": 1, "unknown": 0}
    clone.git("update-ref", "-d", "refs/notes/truth")
    assert run_rules(clone) == ["run-failed", "run-agrees"]

    clone.truth("check", "-m", "Tidy app.py")
    assert clone.truth("verify", "--head", then["head"]).returncode == 0
    assert clone.reports("ledger")[1:] == entries


def test_the_signed_notes_count_alone(tmp_path):
    assert run_rules(released_clone(tmp_path / "clone", with_ledger=False)) == ["run-failed", "run-agrees"]


def test_the_team_database_opens_whole(clone):
    with create_engine("sqlite://").connect() as team:
        team.connection.executescript(dump("team.sql"))
        rows = [row for row, _ in team_rows(team, None, "acme/app")]
    assert [row.hash[:12] for row in rows] == [entry["id"] for entry in clone.reports("ledger")]
    for row in rows:
        assert chain_hash(row.prev, row.seq, row.at, row.kind, row.subject, row.digest) == row.hash
        assert row.payload is None or payload_digest(row.salt, row.payload) == row.digest


def test_its_secrets_are_not_pushed_or_reported(clone, tmp_path):
    remote = Sandbox.init(tmp_path / "remote", "--bare")
    clone.git("push", "-q", str(remote.path), "main")
    assert clone.reports("push", str(remote.path))[0]["receipts"] == 2
    assert run_rules(remote) == ["run-failed", "run-agrees"]
    report = clone.truth("report").stdout
    assert "run-failed" in report and "Secret" not in report + in_receipts(remote)


def test_its_receipt_can_be_forgotten(clone):
    [receipt] = clone.reports("ledger", "--kind", "receipt", "--grep", "oldCommandSecret")
    quoting = [line.split()[-1] for line in clone.reports("forget", receipt["id"])[0]["remaining"]]
    for entry in quoting:
        clone.reports("forget", entry)
    assert quoting and "oldCommandSecret" not in in_files(clone.path / ".git/truth") + in_receipts(clone)
    assert clone.truth("verify").returncode == 0


@pytest.mark.parametrize(("command", "file", "table"), [("log", "cache.db", "reports"), ("index", "index.db", "facts")])
def test_its_caches_are_erased_on_first_use(clone, command, file, table):
    with contextlib.closing(sqlite3.connect(clone.path / ".git/truth" / file)) as db, db:
        db.execute(f"CREATE TABLE {table} (edition, key, body)")
        db.execute(f"INSERT INTO {table} VALUES (1, 'oldCachedSecret', ?)", [zlib.compress(b"oldCachedSecret")])
    clone.reports(command)
    assert "oldCachedSecret" not in in_files(clone.path / ".git/truth")
