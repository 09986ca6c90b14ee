"""Finding a hook by its name, and keeping its own failures out of the user's way."""

import os
import sys

from truth_git.errors import describe
from truth_git.render.text import printable


def run_hook(name: str, args: list[str]) -> int:
    """Call `run(args)` in the module of this package that is named after the hook."""
    module_name = name.replace("-", "_")
    try:
        run = None
        if module_name.isidentifier() and _exists(module_name):
            run = getattr(__import__(f"truth_git.hooks.{module_name}", fromlist=["run"]), "run", None)
        if run is None:
            say(f"unknown hook: {name}")
            return 2
        status: int = run(args)
        return status
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("TRUTH_DEBUG"):
            raise
        say(f"the {name} hook could not run, so nothing was checked: {describe(error)}")
        return 0


def say(line: str) -> None:
    """One line on stderr, which is where git shows what a hook says."""
    print(f"git truth: {printable(line)}", file=sys.stderr)


def _exists(module_name: str) -> bool:
    path = os.path.join(os.path.dirname(__file__), module_name)
    return os.path.exists(path + ".py") or os.path.isdir(path)
