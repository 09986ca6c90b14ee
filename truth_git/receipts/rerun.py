"""The part of a recorded command that is safe to run again: its checks, without the commit that followed them."""

from __future__ import annotations

import os
import re
import shlex

from truth_git.receipts.commands import is_check
from truth_git.receipts.idle import IDLE, NOTHING_RAN
from truth_git.receipts.receipt import Receipt, Step
from truth_git.text import shell

_SETS_UP = ("cd", "export", "source", ".")
_TAKE_PATHS = ("pytest", "unittest", "jest", "vitest", "mocha", "rspec")
#: What makes each task runner pass over its cache.
_FORCED = "env MAKEFLAGS=B TURBO_FORCE=true NX_SKIP_NX_CACHE=true"


def command_again(receipt: Receipt, step: Step, own: tuple[tuple[str, str], ...]) -> str:
    """Empty if it was not stored whole, or is bound to prove nothing again."""
    line = _joined(_checks_in(receipt.command, own)) if step.doubt != IDLE and step.tool != "junit" else ""
    return _forced(line, step) if line and step.doubt == NOTHING_RAN else line


def bare_command(receipt: Receipt, step: Step, paths: list[str]) -> str:
    """Its runner, started in the same way, on just these paths or else the whole suite. Empty if there is none."""
    *before, last = _checks_in(receipt.command, ()) or [[]]
    names = [os.path.basename(word) for word in last]
    if step.tool not in _TAKE_PATHS or step.tool not in names or (paths and (before or receipt.folder)):
        return ""
    start = [word for word in last[: names.index(step.tool) + 1] if not re.match(r"\w+=.*\[redacted\]", word)]
    return _joined([*filter(_sets_up, before), [*start, *["run"] * (step.tool == "vitest"), *paths]])


def _checks_in(command: str, own: tuple[tuple[str, str], ...]) -> list[list[str]]:
    commands = [simple.words for simple in shell.parse(command)]
    if len(commands) == 1 and len(commands[0]) == 3 and re.fullmatch(r"(?:ba|da|z)?sh -l?c", _start(commands[0])):
        commands = [simple.words for simple in shell.parse(commands[0][2])]
    if len(commands) == 1:
        return commands
    checks = [at for at, words in enumerate(commands) if is_check(shlex.join(words), own)]
    return [
        words for at, words in enumerate(commands[: max(checks, default=-1) + 1]) if at in checks or _sets_up(words)
    ]


def _joined(commands: list[list[str]]) -> str:
    script = " && ".join(map(shlex.join, commands))
    if "[redacted]" in script or "[path]" in script or "…" in script:
        return ""
    if len(commands) > 1:
        return f"{'bash' if 'source' in script else 'sh'} -c {shlex.quote(script)}"
    return "env " * bool(re.match(r"\w+=", script)) + script


def _start(words: list[str]) -> str:
    return f"{os.path.basename(words[0])} {words[1]}"


def _sets_up(words: list[str]) -> bool:
    return bool(words) and words[0] in _SETS_UP


def _forced(line: str, step: Step) -> str:
    if line.startswith("make"):
        return line.replace("make", "make -B", 1)
    return f"{line} --rerun-tasks" if step.tool == "gradle" else f"{_FORCED} {line}"
