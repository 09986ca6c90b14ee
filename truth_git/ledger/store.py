"""Appending to the ledger and looking entries up. Every writer comes through here."""

import json
import os
import sqlite3
import time
from typing import TYPE_CHECKING, Any, NamedTuple

from truth_git.ledger.database import ledger_path, reading, writing
from truth_git.ledger.hashing import sha256_hex
from truth_git.ledger.known import remember
from truth_git.redaction import Redactor

if TYPE_CHECKING:
    from truth_git.git.repo import Repo

#: What the first row gives as the hash of the row before it.
GENESIS = "0" * 64
ID_LENGTH = 12


class Entry(NamedTuple):
    #: The first digits of the row's hash.
    id: str
    #: UTC, as in 2025-01-31T09:30:00Z.
    at: str
    kind: str
    subject: str
    payload: dict[str, Any]


def append(repo: "Repo", kind: str, payload: dict[str, Any], *, subject: str) -> str:
    """Redact `payload`, record it and return its id. `subject` can never be erased, so make it an id and not a text."""
    path = ledger_path(repo)
    payload = storable(payload, Redactor(repo))
    with writing(path) as db:
        entry_id = add_row(db, kind, subject, payload)
    remember(path)
    return entry_id


def storable(payload: dict[str, Any], redactor: Redactor) -> dict[str, Any]:
    """Without secrets, and without the code that its evidence quotes. A second pass changes nothing."""
    # First, since a quoted line can show that a word of the message is a secret.
    payload = redactor.clean(payload)
    report = payload.get("report")
    # Most checks find nothing, and should cost the hook nothing here.
    if not report or report["results"] or report["notices"]:
        from truth_git.disclosure import without_code

        payload = without_code(payload, payload.get("text", ""))
    return payload


def lookup(repo: "Repo", kind: str, *, subject: str | None = None, limit: int = 100) -> list[Entry]:
    """The newest entries of one kind, newest first, without those that were erased or tampered with."""
    with reading(ledger_path(repo)) as db:
        return select(db, kind, subject, limit) if db else []


def select(db: sqlite3.Connection, kind: str, subject: str | None, limit: int) -> list[Entry]:
    where, values = ("kind = ?", [kind]) if subject is None else ("kind = ? AND subject = ?", [kind, subject])
    rows = db.execute(
        "SELECT hash, at, subject, payload, salt, digest FROM entries"
        f" WHERE {where} AND payload IS NOT NULL ORDER BY seq DESC LIMIT ?",
        [*values, limit],
    )
    return [
        Entry(row_hash[:ID_LENGTH], at, kind, about, json.loads(payload))
        for row_hash, at, about, payload, salt, digest in rows.fetchall()
        if payload_digest(salt, payload) == digest
    ]


def add_row(db: sqlite3.Connection, kind: str, subject: str, payload: dict[str, Any]) -> str:
    """Chain one row onto the last, inside the caller's transaction."""
    # A stray byte of a path or message becomes a JSON escape, and all other text stays readable.
    text = json.dumps(payload, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace").decode()
    last, prev = db.execute("SELECT seq, hash FROM entries ORDER BY seq DESC LIMIT 1").fetchone() or (0, GENESIS)
    seq = max(last, rows_ever_written(db)) + 1
    at = timestamp(time.time())
    # The salt is erased with the payload, so that the digest cannot confirm a guess at it.
    salt = os.urandom(16).hex()
    digest = payload_digest(salt, text)
    row_hash = chain_hash(prev, seq, at, kind, subject, digest)
    row = (seq, at, kind, subject, text, salt, digest, prev, row_hash)
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    return row_hash[:ID_LENGTH]


def rows_ever_written(db: sqlite3.Connection) -> int:
    """SQLite's own count, which still tells of rows that were removed from the end."""
    (count,) = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'entries'").fetchone() or (0,)
    return int(count)


def timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def payload_digest(salt: str, payload: str) -> str:
    return sha256_hex(f"{salt}\n{payload}".encode())


def chain_hash(prev: str, seq: int, at: str, kind: str, subject: str, digest: str) -> str:
    return sha256_hex(f"{prev}\n{seq}\n{at}\n{kind}\n{subject}\n{digest}".encode())
