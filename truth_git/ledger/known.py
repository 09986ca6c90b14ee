"""Where this user's ledgers are, for totals across repositories."""

from __future__ import annotations

import contextlib
import os

from truth_git.ledger.hashing import sha256_hex


def _folder() -> str:
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    return os.path.join(state, "truth-git", "ledgers")


def remember(path: str) -> None:
    """One small file for each ledger, so that writers need no lock."""
    note = os.path.join(_folder(), sha256_hex(os.fsencode(path))[:16])
    if not os.path.exists(note):
        with contextlib.suppress(OSError):
            os.makedirs(_folder(), exist_ok=True)
            with open(note, "wb") as file:
                file.write(os.fsencode(path))


def known_ledgers() -> list[str]:
    paths = []
    with contextlib.suppress(FileNotFoundError):
        for name in os.listdir(_folder()):
            with open(os.path.join(_folder(), name), "rb") as file:
                paths.append(os.fsdecode(file.read()))
    return sorted(filter(os.path.isfile, paths))
