"""This machine's present state. Nothing here connects, writes or signals."""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
from collections.abc import Iterator

import psutil

from truth_git.errors import Unanswered
from truth_git.text.shell import INTERPRETER

SECONDS = 3.0
_LARGEST_FILE = 512 << 20
_MOST_ENTRIES = 200_000


def is_bound(port: int) -> tuple[bool, bool]:
    """Whether a TCP socket listens on it, and whether a UDP one is bound to it."""
    sockets = [each for each in psutil.net_connections("inet") if each.laddr and each.laddr.port == port]
    states = {each.status for each in sockets}
    return psutil.CONN_LISTEN in states, psutil.CONN_NONE in states


def is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() not in (psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD)
    except psutil.NoSuchProcess:
        return False


def pids_of(name: str) -> list[int]:
    """The processes that run a program or script of this name. One that only mentions it is not among them."""
    wanted = _program(name)
    found = []
    for process in psutil.process_iter(["name", "cmdline", "status"]):
        words = [word for word in process.info["cmdline"] or [] if word]
        names = [process.info["name"] or "", *words[:1]]
        if words and re.fullmatch(INTERPRETER, _program(words[0])) and "-c" not in words[:3]:
            names += [word for word in words[1:] if not word.startswith("-")][:1]
        if (
            process.pid != os.getpid()
            and process.info["status"] != psutil.STATUS_ZOMBIE
            and wanted in map(_program, names)
        ):
            found.append(process.pid)
    return found


def _program(path: str) -> str:
    return re.sub(r"\.(?:exe|py|js|sh|rb|jar)$|:.*", "", re.split(r"[/\\]", path)[-1].lower())


def service_state(name: str) -> dict[str, str]:
    """systemd's LoadState, ActiveState and UnitFileState, of the system's unit or else the user's."""
    if psutil.WINDOWS:
        try:
            service = getattr(psutil, "win_service_get")(name).as_dict()  # noqa: B009
        except psutil.NoSuchProcess:
            return {"LoadState": "not-found"}
        active = "active" if service["status"] == "running" else "inactive"
        enabled = "enabled" if service["start_type"] == "automatic" else "disabled"
        return {"LoadState": "loaded", "ActiveState": active, "UnitFileState": enabled}
    states = []
    for scope in ("--system", "--user"):
        shown = _output("systemctl", scope, "show", "--property=LoadState,ActiveState,UnitFileState", "--", name)
        if shown and "LoadState=" in shown:
            states.append(dict(line.partition("=")[::2] for line in shown.splitlines()))
    if not states:
        raise Unanswered("no service manager answers on this machine")
    return next((state for state in states if state["LoadState"] != "not-found"), states[0])


def schedules() -> dict[str, list[str]]:
    """The entries of each scheduler that answers."""
    found = {}
    if (table := _output("crontab", "-l", empty="no crontab")) is not None:
        found["crontab"] = [line for line in table.splitlines() if not line.lstrip().startswith("#")]
    for scope in ("--system", "--user"):
        if (timers := _output("systemctl", scope, "list-timers", "--no-legend", "--no-pager")) is not None:
            found[f"systemd {scope[2:]} timers"] = timers.splitlines()
    if not found:
        raise Unanswered("neither cron nor systemd answers on this machine")
    return found


def _output(*command: str, empty: str = "\0") -> str | None:
    try:
        done = subprocess.run(command, input="", capture_output=True, text=True, errors="replace", timeout=SECONDS / 2)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout if done.returncode == 0 or empty in done.stderr else None


def free_memory() -> tuple[list[int], int]:
    """What is available and what is unused, which people both call free, and the total."""
    memory = psutil.virtual_memory()
    return [memory.available, memory.free], memory.total


def free_disk(path: str) -> tuple[list[int], int]:
    usage = psutil.disk_usage(path)
    return [usage.free], usage.free + usage.used


def _chunks(path: str) -> Iterator[bytes]:
    if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_FILE:
        raise Unanswered(f"only regular files of up to {_LARGEST_FILE >> 20} MiB are read")
    with open(path, "rb") as file:
        for _ in range((_LARGEST_FILE >> 20) + 1):
            if not (chunk := file.read(1 << 20)):
                return
            yield chunk


def line_counts(path: str) -> list[int]:
    """With a last line that has no line break, and without it, as `wc -l` counts."""
    breaks, last = 0, b"\n"
    for chunk in _chunks(path):
        breaks, last = breaks + chunk.count(b"\n"), chunk[-1:]
    return [breaks + (last != b"\n"), breaks]


def digest(path: str, algorithm: str) -> str:
    hasher = hashlib.new(algorithm, usedforsecurity=False)
    for chunk in _chunks(path):
        hasher.update(chunk)
    return hasher.hexdigest()


def entry_counts(path: str, sort: str) -> Iterator[int]:
    """Of "files", "folders" or "entries": at the top, then without hidden ones, then at any depth."""
    entries = [each for each in os.scandir(path) if sort == "entries" or each.is_dir() == (sort == "folders")]
    yield len(entries)
    yield sum(not each.name.startswith(".") for each in entries)
    total = 0
    for visited, (_, folders, files) in enumerate(os.walk(path)):
        total += len(files) * (sort != "folders") + len(folders) * (sort != "files")
        if total + visited > _MOST_ENTRIES:
            raise Unanswered(f"it holds more than {_MOST_ENTRIES:,} entries")
    yield total
