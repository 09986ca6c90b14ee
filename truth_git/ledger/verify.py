"""Checking the chain, and naming each row that breaks it."""

from __future__ import annotations

import contextlib
import itertools
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Row

from truth_git.ledger.database import CorruptLedger, reading
from truth_git.ledger.engine import rows_of
from truth_git.ledger.past import FORGET
from truth_git.ledger.store import GENESIS, ID_LENGTH, chain_hash, payload_digest, rows_ever_written

#: How many broken rows are tried in each other's places, to tell a move from an edit.
_MOST_TRIED = 200
#: Pages that are copied under one lock.
_PAGES = 2000
_MOST_RESTARTS = 20


class Fault(NamedTuple):
    row: int | None
    id: str | None
    problem: str


class Verification(NamedTuple):
    entries: int
    erased: int
    #: The last row's hash. It vouches for every row before it, to anyone who kept a copy elsewhere.
    head: str | None
    faults: list[Fault]


def require_intact(row: Row[Any]) -> None:
    if not _fits_at(row, row.seq) or (row.payload is not None and payload_digest(row.salt, row.payload) != row.digest):
        raise CorruptLedger(f"row {row.seq} of the ledger was altered; git truth verify says how")


def verify_chain(path: str, known_head: str | None = None) -> Verification:
    """`known_head` is a hash, or the start of one, that the chain must still hold."""
    walk = _Walk()
    try:
        written = _check_file(path)
        for row in rows_of(path):
            walk.take(row)
            if known_head and str(row.hash).startswith(known_head):
                known_head = None
    except CorruptLedger as error:
        return Verification(walk.count, len(walk.erased), None, [*walk.faults, Fault(None, None, str(error))])
    faults = walk.all_faults(written)
    if known_head:
        faults.append(Fault(None, None, f"{known_head} is not in the chain, which was cut short or rewritten"))
    return Verification(walk.count, len(walk.erased), str(walk.head) if walk.count else None, faults)


class _Walk:
    """What the rows so far have shown."""

    def __init__(self) -> None:
        self.count, self.head = 0, GENESIS
        self.faults: list[Fault] = []
        self.erased: dict[str, int] = {}
        self._last_seq, self._last_fits = 0, True
        self._misfits: list[Row[Any]] = []
        self._gaps: list[range] = []
        self._forgotten: set[str] = set()

    def take(self, row: Row[Any]) -> None:
        fits = _fits_at(row, row.seq)
        if row.seq > self._last_seq + 1:
            self._gaps.append(range(self._last_seq + 1, row.seq))
        elif fits and self._last_fits and row.prev != self.head:
            self.faults.append(_fault(row, "does not follow the row before it: one of the two was replaced"))
        if not fits:
            self._misfits.append(row)
        elif row.payload is None:
            self.erased[row.hash] = row.seq
        elif payload_digest(row.salt, row.payload) != row.digest:
            self.faults.append(_fault(row, "was edited: its text does not match its digest"))
        if row.kind == FORGET:
            self._forgotten.add(row.subject)
        self.count, self.head, self._last_seq, self._last_fits = self.count + 1, row.hash, row.seq, fits

    def all_faults(self, written: int) -> list[Fault]:
        """With those that only the end can show. `written` is how many rows there should be."""
        cut_off = [range(self._last_seq + 1, written + 1)] if written > self._last_seq else []
        lost = [
            Fault(self.erased[row_hash], row_hash[:ID_LENGTH], "lost its text, and no `forget` is on record")
            for row_hash in self.erased.keys() - self._forgotten
        ]
        faults = [*self.faults, *_misfit_faults(self._misfits, self._gaps + cut_off), *lost]
        return sorted(faults, key=lambda fault: fault.row or 0)


def _check_file(path: str) -> int:
    """Have SQLite check its own pages and indexes. Returns how many rows there should be."""
    # The check locks its file from start to end, so it gets a copy, which SQLite keeps in a nameless temporary file.
    with reading(path) as db, contextlib.closing(sqlite3.connect("")) as copy:
        if db is None:
            return 0
        _copy(db, copy)
        [(state,)] = copy.execute("PRAGMA integrity_check(1)").fetchall()
        if state != "ok":
            raise CorruptLedger(f"the ledger {path} is corrupt: {state}")
        return rows_ever_written(copy)


def _copy(db: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """In steps, between which writers have their turn. Each write starts it again, so in the end they must wait."""
    steps = itertools.count(1)

    def give_up_in_time(_status: int, _remaining: int, pages: int) -> None:
        if next(steps) > _MOST_RESTARTS * (pages // _PAGES + 1):
            raise TimeoutError

    try:
        db.backup(copy, pages=_PAGES, progress=give_up_in_time, sleep=0.01)
    except TimeoutError:
        # Taking the lock by hand fails on a ledger that stays locked, where a backup would wait for ever.
        db.execute("BEGIN")
        rows_ever_written(db)
        db.backup(copy)
        db.execute("COMMIT")


def _misfit_faults(misfits: list[Row[Any]], gaps: list[range]) -> Iterator[Fault]:
    places = [row.seq for row in misfits[:_MOST_TRIED]] + [gap.start for gap in gaps[:_MOST_TRIED]]
    homes = set()
    for index, row in enumerate(misfits):
        home = next((seq for seq in places if _fits_at(row, seq)), None) if index < _MOST_TRIED else None
        homes.add(home)
        yield _fault(row, f"was reordered: it belongs at row {home}" if home else "was edited: its hash does not match")
    for gap in gaps:
        if gap.stop - gap.start > 1:
            yield Fault(gap.start, None, f"was removed, and so was every row up to {gap.stop - 1}")
        elif gap.start not in homes:
            yield Fault(gap.start, None, "was removed")


def _fits_at(row: Row[Any], seq: int) -> bool:
    return bool(chain_hash(row.prev, seq, row.at, row.kind, row.subject, row.digest) == row.hash)


def _fault(row: Row[Any], problem: str) -> Fault:
    return Fault(row.seq, str(row.hash)[:ID_LENGTH], problem)
