"""Each agent's payloads, read as events, and our answers in its words."""

from __future__ import annotations

import os
from collections.abc import Callable

from truth_git.agents import shells
from truth_git.agents.events import (
    Event,
    Notified,
    Opened,
    Payload,
    Prompted,
    Said,
    Session,
    Stopped,
    first_of,
    table_of,
    tables_in,
    text_of,
    time_of,
)

#: Set by the hooks that `install --user` writes.
COPY_VARIABLE = "TRUTH_HOOKS_OF"
#: Copilot runs Claude Code's hooks too, and sends them its own events under these names.
_AS_COPILOTS = {
    "SessionStart": "sessionStart",
    "UserPromptSubmit": "userPromptSubmitted",
    "PostToolUse": "postToolUse",
    "Stop": "agentStop",
    "SubagentStart": "subagentStart",
    "SubagentStop": "subagentStop",
}


def read(installed_for: str, name: str, payload: Payload) -> tuple[Session, Event | None]:
    """The event called `name`, which the hook of an agent was sent."""
    agent = installed_for
    if agent == "claude" and "timestamp" in payload and "permission_mode" not in payload:
        agent, name = "copilot", _AS_COPILOTS.get(name, "")
    place = "plugin" if os.environ.get("CLAUDE_PLUGIN_ROOT") else os.environ.get(COPY_VARIABLE, "project")
    session = session_of(agent, payload)._replace(copy=f"{installed_for}-{place}")
    reader = READERS[agent].get(name)
    return session, reader(payload) if reader else None


def session_of(agent: str, payload: Payload) -> Session:
    roots = payload.get("workspace_roots")
    root = text_of(roots[0]) if isinstance(roots, list) and roots else ""
    # Gemini gives its subagents no id.
    is_geminis_subagent = agent == "gemini" and payload.get("tool_name") == "invoke_agent"
    return Session(
        agent,
        first_of(payload, "parentAgentId", "parent_agent_id", "conversation_id", "session_id", "sessionId"),
        first_of(payload, "cwd") or root or ".",
        first_of(payload, "agent_transcript_path", "transcript_path", "transcriptPath"),
        first_of(payload, *(["timestamp", "tool_name"] if is_geminis_subagent else ["agent_id", "agentId"])),
    )


def sent_back(session: Session, reason: str) -> Payload:
    """The answer that makes the agent go on. A subagent of Gemini's has ended by then, so its parent is told."""
    if session.agent == "cursor":
        return {"followup_message": reason}
    if session.agent == "gemini" and session.subagent:
        return {"hookSpecificOutput": {"hookEventName": "AfterTool", "additionalContext": reason}}
    return {"decision": "deny" if session.agent == "gemini" else "block", "reason": reason}


def shown(session: Session, text: str) -> Payload | None:
    """The answer that lets the turn end, and shows the user a text. Cursor has none."""
    if session.agent == "copilot":
        return {"type": "progress", "message": text}
    return None if session.agent == "cursor" else {"systemMessage": text}


def _opened(payload: Payload) -> Opened:
    return Opened(payload.get("source") not in (None, "startup", "clear", "new"))


def _prompted(payload: Payload) -> Prompted | Notified | None:
    prompt = first_of(payload, "prompt")
    if first_of(payload, "agent_id", "agentId"):
        return None
    if prompt.startswith(("<task-notification>", "<system_notification>", "<subagent_notification>")):
        return Notified(shells.claude_jobs(prompt))
    return Prompted(prompt)


def _stopped(payload: Payload) -> Stopped:
    text = first_of(payload, "last_assistant_message", "prompt_response", "response")
    return Stopped(text, bool(payload.get("stop_hook_active")))


def _subagent_started(payload: Payload) -> Prompted | None:
    return Prompted("") if first_of(payload, "agent_id", "agentId") else None


def _subagent_stopped(payload: Payload) -> Stopped | None:
    """One with an empty type does the agent's own housekeeping, and reports to nobody."""
    return _stopped(payload) if first_of(payload, "agent_id", "agentId") and payload.get("agent_type") != "" else None


def _cursor_stopped(payload: Payload) -> Stopped | None:
    loops = payload.get("loop_count")
    return Stopped("", loops if isinstance(loops, int) else 0) if payload.get("status") == "completed" else None


def _gemini_tool(payload: Payload) -> Event | None:
    if payload.get("tool_name") != "invoke_agent":
        return shells.gemini_ran(payload)
    parts = tables_in(table_of(payload.get("tool_response")).get("llmContent"))
    result = "".join(text_of(part.get("text")) for part in parts).partition("\nResult:\n")[2]
    fields = table_of(result)
    return Stopped("\n\n".join(map(text_of, fields.values())) if fields else result, 0)


def _copilot_stopped(payload: Payload) -> Stopped | None:
    """A subagent's end comes here as well as to subagentStop."""
    if first_of(payload, "agent_id", "agentId"):
        return None
    milliseconds = payload.get("timestamp")
    at = milliseconds / 1000 if isinstance(milliseconds, int) and milliseconds < 1e15 else time_of(payload)
    return _stopped(payload)._replace(at=at)


_Readers = dict[str, Callable[[Payload], Event | None]]
_LIKE_CLAUDE: _Readers = {
    "SessionStart": _opened,
    "UserPromptSubmit": _prompted,
    "Stop": _stopped,
    "SubagentStart": _subagent_started,
    "SubagentStop": _subagent_stopped,
}
#: For each agent, the events that `install` asks for.
READERS: dict[str, _Readers] = {
    "claude": {**_LIKE_CLAUDE, "PostToolUse": shells.claude_succeeded, "PostToolUseFailure": shells.claude_failed},
    "codex": {**_LIKE_CLAUDE, "PostToolUse": shells.codex_ran},
    "cursor": {
        "beforeSubmitPrompt": _prompted,
        "afterAgentResponse": lambda payload: Said(first_of(payload, "text")),
        "stop": _cursor_stopped,
        "postToolUse": shells.cursor_ran,
    },
    "gemini": {"SessionStart": _opened, "BeforeAgent": _prompted, "AfterAgent": _stopped, "AfterTool": _gemini_tool},
    "copilot": {
        "sessionStart": _opened,
        "userPromptSubmitted": _prompted,
        "agentStop": _copilot_stopped,
        "subagentStart": _subagent_started,
        "subagentStop": _subagent_stopped,
        "postToolUse": shells.copilot_ran,
    },
}
