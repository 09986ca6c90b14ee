"""The most that a command or a tool can have done. Whatever is not known here can have done anything."""

from __future__ import annotations

import os
import re

from truth_git.receipts import tools
from truth_git.text import shell

NOTHING, READS, EDITS, ANYTHING = range(4)

EDIT_TOOLS = ("Edit", "MultiEdit", "Write", "Patch", "Delete")
_READING_TOOLS = frozenset(
    # Claude Code's, Codex's, Gemini's and Copilot's.
    "Read Grep Glob LS WebFetch WebSearch TodoWrite TodoRead AskUserQuestion EnterPlanMode ExitPlanMode ToolSearch "
    "TaskCreate TaskUpdate TaskList TaskGet Skill LSP "
    "update_plan view_image request_user_input wait_agent close_agent "
    "read_file read_many_files list_directory grep_search glob web_fetch google_web_search write_todos update_topic "
    "view grep rg read_bash list_bash report_intent".split()
)
#: The hooks see a subagent's commands too.
_DELEGATING_TOOLS = ("Agent", "Task", "spawn_agent", "invoke_agent", "task")
_OUR_TOOLS = r"git[-_]truth|^(?:verify_turn|snapshot|list_receipts|recent_verdicts|audit_\w+)$"
_READING_PROGRAMS = frozenset(
    "ls cat head tail nl grep rg wc cut tr jq pwd cd echo printf which diff stat file tree sleep true ( )".split()
)
_EDITING_PROGRAMS = frozenset("sed sort uniq tee touch mkdir rmdir cp mv rm ln chmod patch apply_patch".split())
_READING_GIT = frozenset("status diff log show blame grep ls-files rev-parse".split())
_EDITING_GIT = frozenset("add rm mv restore checkout switch branch stash reset apply commit fetch pull push".split())
#: A log that is shown, or git's own hooks, may bring a test run with them.
_TEST_OUTPUT = r"(?m)\b\d+ (?:passed|passing|failed|tests?\b|examples)|\.(?:Passed|Failed)$|^(?:ok\s|OK$|PASS\b)"


def programs_in(command: str) -> list[shell.Simple]:
    # The message of a commit is often a here-document inside quotes.
    return shell.parse(re.sub(r'(?s)"\$\(cat <<.*?\n\s*\)"', "message", command[: shell.LONGEST_SCRIPT + 1]))


def effect_of_command(command: str, output: str = "") -> int:
    if re.search(_TEST_OUTPUT, output[-4000:]):
        return ANYTHING
    return max(map(effect_of_program, programs_in(command)), default=ANYTHING)


def effect_of_program(program: shell.Simple) -> int:
    if any("$(" in word for word in program.words):
        return ANYTHING
    writes = any(path != "/dev/null" for path in program.writes)
    return max(_effect_of_words(program.words), EDITS if writes else READS)


def _effect_of_words(words: list[str]) -> int:
    name, *rest = words or ["true"]
    name = os.path.basename(name) if name.startswith(("/bin/", "/usr/bin/")) else name
    if name == "git" and rest:
        if rest[0] in _READING_GIT or rest[:2] in (["truth", "check"], ["truth", "receipts"]):
            return READS
        return EDITS if rest[0] in _EDITING_GIT else ANYTHING
    if name == "find":
        return ANYTHING if any(word.startswith(("-exec", "-ok", "-delete", "-fprint")) for word in rest) else READS
    if name in _READING_PROGRAMS or (name == "sed" and rest[:1] == ["-n"] and "-i" not in rest):
        return READS
    is_linter = name in tools.BY_NAME and tools.BY_NAME[name].kind in ("lint", "types", "format")
    return EDITS if name in _EDITING_PROGRAMS or is_linter else ANYTHING


def effect_of_tool(tool: str) -> int:
    """For any tool but the shell."""
    if tool in _READING_TOOLS or re.search(_OUR_TOOLS, tool):
        return NOTHING
    return EDITS if tool in (*EDIT_TOOLS, "NotebookEdit", "apply_patch", *_DELEGATING_TOOLS) else ANYTHING
