"""Opening the ledger with plain sqlite3, because SQLAlchemy would cost the hook more than all its other work."""

from __future__ import annotations

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from typing import TYPE_CHECKING

from truth_git.errors import TruthError

if TYPE_CHECKING:
    from truth_git.git.repo import Repo

#: The number of the newest migration.
FORMAT = 1
#: Seconds to wait for a lock whose holder writes nothing.
LOCK_SECONDS = 2.0

# What the migrations build. A test holds the two equal.
_FRESH = (
    "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL,"
    " CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num))",
    f"INSERT INTO alembic_version VALUES ('{FORMAT}')",
    "CREATE TABLE entries (seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, at TEXT NOT NULL, kind TEXT NOT NULL,"
    " subject TEXT NOT NULL, payload TEXT, salt TEXT, digest TEXT NOT NULL, prev TEXT NOT NULL, hash TEXT NOT NULL,"
    " UNIQUE (prev), UNIQUE (hash))",
    "CREATE INDEX entries_by_kind ON entries (kind)",
    "CREATE INDEX entries_by_subject ON entries (kind, subject)",
    "CREATE TRIGGER entries_stay BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END",
    "CREATE TRIGGER entries_are_fixed BEFORE UPDATE OF seq, at, kind, subject, digest, prev, hash ON entries"
    " BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END",
    "CREATE TRIGGER payloads_are_only_erased BEFORE UPDATE OF payload, salt ON entries"
    " WHEN NEW.payload IS NOT NULL OR NEW.salt IS NOT NULL"
    " BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END",
)


class LedgerError(TruthError):
    """The ledger is locked, read-only, corrupt or from a newer version. It is left as it is."""


class CorruptLedger(LedgerError):
    pass


def ledger_path(repo: Repo) -> str:
    return os.path.join(repo.truth_dir, "ledger.db")


@contextlib.contextmanager
def explained(path: str) -> Iterator[None]:
    """Turn whatever SQLite or the disk raises into one line."""
    try:
        yield
    except OSError as error:
        raise LedgerError(f"the ledger {path} cannot be written: {error.strerror}") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            state = "is locked by another process"
        elif code.startswith("SQLITE_READONLY"):
            state = "is read-only"
        elif code.startswith(("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_FULL", "SQLITE_PERM")):
            state = f"cannot be opened or written: {error}"
        else:
            advice = "move it aside to start a new one"
            raise CorruptLedger(f"the ledger {path} is corrupt ({error}); {advice}") from error
        raise LedgerError(f"the ledger {path} {state}") from error


@contextlib.contextmanager
def reading(path: str) -> Iterator[sqlite3.Connection | None]:
    """None where nothing has been recorded yet. Reading creates nothing."""
    if not os.path.exists(path):
        yield None
        return
    with explained(path), contextlib.closing(connect(path)) as db:
        yield db if _is_ready(db, path) else None


@contextlib.contextmanager
def writing(path: str) -> Iterator[sqlite3.Connection]:
    """One transaction that holds the write lock from its start, so that two writers cannot fork the chain."""
    with explained(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with contextlib.closing(connect(path)) as db:
            ready = _is_ready(db, path)
            _in_turn(db, path, "BEGIN IMMEDIATE")
            # Another writer may have come first.
            if not ready and not _has_tables(db, path):
                for statement in _FRESH:
                    db.execute(statement)
            yield db
            db.execute("COMMIT")


def connect(path: str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)


def _in_turn(db: sqlite3.Connection, path: str, statement: str) -> sqlite3.Cursor:
    """Wait for as long as other writers make progress, since SQLite keeps no queue."""
    while True:
        written = os.stat(path).st_mtime_ns
        try:
            return db.execute(statement)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or os.stat(path).st_mtime_ns == written:
                raise


def _has_tables(db: sqlite3.Connection, path: str) -> bool:
    return bool(_in_turn(db, path, "SELECT name FROM sqlite_master").fetchall())


def _is_ready(db: sqlite3.Connection, path: str) -> bool:
    """False for an empty file. An older ledger is migrated, and a newer one refused."""
    if not _has_tables(db, path):
        return False
    rows = _in_turn(db, path, "SELECT version_num FROM alembic_version").fetchall()
    version = str(rows[0][0]) if rows else "0"
    if not version.isdecimal() or int(version) > FORMAT:
        raise LedgerError(
            f"the ledger {path} is from a newer version (format {version}; this one knows {FORMAT}): upgrade truth-git"
        )
    if int(version) < FORMAT:
        from truth_git.ledger.upgrade import migrate_ledger

        migrate_ledger(lambda: connect(path))
    return True
