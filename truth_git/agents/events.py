"""What an agent's hook can report, whichever agent it is. This is loaded for every shell command that an agent runs."""

from __future__ import annotations

from typing import Any, NamedTuple

Payload = dict[str, Any]
#: How our own feedback starts. Some agents hand it back as a new prompt, which begins no new turn.
FEEDBACK_MARK = "git truth: your last"


class Opened(NamedTuple):
    """A session begins."""

    #: Whether it goes on from an earlier one, whose work it may sum up.
    resumed: bool


class Prompted(NamedTuple):
    """A turn begins, or a subagent's work."""

    prompt: str


class Ran(NamedTuple):
    """A shell command was run."""

    command: str
    #: None where the payload does not show that it ended by itself, or how.
    status: int | None = None
    output: str = ""
    #: Where it began, if that is not the session's folder.
    folder: str = ""
    milliseconds: float | None = None
    #: Whether part of the output is missing.
    clipped: bool = False
    #: A file that has all of the output.
    output_file: str = ""
    #: The agent's name for it, if it is still running.
    job: str = ""
    #: The call under which the transcript tells how it ended.
    call: str = ""


class Ended(NamedTuple):
    """A command that was left running has ended."""

    job: str
    status: int
    output: str = ""
    output_file: str = ""


class Notified(NamedTuple):
    """The agent is told of work in the background. Between turns, that begins one."""

    ended: tuple[Ended, ...]


class Said(NamedTuple):
    """A message that may turn out to be the turn's last."""

    text: str


class Stopped(NamedTuple):
    """A turn is about to end, or a subagent's work."""

    #: Empty where the payload does not hold it.
    text: str
    #: How often a hook has already sent this turn back, as far as the agent says.
    retries: int
    #: When, in seconds since 1970, if the transcript has to be waited for.
    at: float = 0


Event = Opened | Prompted | Ran | Ended | Notified | Said | Stopped


class Session(NamedTuple):
    agent: str
    id: str
    folder: str
    transcript: str = ""
    #: The id of the subagent that the event is from.
    subagent: str = ""
    #: Which of the places that hold our hooks this one was started from.
    copy: str = "-"


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else ""


def first_of(payload: Payload, *keys: str) -> str:
    return next(filter(None, (text_of(payload.get(key)) for key in keys)), "")


def table_of(value: Any) -> Payload:
    """An object, which some agents send as a string of JSON."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        import json

        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}


def tables_in(value: Any) -> list[Payload]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def time_of(entry: Payload) -> float:
    """In seconds since 1970, or 0 where it is not given."""
    from datetime import UTC, datetime

    try:
        moment = datetime.fromisoformat(text_of(entry.get("timestamp")))
        return max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    except ValueError:
        return 0
