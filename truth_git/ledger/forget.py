"""Erasing one entry's text. The chain covers only its digest, so it stays whole."""

from __future__ import annotations

import os
import re
import sqlite3
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.ledger.checks import CHECK, author_of
from truth_git.ledger.database import ledger_path, reading, writing
from truth_git.ledger.drafts import remove_drafts
from truth_git.ledger.past import FORGET
from truth_git.ledger.store import ID_LENGTH, add_row, lookup


class Forgotten(NamedTuple):
    id: str
    #: Other entries that hold the same text.
    others: list[str]


def forget(repo: Repo, name: str) -> Forgotten:
    """Erase the entry with this id or row number, and the message saved with it."""
    path = ledger_path(repo)
    if not os.path.exists(path):
        raise TruthError(f"no entry {name}: nothing has been recorded here")
    with writing(path) as db:
        row_hash = _find(db, name.lower())
        query = f"SELECT {_field('words')}, {_field('at')}, {_field('took')} FROM entries WHERE hash = ?"
        [(words, at, took)] = db.execute(query, [row_hash]).fetchall()
        # First, since nothing leads to the saved message once the entry is erased.
        if re.fullmatch("[0-9a-f]{32}", str(words)):
            remove_drafts(repo, words)
        db.execute("PRAGMA secure_delete = ON")
        erase = "UPDATE entries SET payload = NULL, salt = NULL WHERE hash = ? AND payload IS NOT NULL"
        if db.execute(erase, [row_hash]).rowcount:
            add_row(db, FORGET, row_hash, {"author": author_of(repo)} | ({"run": [at, took]} if at else {}))
        others = _repeating(db, row_hash[:ID_LENGTH], words)
    # Pages that were split when the file grew may still hold a copy of the text.
    with reading(path) as again:
        assert again
        again.execute("VACUUM")
    return Forgotten(row_hash[:ID_LENGTH], others)


def forgotten_runs(repo: Repo) -> set[tuple[int, ...]]:
    """When each ended and how long it took, by which its copies in notes are known."""
    return {tuple(entry.payload["run"]) for entry in lookup(repo, FORGET, limit=-1) if "run" in entry.payload}


def _field(name: str) -> str:
    """A damaged entry must be erasable too."""
    return f"CASE WHEN json_valid(payload) THEN json_extract(payload, '$.{name}') END"


def _repeating(db: sqlite3.Connection, entry_id: str, words: str | None) -> list[str]:
    """Other checks of the same text, and those in which an earlier version quoted the receipt."""
    query = f"SELECT hash FROM entries WHERE kind = ? AND ({_field('words')} = ? OR instr(payload, ?)) ORDER BY seq"
    rows = db.execute(query, [CHECK, words, f'","receipt":"{entry_id}"'])
    return [row_hash[:ID_LENGTH] for (row_hash,) in rows]


def _find(db: sqlite3.Connection, name: str) -> str:
    if re.fullmatch("[0-9]{1,7}", name):
        rows = db.execute("SELECT hash FROM entries WHERE seq = ?", [int(name)]).fetchall()
    elif re.fullmatch("[0-9a-f]{8,64}", name):
        rows = db.execute("SELECT hash FROM entries WHERE hash BETWEEN ? AND ? LIMIT 2", [name, name + "g"]).fetchall()
    else:
        rows = []
    if len(rows) != 1:
        raise TruthError(f"{'more than one' if rows else 'no'} entry {name}; git truth ledger lists them")
    return str(rows[0][0])
