"""A clone as the first release left it."""

import contextlib
import sqlite3
from pathlib import Path

from tests.sandbox import Sandbox

FIXTURES = Path(__file__).parents[2] / "fixtures/released"


def dump(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def released_clone(path, *, with_ledger=True):
    clone = Sandbox.init(path)
    clone.git("fast-import", "--quiet", stdin=dump("repository.txt"))
    clone.git("reset", "-q", "--hard")
    clone.git("config", "truth.trusted-key", dump("key.pub").strip())
    if with_ledger:
        (path / ".git/truth").mkdir()
        with contextlib.closing(sqlite3.connect(path / ".git/truth/ledger.db")) as db:
            db.executescript(dump("ledger.sql"))
    return clone
