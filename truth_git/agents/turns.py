"""What is remembered of a conversation between one hook and the next: where each of its turns began."""

from __future__ import annotations

import hashlib
import json
import os
import re
import time
from typing import NamedTuple

from truth_git.agents.events import FEEDBACK_MARK, Session
from truth_git.agents.journal import forget_old
from truth_git.files import replace_file
from truth_git.git import stores
from truth_git.git.moves import local_tips
from truth_git.git.rebuild import worktree_without
from truth_git.git.repo import Repo
from truth_git.receipts.content import is_cache

_FOLDER = "turns"
_RECENT_STARTS = 5
_ORDER = r"(?i)\s*(?:(?:please|now|also|next|ok|(?:can|could) you),? )*(?:fix|implement|refactor|repair|resolve)\b"


class Start(NamedTuple):
    #: The working tree, in the store of snapshots.
    tree: str
    at: float

    @property
    def has_expired(self) -> bool:
        return time.time() - self.at > stores.EXPIRY_SECONDS


class Job(NamedTuple):
    """A check that was left running."""

    name: str
    command: str
    folder: str
    began: float
    #: The fingerprint of the content when it was left.
    tree: str
    output_file: str


class Conversation(NamedTuple):
    #: The first turn's and the latest few, oldest first.
    starts: tuple[Start, ...] = ()
    #: Whether the first of them is where the conversation began.
    is_whole: bool = False
    is_open: bool = False
    #: How many of this turn's replies were contradicted.
    strikes: int = 0
    #: The digest and the length of the text that was last sent back.
    struck: str = ""
    struck_length: int = 0
    #: Whether doubts and notices have gone back in this turn.
    is_advised: bool = False
    #: The latest message, for an agent that reports it apart from the end of the turn.
    said: str = ""
    #: Whether this turn's prompt asks for a change.
    is_order: bool = False
    #: HEAD and the branches when commits were last checked, and when that was. Empty once a turn has ended.
    tips: tuple[str, ...] = ()
    tips_at: float = 0
    #: The commits that went back in this turn. Each does so once, since a pushed one cannot be mended.
    returned: tuple[str, ...] = ()
    jobs: tuple[Job, ...] = ()
    #: None until something is saved.
    session: Session | None = None

    @property
    def closed(self) -> Conversation:
        return Conversation(self.starts, self.is_whole, jobs=self.jobs)


def snapshot(repo: Repo) -> Start:
    return Start(worktree_without(repo, is_cache), time.time())


def begin(repo: Repo, session: Session, prompt: str) -> None:
    if FEEDBACK_MARK in prompt[:300]:
        return
    known = load(repo, session)
    if known.session is None:
        from truth_git.agents.transcripts.live import has_replies

        known = known._replace(is_whole=bool(session.subagent) or not has_replies(session.transcript))
    # The commits of a turn that was interrupted are still to be checked.
    tips, tips_at = (known.tips, known.tips_at) if known.tips_at else (local_tips(repo), time.time())
    fresh = known.closed._replace(tips=tips, tips_at=tips_at, is_order=re.match(_ORDER, prompt) is not None)
    # Should the snapshot fail or be timed out, a later one must not pass for the first.
    save(repo, session, fresh._replace(is_whole=known.is_whole and bool(known.starts)))
    starts = [*known.starts, snapshot(repo)]
    if len(starts) > 2 and starts[-2].tree == starts[-1].tree:
        del starts[-2]
    save(repo, session, fresh._replace(starts=(starts[0], *starts[1:][-_RECENT_STARTS:]), is_open=True))


def load(repo: Repo, session: Session) -> Conversation:
    """A subagent's conversation goes on from its parent's."""
    if paths := [path for path in stores.files_under(repo, _FOLDER) if os.path.basename(path) == _name(repo, session)]:
        return _read(max(paths, key=os.path.getmtime))._replace(session=session)
    if session.subagent and (parent := load(repo, session._replace(subagent=""))).session:
        return Conversation(parent.starts, parent.is_whole, session=session)
    return Conversation()


def in_worktree(repo: Repo) -> list[tuple[Conversation, float]]:
    """Each conversation here, with when it last changed."""
    own = digest(repo.git_dir)
    paths = (path for path in stores.files_under(repo, _FOLDER) if os.path.basename(path).startswith(own))
    return [(_read(path), os.path.getmtime(path)) for path in paths]


def open_since(repo: Repo, moment: float) -> list[Conversation]:
    """The conversations in this worktree that are in a turn which began after `moment`."""
    found = (each for each, _ in in_worktree(repo) if not (each.session and each.session.subagent))
    return [each for each in found if each.is_open and each.starts and each.starts[-1].at >= moment]


def save(repo: Repo, session: Session, conversation: Conversation) -> None:
    with stores.workspace(repo) as (store, _):
        folder = os.path.join(store, _FOLDER)
        os.makedirs(folder, exist_ok=True)
        content = json.dumps(conversation._replace(session=session)._asdict()).encode()
        replace_file(os.path.join(folder, _name(repo, session)), content, mode=0o600)
        forget_old(folder)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _name(repo: Repo, session: Session) -> str:
    return f"{digest(repo.git_dir)}-{session.agent}-{digest(session.id + session.subagent)}"


def _read(path: str) -> Conversation:
    try:
        with open(path) as file:
            known = Conversation(**json.load(file))
        return known._replace(
            starts=tuple(Start(*start) for start in known.starts),
            jobs=tuple(Job(*job) for job in known.jobs),
            session=Session(*known.session) if known.session else None,
        )
    except (OSError, ValueError, TypeError):
        return Conversation()
