"""Rejected messages, kept whole and unredacted so that the commit can be resumed."""

from __future__ import annotations

import os
import time

from truth_git.git.repo import Repo

_FOLDER = "truth-messages"
_KEEP_SECONDS = 90 * 86_400
_DIGITS = 8


def save_draft(repo: Repo, draft: str, words: str) -> str:
    """The path of a new file, named after the digest `words`, by which it can be found even once it is edited."""
    folder = os.path.join(repo.git_dir, _FOLDER)
    os.makedirs(folder, exist_ok=True)
    for old in os.scandir(folder):
        if old.stat().st_mtime < time.time() - _KEEP_SECONDS:
            os.unlink(old)
    path = os.path.join(folder, f"{words[:_DIGITS]}{os.urandom(3).hex()}.txt")
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(draft.encode(errors="surrogateescape"))
    return path


def remove_drafts(repo: Repo, words: str) -> None:
    """Remove every saved copy of that message, in any worktree."""
    from pathlib import Path

    common, name = Path(repo.common_dir), f"{_FOLDER}/{words[:_DIGITS]}*"
    for path in [*common.glob(name), *common.glob(f"worktrees/*/{name}")]:
        path.unlink(missing_ok=True)
