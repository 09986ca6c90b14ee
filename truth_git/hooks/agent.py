"""`hook agent NAME [EVENT]`: a coding agent's hook, with its payload on stdin. It always exits 0."""

from __future__ import annotations

import json
import sys

from truth_git.agents.dialects import READERS, session_of
from truth_git.agents.events import Ran, table_of, text_of

_LARGEST_PAYLOAD = 32 * 1024 * 1024


def run(args: list[str]) -> int:
    if not args or args[0] not in READERS or sys.stdin is None or sys.stdin.isatty():
        return 0
    payload = table_of(sys.stdin.buffer.read(_LARGEST_PAYLOAD).decode("utf-8-sig", errors="replace"))
    # Copilot's payloads do not name their event.
    reader = READERS[args[0]].get(args[1] if args[1:] else text_of(payload.get("hook_event_name")))
    event = reader(payload) if reader and payload else None
    if event is None:
        return 0
    session = session_of(args[0], payload)
    if isinstance(event, Ran):
        from truth_git.agents.commands import may_be_check

        if not may_be_check(event.command, session.folder):
            return 0
    from truth_git.agents.handler import handle

    if answer := handle(session, event):
        print(json.dumps(answer))
    return 0
