"""Searching every byte that was written, however it is encoded."""

import base64
import contextlib
import re
import sqlite3
import subprocess
import zlib


def _decoded(data):
    yield data
    with contextlib.suppress(zlib.error):
        yield zlib.decompress(data)
    yield from map(base64.b64decode, re.findall(rb'"payload": "([\w+/=]+)"', data))


def in_files(*folders):
    pieces = []
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        pieces.append(path.read_bytes())
        if pieces[-1].startswith(b"SQLite"):
            with contextlib.closing(sqlite3.connect(path)) as db:
                tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
                rows = [row for (table,) in tables for row in db.execute(f"SELECT * FROM {table}")]
            pieces += [cell for row in rows for cell in row if isinstance(cell, bytes)]
    return b"\n".join(each for piece in pieces for each in _decoded(piece)).decode(errors="replace")


def in_receipts(repo):
    """The receipts among all of a repository's objects, reachable or not."""
    listing = ["git", "cat-file", "--batch-all-objects", "--batch"]
    objects = subprocess.run(listing, cwd=repo.path, capture_output=True, check=True).stdout
    return b"\n".join(list(_decoded(objects))[1:]).decode()
