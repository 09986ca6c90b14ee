"""Each agent's payloads, read as events. A command counts only if its payload shows how it ended."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from truth_git.agents.events import Event, Opened, Payload, Prompted, Ran, Said, Session, Stopped, table_of, text_of

_CLAUDE_UNFINISHED = (
    *("interrupted", "backgroundTaskId", "backgroundedByUser", "timedOutAfterMs"),
    # Set where a status other than 0 was let pass, as grep's is.
    "returnCodeInterpretation",
)
_CLIPPED = r"(?i)(?:characters|chars|lines|tokens) (?:truncated|omitted)|output (?:truncated|too large)"


def session_of(agent: str, payload: Payload) -> Session:
    roots = payload.get("workspace_roots")
    root = text_of(roots[0]) if isinstance(roots, list) and roots else ""
    return Session(
        agent,
        _first(payload, "conversation_id", "session_id", "sessionId"),
        _first(payload, "cwd") or root or ".",
        _first(payload, "transcript_path", "transcriptPath"),
    )


def sent_back(agent: str, reason: str) -> Payload:
    """The answer that makes the agent go on."""
    if agent == "cursor":
        return {"followup_message": reason}
    return {"decision": "deny" if agent == "gemini" else "block", "reason": reason}


def _first(payload: Payload, *keys: str) -> str:
    return next(filter(None, (text_of(payload.get(key)) for key in keys)), "")


def _opened(payload: Payload) -> Opened:
    return Opened(payload.get("source") not in (None, "startup", "clear", "new"))


def _prompted(payload: Payload) -> Prompted:
    return Prompted(_first(payload, "prompt"))


def _stopped(payload: Payload) -> Stopped:
    return Stopped(_first(payload, "last_assistant_message", "prompt_response"), bool(payload.get("stop_hook_active")))


def _ran(given: Payload, status: int, output: str, milliseconds: Any = None, *, clipped: bool = False) -> Ran | None:
    command = _first(given, "command", "cmd")
    if not command or given.get("run_in_background") or given.get("is_background"):
        return None
    folder = _first(given, "workdir", "working_directory", "dir_path", "cwd")
    took = milliseconds if type(milliseconds) in (int, float) and 0 <= milliseconds < 1e10 else None
    return Ran(command, status, output, folder, took, clipped)


def is_clipped(run: Ran) -> bool:
    return run.clipped or re.search(_CLIPPED, run.output) is not None


def _claude_succeeded(payload: Payload) -> Ran | None:
    result = payload.get("tool_response")
    # Copilot and Cursor load Claude Code's settings too, and mean something else by this event.
    if payload.get("tool_name") != "Bash" or not isinstance(result, dict) or "stdout" not in result:
        return None
    if any(result.get(key) for key in _CLAUDE_UNFINISHED):
        return None
    output = f"{_first(result, 'stdout')}\n{_first(result, 'stderr')}"
    clipped = bool(result.get("persistedOutputPath"))
    return _ran(table_of(payload.get("tool_input")), 0, output, payload.get("duration_ms"), clipped=clipped)


def _claude_failed(payload: Payload) -> Ran | None:
    first, _, output = _first(payload, "error").partition("\n")
    status = re.fullmatch(r"Exit code (\d{1,3})\s*", first)
    if payload.get("tool_name") != "Bash" or payload.get("is_interrupt") or not status:
        return None
    if output.startswith("Command timed out"):
        return None
    return _ran(table_of(payload.get("tool_input")), int(status[1]), output, payload.get("duration_ms"))


def _codex_ran(payload: Payload) -> Ran | None:
    """Only the header above "Output:" is Codex's own, and it is often left out."""
    header, marker, output = _first(payload, "tool_response").partition("\nOutput:")
    lines = header.split("\n")
    if (
        payload.get("tool_name") != "Bash"
        or not marker
        or not header.startswith(("Chunk ID", "Wall time", "Exit code", "Process exited"))
    ):
        return None
    ends = [re.fullmatch(r"(?:Process exited with code|Exit code:) (\d{1,3})", line) for line in lines[:6]]
    status = next(filter(None, ends), None)
    return _ran(table_of(payload.get("tool_input")), int(status[1]), output) if status else None


def _cursor_ran(payload: Payload) -> Ran | None:
    result = table_of(payload.get("tool_output"))
    if payload.get("tool_name") != "Shell" or type(result.get("exitCode")) is not int:
        return None
    output = f"{_first(result, 'output', 'stdout')}\n{_first(result, 'stderr')}"
    return _ran(table_of(payload.get("tool_input")), result["exitCode"], output, payload.get("duration"))


def _cursor_stopped(payload: Payload) -> Stopped | None:
    loops = payload.get("loop_count")
    return Stopped("", loops if isinstance(loops, int) else 0) if payload.get("status") == "completed" else None


def _gemini_ran(payload: Payload) -> Ran | None:
    """A command that was cancelled, moved to the background or summarised does not start with "Output:"."""
    result = table_of(payload.get("tool_response"))
    content = _first(result, "llmContent").strip()
    content = content.removeprefix("<untrusted_context>").removesuffix("</untrusted_context>").strip()
    if payload.get("tool_name") != "run_shell_command" or result.get("error") or not content.startswith("Output: "):
        return None
    footer: dict[str, str] = {}
    for name in ("Process Group PGID", "Background PIDs", "Signal", "Exit Code"):
        above, _, line = content.rpartition("\n")
        if line.startswith(f"{name}: "):
            content, footer[name] = above, line[len(name) + 2 :]
    status = footer.get("Exit Code", "0")
    if "Signal" in footer or "Background PIDs" in footer or not re.fullmatch(r"\d{1,3}", status):
        return None
    return _ran(table_of(payload.get("tool_input")), int(status), content.removeprefix("Output: "))


def _copilot_ran(payload: Payload) -> Ran | None:
    """A failing command may be marked a success, so only the last line counts."""
    output, _, last = _first(table_of(payload.get("toolResult")), "textResultForLlm").rstrip().rpartition("\n")
    status = re.fullmatch(r"<(?:exited|shellId: \S+ completed) with exit code (\d{1,3})>", last)
    given = table_of(payload.get("toolArgs"))
    if payload.get("toolName") != "bash" or not status or given.get("mode") == "async" or given.get("detach"):
        return None
    return _ran(given, int(status[1]), output)


_Readers = dict[str, Callable[[Payload], Event | None]]
_LIKE_CLAUDE: _Readers = {"SessionStart": _opened, "UserPromptSubmit": _prompted, "Stop": _stopped}
#: For each agent, the events that `install` asks for.
READERS: dict[str, _Readers] = {
    "claude": {**_LIKE_CLAUDE, "PostToolUse": _claude_succeeded, "PostToolUseFailure": _claude_failed},
    "codex": {**_LIKE_CLAUDE, "PostToolUse": _codex_ran},
    "cursor": {
        "beforeSubmitPrompt": _prompted,
        "afterAgentResponse": lambda payload: Said(_first(payload, "text")),
        "stop": _cursor_stopped,
        "postToolUse": _cursor_ran,
    },
    "gemini": {"SessionStart": _opened, "BeforeAgent": _prompted, "AfterAgent": _stopped, "AfterTool": _gemini_ran},
    "copilot": {
        "sessionStart": _opened,
        "userPromptSubmitted": _prompted,
        "agentStop": _stopped,
        "postToolUse": _copilot_ran,
    },
}
