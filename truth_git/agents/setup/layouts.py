"""Where each agent keeps its settings, and how it wants a hook written."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, NamedTuple

from truth_git.agents.dialects import COPY_VARIABLE, READERS

EXECUTABLE = "git-truth"
SERVER = "git-truth"
_SECONDS = 60


class Layout(NamedTuple):
    #: The agent's folder in the home directory, and the variable that moves it.
    home: str
    variable: str
    #: Each a pair: from the top of a project, and from that folder.
    hooks: tuple[str, str]
    servers: tuple[str, str]
    skills: tuple[str, str]
    #: The tools whose results the hooks read.
    tools: str
    #: Its transcripts, as a pattern from that folder.
    transcripts: str = ""
    #: What the user still has to do.
    note: str = ""


LAYOUTS = {
    "claude": Layout(
        ".claude",
        "CLAUDE_CONFIG_DIR",
        (".claude/settings.json", "settings.json"),
        (".mcp.json", "../.claude.json"),
        (".claude/skills", "skills"),
        "Bash",
        "projects/*/*.jsonl",
    ),
    "codex": Layout(
        ".codex",
        "CODEX_HOME",
        (".codex/hooks.json", "hooks.json"),
        (".codex/config.toml", "config.toml"),
        (".codex/skills", "skills"),
        "Bash",
        "sessions/*/*/*/rollout-*.jsonl",
        "Codex runs a hook only once you have trusted it",
    ),
    "cursor": Layout(
        ".cursor",
        "",
        (".cursor/hooks.json", "hooks.json"),
        (".cursor/mcp.json", "mcp.json"),
        (".cursor/skills", "skills"),
        "Shell",
    ),
    "gemini": Layout(
        ".gemini",
        "",
        (".gemini/settings.json", "settings.json"),
        (".gemini/settings.json", "settings.json"),
        (".gemini/skills", "skills"),
        "run_shell_command|invoke_agent",
        "tmp/*/chats/session-*.jsonl",
    ),
    "copilot": Layout(
        ".copilot",
        "COPILOT_HOME",
        (".github/hooks/git-truth.json", "hooks/git-truth.json"),
        (".github/mcp.json", "mcp-config.json"),
        (".github/skills", "skills"),
        "bash|read_bash",
        "session-state/*/events.jsonl",
        "Copilot runs a project's hooks and server only once you have trusted the folder",
    ),
}
#: The agents whose file of hooks has a version, and lists them without groups.
FLAT = ("cursor", "copilot")


def path_of(agent: str, places: tuple[str, str], top: str | None) -> Path:
    """In the project at `top`, or the user's own where that is None."""
    if top is not None:
        return Path(top, places[0])
    is_moved = os.environ.get(LAYOUTS[agent].variable)
    return Path(os.path.normpath(home_of(agent) / (places[1].removeprefix("../") if is_moved else places[1])))


def home_of(agent: str) -> Path:
    return Path(os.environ.get(LAYOUTS[agent].variable) or Path.home() / LAYOUTS[agent].home)


def hook_entries(agent: str, executable: str = EXECUTABLE, *, user: bool = False) -> dict[str, dict[str, Any]]:
    """One for each event. Where the tool is missing or broken, the command says nothing and exits 0."""
    import shlex

    program, entries = shlex.quote(executable), {}
    for event in READERS[agent]:
        call = f"{COPY_VARIABLE}=user " * user + f"{program} hook agent {agent}" + f" {event}" * (agent == "copilot")
        command = f"command -v {program} >/dev/null && {call} || exit 0"
        matcher = {"matcher": LAYOUTS[agent].tools} if "Tool" in event else {}
        entry: dict[str, Any]
        if agent == "copilot":
            entry = {"type": "command", "bash": command, "timeoutSec": _SECONDS}
        elif agent == "cursor":
            entry = {"command": command, "timeout": _SECONDS}
        else:
            timeout = _SECONDS * 1000 if agent == "gemini" else _SECONDS
            entry = {"hooks": [{"type": "command", "command": command, "timeout": timeout}]}
        entries[event] = matcher | entry
    return entries


def server_entry(agent: str, executable: str = EXECUTABLE) -> dict[str, Any]:
    # Copilot's `tools` says which tools are offered, not which may run unasked.
    return {"command": executable, "args": ["mcp"]} | ({"type": "local", "tools": ["*"]} if agent == "copilot" else {})
