"""The pre-commit id `truth-run`: the project's own command, in the project's own environment."""

from __future__ import annotations

import os
import sys

from truth_git.git.nested import for_another
from truth_git.receipts.session import STAGED, run_with_receipt
from truth_git.render.receipts import kept_line
from truth_git.render.text import say

_MANAGERS_MARKS = (".install_state_v1", ".install_state_v2", ".prek-hook.json")
_BIN = "Scripts" if os.name == "nt" else "bin"


def run(args: list[str]) -> int:
    words = args[args[:1] == ["--"] :]
    if not words:
        say("truth-run needs a command, such as: args: [pytest]")
        return 2
    if len(words) == 1 and " " in words[0] and not os.path.exists(words[0]):
        words = ["sh", "-c", words[0]]
    return run_with_receipt(words, say, lambda receipt: say(kept_line(receipt)), on=STAGED, env=project_environment())


def project_environment() -> dict[str, str]:
    """Without the virtual environment that the hook manager made for us, and with the user's or the project's."""
    # A test that makes a repository of its own would otherwise write to the index of the commit being made.
    env = for_another(os.environ)
    path = os.get_exec_path()
    if any(os.path.exists(os.path.join(sys.prefix, mark)) for mark in _MANAGERS_MARKS):
        path = [folder for folder in path if os.path.realpath(os.path.dirname(folder)) != os.path.realpath(sys.prefix)]
        env.pop("VIRTUAL_ENV", None)
    # The project's own comes first, unless the user has activated another.
    active = [os.path.dirname(folder) for folder in path] if "VIRTUAL_ENV_PROMPT" in env or "VIRTUAL_ENV" in env else []
    for prefix in (*active, os.path.abspath(".venv"), os.path.abspath("venv")):
        if os.path.exists(os.path.join(prefix, "pyvenv.cfg")):
            env["VIRTUAL_ENV"] = prefix
            path.insert(0, os.path.join(prefix, _BIN))
            break
    return env | {"PATH": os.pathsep.join(path)}
