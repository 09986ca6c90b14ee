"""What is remembered of a conversation between one hook and the next: where each of its turns began."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import time
from typing import NamedTuple

from truth_git.agents.events import Session
from truth_git.git import stores
from truth_git.git.rebuild import worktree_without
from truth_git.git.repo import Repo
from truth_git.receipts.content import is_cache

#: How our own feedback starts. Some agents hand it back as a new prompt, which begins no new turn.
FEEDBACK_MARK = "git truth: your last message"
_FOLDER = "turns"
_RECENT_STARTS = 5
_KEEP_SECONDS = 30 * 86_400


class Start(NamedTuple):
    #: The working tree, in the store of snapshots.
    tree: str
    at: float

    @property
    def has_expired(self) -> bool:
        return time.time() - self.at > stores.EXPIRY_SECONDS


class Conversation(NamedTuple):
    #: The first turn's and the latest few, oldest first.
    starts: tuple[Start, ...] = ()
    #: Whether the first of them is where the conversation began.
    is_whole: bool = False
    is_open: bool = False
    #: How many of this turn's replies were contradicted, and the digest of the last.
    strikes: int = 0
    struck: str = ""
    #: The latest message, for an agent that reports it apart from the end of the turn.
    said: str = ""


def snapshot(repo: Repo) -> Start:
    return Start(worktree_without(repo, is_cache), time.time())


def begin(repo: Repo, session: Session, prompt: str) -> None:
    if FEEDBACK_MARK in prompt[:300]:
        return
    known = load(repo, session)
    if known is None:
        from truth_git.agents.transcripts import has_replies

        known = Conversation(is_whole=not has_replies(session.transcript))
    # Should the snapshot fail or be timed out, a later one must not pass for the first.
    save(repo, session, Conversation(known.starts, known.is_whole and bool(known.starts)))
    starts = [*known.starts, snapshot(repo)]
    if len(starts) > 2 and starts[-2].tree == starts[-1].tree:
        del starts[-2]
    save(repo, session, Conversation((starts[0], *starts[1:][-_RECENT_STARTS:]), known.is_whole, is_open=True))


def load(repo: Repo, session: Session) -> Conversation | None:
    paths = [path for path in _files(repo) if os.path.basename(path) == _name(repo, session)]
    return _read(max(paths, key=os.path.getmtime)) if paths else None


def open_since(repo: Repo, moment: float) -> list[Conversation]:
    """The conversations in this worktree that are in a turn which began after `moment`."""
    found = (_read(path) for path in _files(repo) if os.path.basename(path).startswith(digest(repo.git_dir)))
    return [each for each in found if each.is_open and each.starts and each.starts[-1].at >= moment]


def save(repo: Repo, session: Session, conversation: Conversation) -> None:
    with stores.workspace(repo) as (folder, temporary):
        draft = os.path.join(temporary, "turn")
        with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            json.dump(conversation._asdict(), file)
        os.makedirs(os.path.join(folder, _FOLDER), exist_ok=True)
        os.replace(draft, os.path.join(folder, _FOLDER, _name(repo, session)))
        for old in os.scandir(os.path.join(folder, _FOLDER)):
            with contextlib.suppress(OSError):
                if time.time() - old.stat().st_mtime > _KEEP_SECONDS:
                    os.unlink(old)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _name(repo: Repo, session: Session) -> str:
    return f"{digest(repo.git_dir)}-{session.agent}-{digest(session.id)}"


def _files(repo: Repo) -> list[str]:
    folders = [os.path.join(folder, _FOLDER) for folder in stores.existing_folders(repo)]
    return [entry.path for folder in folders if os.path.isdir(folder) for entry in os.scandir(folder)]


def _read(path: str) -> Conversation:
    try:
        with open(path) as file:
            known = Conversation(**json.load(file))
        return known._replace(starts=tuple(Start(*start) for start in known.starts))
    except (OSError, ValueError, TypeError):
        return Conversation()
