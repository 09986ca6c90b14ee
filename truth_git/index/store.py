"""The index file. Deleting it costs only time, and so does any fault in it.

A file's names and values may be secrets, so its facts are sealed under its content.
"""

from __future__ import annotations

import contextlib
import hashlib
import marshal
import os
import sqlite3
import sys
import zlib
from collections.abc import Collection, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from truth_git import evidence
from truth_git.git.repo import Repo
from truth_git.sealing import open_cache, seal, unseal

_PARSERS = ("tree-sitter", "tree-sitter-language-pack", "tree-sitter-yaml", "tree-sitter-c-sharp")
_ROWS_PER_WRITE = 250


def index_path(repo: Repo) -> str:
    return os.path.join(repo.truth_dir, "index.db")


def clear_index(repo: Repo) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.remove(index_path(repo))


def _edition() -> str:
    """Changes whenever the same blob could give other facts, or be stored in another form."""
    home = Path(evidence.__file__).parent
    sources = [home / "outline.py", *(home / "syntax").rglob("*.py"), *(home / "manifests").rglob("*.py")]
    digest = hashlib.sha256(repr([sys.version_info[:2], *map(version, _PARSERS)]).encode())
    for source in sorted(sources):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


class Store:
    """`fault` says why nothing could be kept, if so."""

    def __init__(self, repo: Repo, *, rebuild: bool = False) -> None:
        self.fault: str | None = None
        self._path, self._edition = index_path(repo), _edition()
        self._unwritten: list[tuple[str, str, bytes]] = []
        self._db: sqlite3.Connection | None = None
        if rebuild:
            self._discard()
        self._open()
        if self.fault and not os.path.exists(self._path):
            self._open()

    def _open(self) -> None:
        self.fault = None
        with self._forgiving():
            self._db = open_cache(self._path, "facts (edition, key, body, PRIMARY KEY (edition, key))", 5)

    def keys(self) -> set[str]:
        return {key for (key,) in self._select("SELECT key FROM facts WHERE edition = ?")}

    def get(self, key: str, content: bytes) -> Any:
        for (body,) in self._select("SELECT body FROM facts WHERE edition = ? AND key = ?", key):
            if packed := unseal(body, content):
                return marshal.loads(zlib.decompress(packed))
        return None

    def put(self, key: str, content: bytes, value: Any) -> None:
        self._unwritten.append((self._edition, key, seal(zlib.compress(marshal.dumps(value), 1), content)))
        if len(self._unwritten) >= _ROWS_PER_WRITE:
            self._write()

    def prune(self, wanted: Collection[str]) -> None:
        """Other branches' files stay until they outnumber this tree's."""
        self._write()
        unwanted = self.keys().difference(wanted)
        with self._forgiving():
            if self._db:
                with self._db:
                    self._db.execute("DELETE FROM facts WHERE edition != ?", (self._edition,))
                    if len(unwanted) > max(len(wanted), 1000):
                        rows = [(self._edition, key) for key in unwanted]
                        self._db.executemany("DELETE FROM facts WHERE edition = ? AND key = ?", rows)

    def close(self) -> None:
        self._write()
        if self._db:
            self._db.close()

    def _select(self, query: str, *values: str) -> list[Any]:
        with self._forgiving():
            return self._db.execute(query, (self._edition, *values)).fetchall() if self._db else []
        return []

    def _write(self) -> None:
        rows, self._unwritten = self._unwritten, []
        with self._forgiving():
            if self._db and rows:
                with self._db:
                    self._db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", rows)

    def _discard(self) -> None:
        with contextlib.suppress(OSError):
            os.remove(self._path)

    @contextlib.contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if self._db:
                self._db.close()
            self._db, self.fault = None, getattr(error, "strerror", None) or str(error)
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                self._discard()
