"""One line of each agent's transcript, as steps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from truth_git.agents.events import FEEDBACK_MARK, Payload, table_of, tables_in, text_of
from truth_git.agents.transcripts.steps import Call, Outcome, Place, Prompt, Reply, Step, Summary

_FEEDBACK = (FEEDBACK_MARK, "Stop hook feedback", "<hook_prompt")
#: What an agent's program adds in the user's name.
_CONTEXT = (
    *("<local-command", "[Request interrupted", "<system-reminder>", "<session_context>", "<environment_context>"),
    *("<subagent_notification>", "<turn_aborted>", "# AGENTS.md", "<user_instructions>"),
)
_TOOLS = {
    **dict.fromkeys(("exec_command", "shell", "shell_command", "run_shell_command", "bash"), "Bash"),
    **dict.fromkeys(("write_file", "create"), "Write"),
    **dict.fromkeys(("replace", "edit"), "Edit"),
}
_INPUTS = {
    "cmd": "command",
    "path": "file_path",
    "file_text": "content",
    "old_str": "old_string",
    "new_str": "new_string",
    "allow_multiple": "replace_all",
}


def steps_in(entry: Payload) -> Iterator[Step]:
    kind = text_of(entry.get("type"))
    if "payload" in entry:
        return _codex(kind, table_of(entry["payload"]))
    if "." in kind:
        return _copilot(kind, table_of(entry.get("data")))
    return _claude(kind, entry) if "message" in entry else _gemini(kind, entry)


def is_subagents(entry: Payload) -> bool:
    return bool(entry.get("isSidechain") or entry.get("agentId") or table_of(entry.get("data")).get("parentToolCallId"))


def _words(content: Any) -> str:
    return text_of(content) or "\n\n".join(filter(None, (text_of(part.get("text")) for part in tables_in(content))))


def _prompt(content: Any, *, is_context: bool = False) -> Iterator[Prompt]:
    words = _words(content)
    if words.startswith(_FEEDBACK):
        yield Prompt(is_feedback=True)
    elif not is_context and not words.startswith(_CONTEXT):
        yield Prompt()


def _call(name: Any, tool: Any, given: Any) -> Call:
    renamed = {_INPUTS.get(key, key): value for key, value in table_of(given).items()}
    if isinstance(words := renamed.get("command"), list):
        is_script = len(words) == 3 and words[1] in ("-c", "-lc")
        renamed["command"] = words[2] if is_script else " ".join(map(str, words))
    return Call(text_of(name), _TOOLS.get(text_of(tool), text_of(tool)), renamed)


def _claude(kind: str, entry: Payload) -> Iterator[Step]:
    content = table_of(entry["message"]).get("content")
    if folder := text_of(entry.get("cwd")):
        yield Place(folder, text_of(entry.get("gitBranch")))
    if kind == "assistant" and not entry.get("isApiErrorMessage"):
        yield Reply(text_of(entry.get("uuid")), _words(content))
        calls = (part for part in tables_in(content) if part.get("type") == "tool_use")
        yield from (_call(call.get("id"), call.get("name"), call.get("input")) for call in calls)
    elif entry.get("isCompactSummary"):
        yield Summary()
    elif answers := [part for part in tables_in(content) if part.get("type") == "tool_result"]:
        details = table_of(entry.get("toolUseResult"))
        yield from (Outcome(text_of(each.get("tool_use_id")), bool(each.get("is_error")), details) for each in answers)
    elif kind == "user":
        yield from _prompt(content, is_context=bool(entry.get("isMeta")))


def _codex(kind: str, payload: Payload) -> Iterator[Step]:
    sort, role = payload.get("type"), payload.get("role")
    if kind in ("session_meta", "turn_context"):
        yield Place(text_of(payload.get("cwd")), text_of(table_of(payload.get("git")).get("branch")))
        yield from [Summary()] if payload.get("forked_from_id") else []
    elif sort == "message" and role == "user":
        yield from _prompt(payload.get("content"))
    elif sort == "message" and role == "assistant":
        yield Reply(text_of(payload.get("id")), _words(payload.get("content")))
    elif sort in ("function_call", "custom_tool_call"):
        yield _call(payload.get("call_id"), payload.get("name"), payload.get("arguments"))
    elif sort == "item_completed":
        yield from _codex_item(table_of(payload.get("item")))


def _codex_item(item: Payload) -> Iterator[Step]:
    name, failed = text_of(item.get("id")), item.get("status") != "completed"
    if item.get("type") == "CommandExecution":
        yield Outcome(name, failed, item)
    elif item.get("type") == "FileChange":
        for number, (path, change) in enumerate(table_of(item.get("changes")).items()):
            tool = {"add": "Write", "delete": "Delete"}.get(text_of(table_of(change).get("type")), "Patch")
            # The first file takes the place of the call that held the whole patch.
            call = Call(f"{name}/{number}" if number else name, tool, table_of(change) | {"file_path": path})
            yield from (call, Outcome(call.id, failed, {}))


def _gemini(kind: str, entry: Payload) -> Iterator[Step]:
    if kind == "user" and _words(entry.get("content")):
        yield from _prompt(entry.get("content"))
    elif kind == "gemini":
        yield Reply(text_of(entry.get("id")), _words(entry.get("content")))
        for call in tables_in(entry.get("toolCalls")):
            yield _call(call.get("id"), call.get("name"), call.get("args"))
            if call.get("status") in ("success", "error", "cancelled"):
                yield Outcome(text_of(call.get("id")), call["status"] != "success", {})


def _copilot(kind: str, data: Payload) -> Iterator[Step]:
    if kind == "session.start":
        context = table_of(data.get("context"))
        yield Place(text_of(context.get("cwd")), text_of(context.get("branch")))
    elif kind == "user.message":
        yield from _prompt(data.get("content"))
    elif kind == "system.notification":
        yield Prompt(is_feedback=True)
    elif kind == "assistant.message":
        yield Reply(text_of(data.get("messageId")), _words(data.get("content")))
        for call in tables_in(data.get("toolRequests")):
            yield _call(call.get("toolCallId"), call.get("name"), call.get("arguments"))
    elif kind == "tool.execution_complete":
        failed = not data.get("success") or bool(table_of(data.get("shellExecution")).get("exitCode"))
        yield Outcome(text_of(data.get("toolCallId")), failed, table_of(data.get("result")))
