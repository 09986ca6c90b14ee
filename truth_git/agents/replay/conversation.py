"""A transcript of Claude Code, as turns."""

from __future__ import annotations

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from truth_git.agents.events import Payload, table_of, text_of
from truth_git.agents.transcripts import blocks_of, entries, words_of

_NO_PROMPT = ("Stop hook feedback", "<local-command", "[Request interrupted", "<system-reminder>")


class Call(NamedTuple):
    tool: str
    given: Payload
    #: None until the transcript gives a result.
    result: Payload | None
    failed: bool
    #: When it ended, in seconds since 1970.
    at: float


class Turn(NamedTuple):
    began: float
    ended: float
    folder: str
    branch: str
    calls: list[Call]
    #: What was said after the last call.
    reply: str
    #: Whether work that the transcript does not show came before.
    follows_summary: bool


def transcripts_at_home() -> list[Path]:
    """Newest first."""
    projects = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude", "projects")
    files = [path for path in projects.glob("*/*.jsonl") if path.is_file() and not path.name.startswith("agent-")]
    return sorted(files, key=lambda path: path.stat().st_mtime, reverse=True)


def folder_of(path: Path) -> str:
    return next((text_of(entry.get("cwd")) for entry in entries(str(path), holding=b'"cwd"') if entry.get("cwd")), "")


def turns_in(path: Path) -> Iterator[Turn]:
    group: list[Payload] = []
    seen: set[str] = set()
    has_prompt = is_partial = False
    for entry in entries(str(path)):
        name = text_of(entry.get("uuid"))
        if entry.get("type") not in ("user", "assistant") or entry.get("isSidechain") or name in seen:
            continue
        seen.update([name] if name else [])
        if _is_prompt(entry):
            if group:
                yield _turn(group, is_partial)
            group, has_prompt = [], True
        elif not has_prompt and (entry.get("isCompactSummary") or entry["type"] == "assistant"):
            is_partial = True
        group.append(entry)
    if group:
        yield _turn(group, is_partial)


def _is_prompt(entry: Payload) -> bool:
    if entry["type"] != "user" or entry.get("isMeta") or entry.get("isCompactSummary"):
        return False
    return not blocks_of(entry, "tool_result") and not words_of(entry).startswith(_NO_PROMPT)


def _turn(group: list[Payload], follows_summary: bool) -> Turn:
    calls: dict[str, Call] = {}
    said: list[str] = []
    ended = _time_of(group[0])
    for entry in group:
        at = _time_of(entry)
        if entry["type"] == "assistant" and not entry.get("isApiErrorMessage"):
            said, ended = [*said, words_of(entry)], at
        elif words_of(entry).startswith(_NO_PROMPT[0]):
            said = []
        for call in blocks_of(entry, "tool_use"):
            calls[text_of(call.get("id"))] = Call(
                text_of(call.get("name")), table_of(call.get("input")), None, False, at
            )
            said = []
        for answer in blocks_of(entry, "tool_result"):
            if (name := text_of(answer.get("tool_use_id"))) in calls:
                result = table_of(entry.get("toolUseResult"))
                calls[name] = calls[name]._replace(result=result, failed=bool(answer.get("is_error")), at=at)
    last = group[-1]
    reply = "\n\n".join(filter(None, said))
    place = text_of(last.get("cwd")), text_of(last.get("gitBranch"))
    return Turn(_time_of(group[0]), ended, *place, list(calls.values()), reply, follows_summary)


def _time_of(entry: Payload) -> float:
    """0 where it is not given."""
    try:
        moment = datetime.fromisoformat(text_of(entry.get("timestamp")))
        return max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    except ValueError:
        return 0
