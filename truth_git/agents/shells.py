"""How each agent reports a shell command. None of them has a plain field for the exit status."""

from __future__ import annotations

import re
from typing import Any

from truth_git.agents.events import Ended, Payload, Ran, first_of, table_of

_CLAUDE_UNFINISHED = (
    *("interrupted", "backgroundTaskId", "backgroundedByUser", "timedOutAfterMs"),
    # Set where a status other than 0 was let pass, as grep's is.
    "returnCodeInterpretation",
)
_CLAUDE_JOB = (
    r"<task-id>([^<]+)</task-id>(?:(?!</task-notification>)[\s\S]){0,2000}?<status>(?:completed|failed)</status>"
    r"\s*<summary>[^<]*exit code (\d{1,3})\)?</summary>"
)
_COPILOT_END = r"<(?:exited|shellId: (\S+) completed) with exit code (\d{1,3})>"
_COPILOT_JOB = r"<command (?:started in \w+(?: \w+)? )?with shellId: ([^\s>]+)(?: is still running after (\d+) s)?"


def _ran(given: Payload, milliseconds: Any = None) -> Ran:
    folder = first_of(given, "workdir", "working_directory", "dir_path", "cwd")
    took = milliseconds if type(milliseconds) in (int, float) and 0 <= milliseconds < 1e10 else None
    return Ran(first_of(given, "command", "cmd"), folder=folder, milliseconds=took)


def claude_succeeded(payload: Payload) -> Ran | None:
    if payload.get("tool_name") != "Bash":
        return None
    given, result = table_of(payload.get("tool_input")), payload.get("tool_response")
    run = _ran(given, payload.get("duration_ms"))
    # Cursor loads Claude Code's settings too, and means something else by this event.
    if not isinstance(result, dict) or "stdout" not in result:
        return run
    if given.get("run_in_background") or any(result.get(key) for key in _CLAUDE_UNFINISHED):
        job, path = first_of(result, "backgroundTaskId"), first_of(result, "backgroundOutputPath")
        return run._replace(job=job, output_file=path, clipped=True)
    output = f"{first_of(result, 'stdout')}\n{first_of(result, 'stderr')}"
    path = first_of(result, "persistedOutputPath")
    return run._replace(status=0, output=output, output_file=path, clipped=bool(path))


def claude_failed(payload: Payload) -> Ran | None:
    if payload.get("tool_name") != "Bash":
        return None
    run = _ran(table_of(payload.get("tool_input")), payload.get("duration_ms"))
    first, _, output = first_of(payload, "error").partition("\n")
    status = re.fullmatch(r"Exit code (\d{1,3})\s*", first)
    if payload.get("is_interrupt") or not status or output.startswith("Command timed out"):
        return run
    return run._replace(status=int(status[1]), output=output)


def claude_jobs(notification: str) -> tuple[Ended, ...]:
    return tuple(Ended(job, int(status)) for job, status in re.findall(_CLAUDE_JOB, notification))


def codex_ran(payload: Payload) -> Ran | None:
    """The status and the folder are in the transcript. Earlier versions sometimes sent a header above "Output:"."""
    if payload.get("tool_name") != "Bash":
        return None
    run, response = _ran(table_of(payload.get("tool_input"))), first_of(payload, "tool_response")
    header, marker, output = response.partition("\nOutput:")
    if not marker or not header.startswith(("Chunk ID", "Wall time", "Exit code", "Process exited")):
        return run._replace(output=response, call=first_of(payload, "tool_use_id"))
    status = re.search(r"(?m)^(?:Process exited with code|Exit code:) (\d{1,3})$", header)
    return run._replace(status=int(status[1]), output=output) if status else run


def cursor_ran(payload: Payload) -> Ran | None:
    if payload.get("tool_name") != "Shell":
        return None
    given, result = table_of(payload.get("tool_input")), table_of(payload.get("tool_output"))
    run = _ran(given, payload.get("duration"))
    if type(result.get("exitCode")) is not int or given.get("is_background"):
        return run
    output = f"{first_of(result, 'output', 'stdout')}\n{first_of(result, 'stderr')}"
    return run._replace(status=result["exitCode"], output=output)


def gemini_ran(payload: Payload) -> Ran | None:
    """A command that was cancelled, moved to the background or summarised does not start with "Output:"."""
    if payload.get("tool_name") != "run_shell_command":
        return None
    given, result = table_of(payload.get("tool_input")), table_of(payload.get("tool_response"))
    content = first_of(result, "llmContent").strip()
    content = content.removeprefix("<untrusted_context>").removesuffix("</untrusted_context>").strip()
    if result.get("error") or given.get("is_background") or not content.startswith("Output: "):
        return _ran(given)
    footer: dict[str, str] = {}
    for name in ("Process Group PGID", "Background PIDs", "Signal", "Exit Code"):
        above, _, line = content.rpartition("\n")
        if line.startswith(f"{name}: "):
            content, footer[name] = above, line[len(name) + 2 :]
    status = footer.get("Exit Code", "0")
    if "Signal" in footer or "Background PIDs" in footer or not re.fullmatch(r"\d{1,3}", status):
        return _ran(given)
    return _ran(given)._replace(status=int(status), output=content.removeprefix("Output: "))


def copilot_ran(payload: Payload) -> Ran | Ended | None:
    """A failing command is marked a success, so only the last line counts."""
    tool, result = first_of(payload, "toolName", "tool_name"), payload.get("toolResult") or payload.get("tool_result")
    text = first_of(table_of(result), "textResultForLlm", "text_result_for_llm")
    end = copilot_end(text)
    if tool.lower() != "bash":
        return end if tool == "read_bash" else None
    given = table_of(payload.get("toolArgs") or payload.get("tool_input"))
    if end and not given.get("detach"):
        clipped = bool(end.output_file)
        return _ran(given)._replace(status=end.status, output=end.output, output_file=end.output_file, clipped=clipped)
    if job := re.match(_COPILOT_JOB, text.rstrip().rpartition("\n")[2]):
        # Each later read gives only what is new.
        return _ran(given, int(job[2] or 0) * 1000)._replace(job=job[1], clipped=True)
    return _ran(given)


def copilot_end(text: str) -> Ended | None:
    output, _, last = text.rstrip().rpartition("\n")
    if not (end := re.fullmatch(_COPILOT_END, last)):
        return None
    saved = re.match(r"Output too large[^\n]*? Saved to: ([^\n]+)", output)
    return Ended(end[1] or "", int(end[2]), output, saved[1] if saved else "")
