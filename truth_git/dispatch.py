"""Finding a hook by its name, and keeping its own failures out of the user's way."""

import os

from truth_git.errors import describe
from truth_git.hooks import PROBE_VARIABLE, REJECTED_VARIABLE
from truth_git.render.text import say

#: The module of each hook, which holds `run(args) -> int`.
_HOOKS = {"commit-msg": "hooks.commit_msg", "pre-push": "hooks.pre_push", "run": "hooks.run", "agent": "agents.hook"}


def run_hook(name: str, args: list[str]) -> int:
    rejected = int(os.environ.pop(REJECTED_VARIABLE, 1))
    if not (module := _HOOKS.get(name.replace("_", "-"))):
        say(f"unknown hook: {name}")
        return 2
    try:
        run = __import__(f"truth_git.{module}", fromlist=["run"]).run
        if probe := os.environ.get(PROBE_VARIABLE):
            with open(probe, "a"):
                return 0
        status: int = run(args)
        return rejected if status == 1 else status
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("TRUTH_DEBUG"):
            raise
        say(f"the {name} hook could not run, so nothing was checked: {describe(error)}")
        return 0
