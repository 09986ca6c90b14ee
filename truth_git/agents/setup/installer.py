"""Installing, uninstalling and examining. `top` is the project's folder, or None for the user's own settings."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from truth_git.agents.setup import skills
from truth_git.agents.setup.document import Document
from truth_git.agents.setup.layouts import EXECUTABLE, FLAT, LAYOUTS, SERVER, hook_entries, path_of, server_entry
from truth_git.errors import TruthError
from truth_git.hooks.setup.installer import Status
from truth_git.hooks.setup.script import content_of

_OUR_CALL = r"truth(?:\.exe)?'? hook agent "


def install_agents(agents: Iterable[str], top: str | None) -> list[Status]:
    """Every file is read before any is written, so that a refusal leaves nothing half done."""
    executable = EXECUTABLE if top else _own_executable()
    documents = _Documents()
    statuses = []
    for agent in dict.fromkeys(agents):
        hooks, servers = documents.of(agent, top)
        _add_hooks(agent, hooks, hook_entries(agent, executable, user=top is None))
        _add_server(agent, servers, executable)
        places = " and ".join(dict.fromkeys(str(each.path) for each in (hooks, servers)))
        done = "installed" if hooks.is_changed or servers.is_changed else "already installed"
        statuses.append(_noted(agent, f"{done} in {places}"))
    documents.save()
    for status in statuses:
        skills.write(status.subject, top)
    if statuses and not shutil.which(executable):
        statuses.append(Status("PATH", "warning", f"{executable} is not on it, and the hooks do nothing until it is"))
    return statuses


def uninstall_agents(agents: Iterable[str], top: str | None) -> list[Status]:
    documents = _Documents()
    statuses = []
    for agent in dict.fromkeys(agents):
        hooks, servers = documents.of(agent, top)
        _remove_hooks(hooks)
        if agent in FLAT and hooks.is_changed and set(hooks.data) == {"version"}:
            hooks.data.clear()
        key = _servers_key(agent)
        if isinstance(listed := servers.data.get(key), dict) and SERVER in listed:
            del listed[SERVER]
            if not listed:
                del servers.data[key]
        statuses.append(
            Status(agent, "ok", "removed" if hooks.is_changed or servers.is_changed else "was not installed")
        )
    documents.save()
    for status in statuses:
        skills.remove(status.subject, top)
    return statuses


def installed_agents(top: str | None) -> list[str]:
    files = {agent: path_of(agent, layout.hooks, top) for agent, layout in LAYOUTS.items()}
    return [agent for agent, path in files.items() if re.search(_OUR_CALL + agent, content_of(path))]


def examine_agents(top: str, *, user: bool = False) -> list[Status]:
    """Nothing for an agent that is not set up. The user's own settings are read only when asked for."""
    found = [(agent, place) for place in (top, None)[: 1 + user] for agent in installed_agents(place)]
    return [_examined(agent, place) for agent, place in found]


def _examined(agent: str, top: str | None) -> Status:
    again = f"run git truth install --agent {agent}" + " --user" * (top is None)
    try:
        document = Document(path_of(agent, LAYOUTS[agent].hooks, top))
        events = document.table("hooks")
    except TruthError as error:
        return Status(agent, "fault", str(error).replace(" is left as it is, since it", ""))
    commands = {event: list(_our_commands(events.get(event))) for event in hook_entries(agent)}
    if missing := [event for event, found in commands.items() if not found]:
        works = all(event.lower().startswith("subagent") for event in missing)
        detail = f"{document.path} has no hook for {', '.join(missing)}: {again}"
        return Status(agent, "warning" if works else "fault", detail)
    program = re.match(r"command -v '?(.+?)'? >", next(iter(commands.values()))[0])
    if program and not shutil.which(program[1]):
        remedy = again if os.path.isabs(program[1]) else "put it on PATH"
        return Status(agent, "fault", f"its hooks do nothing, as {program[1]} is not found: {remedy}")
    if document.data.get("disableAllHooks"):
        return Status(agent, "fault", f"{document.path} sets disableAllHooks")
    tools = {matcher for event in commands if "Tool" in event for _, matcher in _ours(events[event])}
    if tools != {LAYOUTS[agent].tools}:
        return Status(agent, "warning", f"{document.path} does not ask for the results of the right tools: {again}")
    return _noted(agent, f"hooks are in {document.path} (read, not run)")


def _noted(agent: str, detail: str) -> Status:
    return Status(agent, "ok", "; ".join(filter(None, [detail, LAYOUTS[agent].note])))


class _Documents:
    def __init__(self) -> None:
        self._open: dict[Path, Document] = {}

    def of(self, agent: str, top: str | None) -> tuple[Document, Document]:
        """Its file of hooks and its file of servers, which may be one."""
        layout = LAYOUTS[agent]
        return self._at(path_of(agent, layout.hooks, top)), self._at(path_of(agent, layout.servers, top))

    def _at(self, path: Path) -> Document:
        if path.resolve() not in self._open:
            self._open[path.resolve()] = Document(path)
        return self._open[path.resolve()]

    def save(self) -> None:
        for document in self._open.values():
            if document.is_changed:
                document.save()


def _own_executable() -> str:
    """An agent that starts from the desktop may not have the shell's PATH."""
    return shutil.which(EXECUTABLE, path=os.path.dirname(sys.executable)) or shutil.which(EXECUTABLE) or EXECUTABLE


def _servers_key(agent: str) -> str:
    return "mcp_servers" if agent == "codex" else "mcpServers"


def _add_server(agent: str, document: Document, executable: str) -> None:
    """What the user has added to our entry, such as variables, stays."""
    servers = document.table(_servers_key(agent))
    entry = servers.get(SERVER)
    if not isinstance(entry, dict):
        servers[SERVER] = server_entry(agent, executable)
    elif os.path.basename(str(entry.get("command"))) == EXECUTABLE and entry["command"] != executable:
        entry["command"] = executable


def _add_hooks(agent: str, document: Document, entries: dict[str, dict[str, Any]]) -> None:
    if agent in FLAT:
        document.data.setdefault("version", 1)
    events = document.table("hooks")
    for event, entry in entries.items():
        listed = events.setdefault(event, [])
        if not isinstance(listed, list):
            raise document.refusal(f'its "{event}" is no list')
        if _ours(listed) != _ours([entry]):
            listed[:] = [*_without_ours(listed), entry]


def _remove_hooks(document: Document) -> None:
    events = document.data.get("hooks")
    ours = [event for event, listed in events.items() if any(_our_commands(listed))] if isinstance(events, dict) else []
    for event in ours:
        events[event] = _without_ours(events[event])
        if not events[event]:
            del events[event]
    if ours and not events:
        del document.data["hooks"]


def _our_commands(listed: Any) -> Iterator[str]:
    for entry in listed if isinstance(listed, list) else ():
        if isinstance(entry, dict):
            command = str(entry.get("command") or entry.get("bash"))
            yield from [command] if re.search(_OUR_CALL, command) else _our_commands(entry.get("hooks"))


def _ours(listed: list[Any]) -> list[tuple[str, Any]]:
    """Each of our commands with its matcher. Anything else, such as a timeout, is the user's to change."""
    return [(command, entry.get("matcher")) for entry in listed for command in _our_commands([entry])]


def _without_ours(listed: list[Any]) -> list[Any]:
    """A group that also holds the user's own hooks keeps those."""
    kept = []
    for entry in listed:
        if not any(_our_commands([entry])):
            kept.append(entry)
        elif isinstance(entry.get("hooks"), list) and (others := _without_ours(entry["hooks"])):
            kept.append(entry | {"hooks": others})
    return kept
