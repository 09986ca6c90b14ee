"""What a hook asks of a transcript that is still being written."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from truth_git.agents.effects import EDIT_TOOLS
from truth_git.agents.events import Payload, text_of, time_of
from truth_git.agents.transcripts.conversation import steps_of, turns_in
from truth_git.agents.transcripts.steps import Call, Outcome, Reply, entries

T = TypeVar("T")
_TAIL = 4 * 1024 * 1024
#: Agents write in the background. Copilot was seen to lag by a quarter of a second.
_WAIT_SECONDS = 2.0


def _awaited(path: str, look: Callable[[], T]) -> T:
    deadline = time.monotonic() + _WAIT_SECONDS
    while not (found := look()) and os.path.isfile(path) and time.monotonic() < deadline:
        time.sleep(0.03)
    return found


def await_moment(path: str, moment: float) -> bool:
    """Whether it came to hold all that happened until then."""
    return _awaited(path, lambda: any(time_of(entry) >= moment for entry in entries(path, tail=_TAIL)))


def await_outcome(path: str, call: str) -> Payload:
    def look() -> Payload:
        return next((outcome.details for _, outcome in outcomes(path) if outcome.id == call), {})

    return _awaited(path, look)


def outcomes(path: str) -> Iterator[tuple[float, Outcome]]:
    """The latest ones, each with its time."""
    return ((at, step) for at, step in steps_of(path, tail=_TAIL, subagents=True) if isinstance(step, Outcome))


def has_replies(path: str) -> bool:
    return any(isinstance(step, Reply) for _, step in steps_of(path))


def last_reply(path: str) -> str:
    """What was said after the last call of a tool."""
    return ["", *(turn.reply for turn in turns_in(path, tail=_TAIL))][-1]


def calls_in(path: str) -> list[tuple[float, Call]]:
    return [(at, step) for at, step in steps_of(path, subagents=True) if isinstance(step, Call)]


def edited_paths(path: str) -> list[str]:
    """The files that the agent wrote with its own tools, other than Claude Code's plans and notes."""
    edits = (call for _, call in calls_in(path) if call.tool in EDIT_TOOLS)
    paths = dict.fromkeys(text_of(call.given.get("file_path")) for call in edits)
    own = (f"{os.sep}.claude{os.sep}plans{os.sep}", f"{os.sep}.claude{os.sep}projects{os.sep}")
    return [each for each in paths if each and "\0" not in each and not any(folder in each for folder in own)]
