"""The part of a recorded command that is safe to run again: its checks, without the commit that followed them."""

from __future__ import annotations

import os
import re
import shlex

from truth_git.receipts import shell
from truth_git.receipts.commands import is_check
from truth_git.receipts.receipt import Receipt, Step
from truth_git.receipts.steps import IDLE, NOTHING_RAN

_SETS_UP = ("cd", "export", "source", ".", "(", ")")
#: What makes each task runner pass over its cache.
_FORCED = "env MAKEFLAGS=B TURBO_FORCE=true NX_SKIP_NX_CACHE=true"


def command_again(receipt: Receipt, step: Step, own: tuple[tuple[str, str], ...]) -> str:
    """Empty if it was not stored whole, or is bound to prove nothing again."""
    if step.doubt == IDLE:
        return ""
    commands = [simple.words for simple in shell.parse(receipt.command)]
    is_wrapped = (
        len(commands) == 1 and len(commands[0]) == 3 and re.fullmatch(r"(?:ba|da|z)?sh -l?c", _start(commands[0]))
    )
    if is_wrapped:
        commands = [simple.words for simple in shell.parse(commands[0][2])]
    if len(commands) > 1:
        checks = [at for at, words in enumerate(commands) if is_check(shlex.join(words), own)]
        last = max(checks, default=-1)
        commands = [words for at, words in enumerate(commands[: last + 1]) if at in checks or _sets_up(words)]
    script = " && ".join(shlex.join(words) for words in commands if words not in (["("], [")"]))
    if not script or "[redacted]" in script or "[path]" in script or script.endswith("…") or step.tool == "junit":
        return ""
    line = script if len(commands) == 1 else f"{'bash' if 'source' in script else 'sh'} -c {shlex.quote(script)}"
    return _forced(line, step) if step.doubt == NOTHING_RAN else "env " * bool(re.match(r"\w+=", line)) + line


def _start(words: list[str]) -> str:
    return f"{os.path.basename(words[0])} {words[1]}"


def _sets_up(words: list[str]) -> bool:
    return bool(words) and words[0] in _SETS_UP


def _forced(line: str, step: Step) -> str:
    if line.startswith("make"):
        return line.replace("make", "make -B", 1)
    return f"{line} --rerun-tasks" if step.tool == "gradle" else f"{_FORCED} {line}"
