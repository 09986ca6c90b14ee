import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from truth_git import TruthError
from truth_git.ledger import append, database, lookup, schema
from truth_git.ledger.database import connect, ledger_path
from truth_git.ledger.engine import ledger_engine
from truth_git.ledger.upgrade import migrate_ledger


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_entries_come_back_newest_first(opened):
    ids = [append(opened, "receipt", {"n": n, "text": "é\udc80"}, subject=f"tree{n % 2}") for n in range(4)]
    append(opened, "other", {}, subject="tree0")
    assert [entry.id for entry in lookup(opened, "receipt")] == ids[::-1]
    assert [entry.payload["n"] for entry in lookup(opened, "receipt", subject="tree0")] == [2, 0]
    assert [entry.payload for entry in lookup(opened, "receipt", limit=1)] == [{"n": 3, "text": "é\udc80"}]


def test_looking_creates_nothing(opened):
    assert lookup(opened, "receipt") == []
    assert not Path(opened.truth_dir).exists()


def test_a_fresh_ledger_is_what_the_migrations_build_and_the_schema_says(opened, tmp_path):
    def shape(path):
        objects = sql(path, "SELECT name, coalesce(sql, '') FROM sqlite_master")
        return {name: "".join(text.split()) for name, text in objects}, sql(path, "SELECT * FROM alembic_version")

    append(opened, "receipt", {}, subject="")
    migrate_ledger(lambda: connect(str(tmp_path / "migrated.db")))
    assert shape(ledger_path(opened)) == shape(tmp_path / "migrated.db")
    with ledger_engine(ledger_path(opened)).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.local) == []


def test_an_older_ledger_is_migrated(opened):
    Path(opened.truth_dir).mkdir()
    sql(ledger_path(opened), "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
    entry_id = append(opened, "receipt", {}, subject="")
    assert [entry.id for entry in lookup(opened, "receipt")] == [entry_id]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '2'"), "newer version"),
        (lambda path: path.write_bytes(b"not a database" * 100), "corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "corrupt"),
    ],
)
def test_a_ledger_that_cannot_be_used_is_named_and_left_alone(opened, spoil, cause):
    append(opened, "receipt", {}, subject="")
    path = Path(ledger_path(opened))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(TruthError, match=cause):
        append(opened, "receipt", {}, subject="")
    with pytest.raises(TruthError, match=cause):
        lookup(opened, "receipt")
    assert path.read_bytes() == before


def test_a_read_only_ledger_can_still_be_read(opened, monkeypatch):
    append(opened, "receipt", {}, subject="")
    # File modes do not stop root, so the file is opened as they would have it opened.
    monkeypatch.setattr(database, "connect", lambda path: sqlite3.connect(f"file:{path}?mode=ro", uri=True))
    with pytest.raises(TruthError, match="read-only"):
        append(opened, "receipt", {}, subject="")
    assert len(lookup(opened, "receipt")) == 1


def test_a_held_lock_is_not_waited_for_forever(opened, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    append(opened, "receipt", {}, subject="")
    with closing(sqlite3.connect(ledger_path(opened), isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(TruthError, match="locked"):
            append(opened, "receipt", {}, subject="")
        assert len(lookup(opened, "receipt")) == 1


@pytest.mark.parametrize(
    "statement", ["DELETE FROM entries", "UPDATE entries SET kind = 'x'", "UPDATE entries SET payload = '{}'"]
)
def test_rows_cannot_be_changed_by_accident(opened, statement):
    append(opened, "receipt", {"exit": 1}, subject="")
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(ledger_path(opened), statement)


def test_an_edited_payload_is_not_handed_out(opened):
    append(opened, "receipt", {"exit": 1}, subject="")
    sql(ledger_path(opened), "DROP TRIGGER payloads_are_only_erased")
    sql(ledger_path(opened), """UPDATE entries SET payload = '{"exit":0}'""")
    assert lookup(opened, "receipt") == []
