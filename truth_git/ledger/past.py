"""What the ledger knows about commits that exist: what the hook said, and which were waived."""

from __future__ import annotations

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator

from truth_git.git.objects import Commit
from truth_git.git.repo import Repo
from truth_git.ledger.checks import CHECK, author_of, hook_entry
from truth_git.ledger.database import LedgerError, explained, ledger_path, reading
from truth_git.ledger.store import Entry, append, select

OVERRIDE = "override"
FORGET = "forget"
RECEIPT = "receipt"
#: The `receipts_mark` of a ledger that cannot be read.
UNREADABLE = "unreadable"
_MOST_ATTEMPTS = 500


def record_override(repo: Repo, commit: str, reason: str) -> str:
    return append(repo, OVERRIDE, {"commit": commit, "reason": reason, "author": author_of(repo)}, subject=commit)


class Past:
    """A ledger that cannot be read is reported once, through `warn`, and then knows nothing."""

    def __init__(self, repo: Repo, warn: Callable[[str], None]) -> None:
        self._path, self._warn = ledger_path(repo), warn
        self._open = contextlib.ExitStack()
        self._db: sqlite3.Connection | None = None
        #: The reason for each commit that `git truth override` waived.
        self.overrides: dict[str, str] = {}
        #: Changes whenever a receipt is added or erased.
        self.receipts_mark = ""
        with self._guarded():
            self._db = db = self._open.enter_context(reading(self._path))
            if db:
                rows = db.execute("SELECT subject, payload FROM entries WHERE kind = ? ORDER BY seq", [OVERRIDE])
                self.overrides = {commit: json.loads(text)["reason"] if text else "(erased)" for commit, text in rows}
                newest = "SELECT hash FROM entries WHERE kind = ? ORDER BY seq DESC LIMIT 1"
                self.receipts_mark = str([db.execute(newest, [kind]).fetchone() for kind in (RECEIPT, FORGET)])

    def hook_said(self, commit: Commit, base: str | None) -> Entry | None:
        if self._db:
            with self._guarded():
                return hook_entry(select(self._db, CHECK, commit.tree, _MOST_ATTEMPTS), base, commit.message)
        return None

    def close(self) -> None:
        self._open.close()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with explained(self._path):
                yield
        except LedgerError as error:
            self._db, self.receipts_mark = None, UNREADABLE
            self._warn(f"{error}. What the hook said, and overrides, are not shown.")
