"""What an agent's hook can report, whichever agent it is. This is loaded for every shell command that an agent runs."""

from __future__ import annotations

from typing import Any, NamedTuple

Payload = dict[str, Any]


class Opened(NamedTuple):
    """A session begins."""

    #: Whether it goes on from an earlier one, whose work it may sum up.
    resumed: bool


class Prompted(NamedTuple):
    """A turn begins."""

    prompt: str


class Ran(NamedTuple):
    """A shell command ran to its end."""

    command: str
    status: int
    output: str
    #: Where it began, if that is not the session's folder.
    folder: str = ""
    milliseconds: float | None = None
    #: Whether part of the output is missing.
    clipped: bool = False


class Said(NamedTuple):
    """A message that may turn out to be the turn's last."""

    text: str


class Stopped(NamedTuple):
    """A turn is about to end."""

    #: Empty where the payload does not hold it.
    text: str
    #: How often a hook has already sent this turn back, as far as the agent says.
    retries: int


Event = Opened | Prompted | Ran | Said | Stopped


class Session(NamedTuple):
    agent: str
    id: str
    folder: str
    transcript: str = ""


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else ""


def table_of(value: Any) -> Payload:
    """An object, which some agents send as a string of JSON."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        import json

        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}
