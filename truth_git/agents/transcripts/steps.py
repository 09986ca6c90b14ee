"""What a transcript holds, whichever agent wrote it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.agents.events import Payload, table_of


class Place(NamedTuple):
    folder: str
    branch: str = ""


class Prompt(NamedTuple):
    """The user's words, or those of a hook or a notification, which ask for a new reply in the same turn."""

    is_feedback: bool = False


class Summary(NamedTuple):
    """Stands for work that the transcript does not show."""


class Reply(NamedTuple):
    #: A later reply with the same id replaces this one.
    id: str
    text: str


class Call(NamedTuple):
    """The shell and the tools that edit go by Claude Code's names and inputs. Codex adds Patch and Delete."""

    id: str
    tool: str
    given: Payload


class Outcome(NamedTuple):
    #: That of its call.
    id: str
    failed: bool
    details: Payload


Step = Place | Prompt | Summary | Reply | Call | Outcome


def entries(path: str, *, tail: int | None = None, holding: bytes = b"") -> Iterator[Payload]:
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        file.seek(max(0, os.fstat(file.fileno()).st_size - tail) if tail else 0)
        for line in file:
            if holding in line and (entry := table_of(line.decode("utf-8-sig", errors="replace"))):
                yield entry
