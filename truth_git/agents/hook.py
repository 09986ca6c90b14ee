"""`hook agent NAME [EVENT]`: a coding agent's hook, with its payload on stdin. It always exits 0."""

from __future__ import annotations

import json
import sys

from truth_git.agents import dialects, journal
from truth_git.agents.commands import may_be_check
from truth_git.agents.events import Ran, table_of, text_of

_LARGEST_PAYLOAD = 32 * 1024 * 1024


def run(args: list[str]) -> int:
    if not args or args[0] not in dialects.READERS or sys.stdin is None or sys.stdin.isatty():
        return 0
    payload = table_of(sys.stdin.buffer.read(_LARGEST_PAYLOAD).decode("utf-8-sig", errors="replace"))
    # Copilot's payloads do not name their event.
    session, event = dialects.read(args[0], args[1] if args[1:] else text_of(payload.get("hook_event_name")), payload)
    if not payload or event is None:
        return 0
    is_noted = journal.note(session, event)
    if isinstance(event, Ran) and not may_be_check(event.command, session.folder):
        return 0
    from truth_git.agents.handler import handle

    if answer := handle(session, event, is_noted=is_noted):
        print(json.dumps(answer))
    return 0
