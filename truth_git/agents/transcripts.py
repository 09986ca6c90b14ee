"""Reading agents' transcripts. No vendor promises their format, so whatever is not understood is passed over."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from truth_git.agents.events import Payload, table_of, text_of

EDIT_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_TAIL = 4 * 1024 * 1024
_REPLY_MARKS = (b'"assistant"', b'"assistant.message"', b'"gemini"')


def entries(path: str, *, tail: int | None = None, holding: bytes = b"") -> Iterator[Payload]:
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        file.seek(max(0, os.fstat(file.fileno()).st_size - tail) if tail else 0)
        for line in file:
            if holding in line and (entry := table_of(line.decode("utf-8-sig", errors="replace"))):
                yield entry


def blocks_of(entry: Payload, kind: str) -> list[Payload]:
    """The parts of one type in a message of Claude Code's."""
    content: Any = table_of(entry.get("message")).get("content")
    blocks = content if isinstance(content, list) else [{"type": "text", "text": content}] * isinstance(content, str)
    return [block for block in blocks if isinstance(block, dict) and block.get("type") == kind]


def words_of(entry: Payload) -> str:
    return "\n\n".join(text_of(block.get("text")) for block in blocks_of(entry, "text"))


def has_replies(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return any(mark in line for line in file for mark in _REPLY_MARKS)


def last_reply(path: str) -> str:
    """What Claude Code or Copilot said after its last tool call. Empty if the transcript lags behind the turn."""
    reply = ""
    for entry in entries(path, tail=_TAIL):
        kind, data = entry.get("type"), table_of(entry.get("data"))
        if entry.get("isSidechain") or data.get("parentToolCallId"):
            continue
        if kind in ("user", "user.message") or blocks_of(entry, "tool_use") or data.get("toolRequests"):
            reply = ""
        elif kind == "assistant":
            reply = f"{reply}\n\n{words_of(entry)}".strip()
        elif kind == "assistant.message":
            reply = text_of(data.get("content"))
    return reply


def edited_paths(path: str) -> list[str]:
    """The files that Claude Code wrote with its own tools, other than its plans and notes."""
    calls = (call for entry in entries(path, holding=b'"file_path"') for call in blocks_of(entry, "tool_use"))
    paths = (text_of(table_of(call.get("input")).get("file_path")) for call in calls if call.get("name") in EDIT_TOOLS)
    own = (f"{os.sep}.claude{os.sep}plans{os.sep}", f"{os.sep}.claude{os.sep}projects{os.sep}")
    return [
        each for each in dict.fromkeys(paths) if each and "\0" not in each and not any(folder in each for folder in own)
    ]
