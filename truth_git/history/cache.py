"""Reports on commits, kept in a file apart from the ledger. Deleting it costs only time, and so does any fault.

A report repeats values from the code, so each is sealed under the commit, its notes and the files that it cites.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import sqlite3

import truth_git
from truth_git.git.repo import Repo
from truth_git.git.walk import shallow_commits
from truth_git.history.examiner import Job
from truth_git.ledger.past import UNREADABLE
from truth_git.receipts.keys import key_file
from truth_git.receipts.store import waiting_mark
from truth_git.report import Report
from truth_git.sealing import open_cache, seal, unseal
from truth_git.settings import Settings

_ROWS_PER_WRITE = 500
# Nothing in these folders bears on a verdict.
_UNRELATED = frozenset(("__pycache__", "action", "agents", "audit", "cases", "cli", "hooks", "ledger", "render"))


def cache_path(repo: Repo) -> str:
    return os.path.join(repo.truth_dir, "cache.db")


def clear_cache(repo: Repo) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.remove(cache_path(repo))


class Cache:
    """One row a commit. `receipts` names the receipts that exist now, for the reports that can go stale."""

    def __init__(self, repo: Repo, settings: Settings, receipts: str, *, refresh: bool = False) -> None:
        self._settings_key = _digest(f"{rules_digest()} {settings!a} {sorted(shallow_commits(repo))}")
        # A trusted key may be a file, whose content can change under the same setting.
        keys = [key_file(key) for key in settings.trusted_keys]
        self._receipt_state = _digest(f"{receipts} {waiting_mark(repo)!a} {keys!a} {_fetch_mark(repo)}")
        self._refresh = refresh
        self._unwritten: list[tuple[str, str, str | None, bytes, bytes]] = []
        self._repo = repo
        self._db: sqlite3.Connection | None = None
        if receipts.startswith(UNREADABLE):
            return
        try:
            self._db = open_cache(cache_path(repo), "reports (id TEXT PRIMARY KEY, key, moment, cited, body)", 0.2)
            self._db.execute("PRAGMA synchronous = OFF")
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)

    def get(self, job: Job) -> str | None:
        if self._db is None or self._refresh:
            return None
        query = "SELECT cited, body FROM reports WHERE id = ? AND key = ? AND (moment IS NULL OR moment = ?)"
        try:
            row = self._db.execute(query, (job.commit.id, self._key(job), self._receipt_state)).fetchone()
        except sqlite3.Error as error:
            self._give_up(error)
            return None
        cited = row and unseal(row[0], self._content(job, []))
        body = cited and unseal(row[1], self._content(job, json.loads(cited)))
        return body.decode() if body else None

    def put(self, job: Job, report: Report, body: str) -> None:
        if report.cut_short:
            return
        cited = _cited_files(report)
        places = seal(json.dumps(cited).encode(), self._content(job, []))
        sealed = seal(body.encode(), self._content(job, cited))
        moment = self._receipt_state if _can_go_stale(report) else None
        self._unwritten.append((job.commit.id, self._key(job), moment, places, sealed))
        if len(self._unwritten) >= _ROWS_PER_WRITE:
            self._write()

    def close(self) -> None:
        self._write()
        if self._db:
            self._db.close()

    def _key(self, job: Job) -> str:
        return _digest(f"{self._settings_key} {job.notes!a}") if job.notes else self._settings_key

    def _content(self, job: Job, cited: list[str]) -> bytes:
        files = (self._repo.objects.blob(name) or b"" for name in [*cited, *(note.blob for note in job.notes)])
        return b"\0".join([ascii(job.commit).encode(), *files])

    def _write(self) -> None:
        rows, self._unwritten = self._unwritten, []
        try:
            if self._db and rows:
                with self._db:
                    self._db.executemany("INSERT OR REPLACE INTO reports VALUES (?, ?, ?, ?, ?)", rows)
        except sqlite3.Error as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        if self._db:
            self._db.close()
        self._db = None
        # Damaged, or laid out by another version.
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            with contextlib.suppress(OSError):
                clear_cache(self._repo)


def rules_digest() -> str:
    """Changes with the source of anything that decides a verdict."""
    digest = hashlib.sha256()
    for folder, folders, names in os.walk(os.path.dirname(truth_git.__file__)):
        folders[:] = sorted(set(folders) - _UNRELATED)
        for name in sorted(names):
            with open(os.path.join(folder, name), "rb") as file:
                digest.update(file.read())
    return digest.hexdigest()


def _fetch_mark(repo: Repo) -> list[int]:
    """Changes when commits arrive from elsewhere."""
    paths = os.path.join(repo.objects_dir, "pack"), os.path.join(repo.git_dir, "FETCH_HEAD")
    return [os.stat(path).st_mtime_ns for path in paths if os.path.exists(path)]


def _cited_files(report: Report) -> list[str]:
    """Each as TREE:PATH."""
    findings = [each.evidence for each in report.results] + [each.evidence for each in report.notices]
    places = (entry for evidence in findings for entry in evidence if entry.path)
    return sorted({f"{report.base if entry.side else report.tree}:{entry.path}" for entry in places})


def _can_go_stale(report: Report) -> bool:
    """Whether it speaks of a run, or of a commit that this clone lacks."""
    return any(
        result.kind == "runs"
        or any(cited.receipt for cited in result.evidence)
        or "receipt" in result.rule
        or (result.kind == "reference" and result.verdict != "supported")
        for result in report.results
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
