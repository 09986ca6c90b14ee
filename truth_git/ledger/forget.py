"""Erasing one entry's text. The chain covers only its digest, so it stays whole."""

from __future__ import annotations

import os
import re
import sqlite3

from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.ledger.checks import author_of
from truth_git.ledger.database import ledger_path, reading, writing
from truth_git.ledger.drafts import remove_drafts
from truth_git.ledger.past import FORGET
from truth_git.ledger.store import ID_LENGTH, add_row


def forget(repo: Repo, name: str) -> str:
    """Erase the entry with this id or row number, and the message saved with it, and return its id."""
    path = ledger_path(repo)
    if not os.path.exists(path):
        raise TruthError(f"no entry {name}: nothing has been recorded here")
    with writing(path) as db:
        row_hash = _find(db, name.lower())
        # First, since nothing leads to the saved message once the entry is erased.
        saved = "SELECT json_extract(payload, '$.words') FROM entries WHERE hash = ? AND json_valid(payload)"
        for (words,) in db.execute(saved, [row_hash]).fetchall():
            if re.fullmatch("[0-9a-f]{32}", str(words)):
                remove_drafts(repo, words)
        db.execute("PRAGMA secure_delete = ON")
        erase = "UPDATE entries SET payload = NULL, salt = NULL WHERE hash = ? AND payload IS NOT NULL"
        if db.execute(erase, [row_hash]).rowcount:
            add_row(db, FORGET, row_hash, {"author": author_of(repo)})
    # Pages that were split when the file grew may still hold a copy of the text.
    with reading(path) as again:
        assert again
        again.execute("VACUUM")
    return row_hash[:ID_LENGTH]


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
