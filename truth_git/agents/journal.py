"""A line for each event of a session: when, which copy of our hooks got it, and the most that it can have done.

It holds no text, and lies outside the repository, so that a hook can add to it without starting git.
"""

from __future__ import annotations

import contextlib
import os
import re
import time
import zlib
from typing import NamedTuple

from truth_git.agents.effects import NOTHING, effect_of_command
from truth_git.agents.events import Event, Ran, Session

KEEP_SECONDS = 30 * 86_400
#: One copy of the hooks may have to wait for another, which has a minute.
_SAME_EVENT_SECONDS = 120


class Line(NamedTuple):
    at: float
    copy: str
    event: str
    effect: int


def start(session: Session) -> None:
    """A session that never reaches a repository where the hooks act has no journal."""
    path = _path(session)
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        forget_old(os.path.dirname(path))


def forget_old(folder: str) -> None:
    for old in os.scandir(folder):
        with contextlib.suppress(OSError):
            if time.time() - old.stat().st_mtime > KEEP_SECONDS:
                os.unlink(old)


def note(session: Session, event: Event) -> bool:
    """False where the session has no journal."""
    effect = effect_of_command(event.command, event.output) if isinstance(event, Ran) else NOTHING
    line = f"{time.time()} {session.copy} {_name(session, event)} {effect}\n"
    with contextlib.suppress(OSError), open(os.open(_path(session), os.O_WRONLY | os.O_APPEND), "wb") as file:
        return bool(file.write(line.encode()))
    return False


def is_repeat(session: Session, event: Event) -> bool:
    """Whether another copy of the hooks noted this event first: the user's, the project's, a plugin's or an agent's."""
    name, since = _name(session, event), time.time() - _SAME_EVENT_SECONDS
    copies = [line.copy for line in read(session) if line.event == name and line.at > since]
    if session.copy not in copies:
        return False
    before = copies[: len(copies) - 1 - copies[::-1].index(session.copy)]
    return any(before.count(other) > before.count(session.copy) for other in set(before))


def read(session: Session) -> list[Line]:
    try:
        with open(_path(session), errors="replace") as file:
            found = re.findall(r"(?m)^(\d+\.\d+) (\S+) (\S+) (\d)$", file.read())
    except OSError:
        return []
    return [Line(float(at), copy, event, int(effect)) for at, copy, event, effect in found]


def _name(session: Session, event: Event) -> str:
    return f"{type(event).__name__}-{zlib.crc32(ascii((session.subagent, event[:1])).encode()):x}"


def _path(session: Session) -> str:
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    name = re.sub(r"[^A-Za-z0-9]", "-", session.id)[:100]
    return os.path.join(state, "git-truth", "sessions", f"{session.agent}-{name}")
