"""Finding a hook by its name, and keeping its own failures out of the user's way."""

import contextlib
import os
import sys

from truth_git.errors import describe
from truth_git.render.text import printable

#: `doctor` sets this to a path. A hook that is reached creates that file and does nothing else.
PROBE_VARIABLE = "TRUTH_PROBE"
#: The installed script sets this to the status that should mean "rejected", since a Python that cannot start exits 1.
REJECTED_VARIABLE = "TRUTH_REJECTED_STATUS"


def run_hook(name: str, args: list[str]) -> int:
    """Call `run(args)` in the module of this package that is named after the hook."""
    rejected = int(os.environ.pop(REJECTED_VARIABLE, 1))
    module_name = name.replace("-", "_")
    try:
        run = None
        if module_name.isidentifier() and _exists(module_name):
            run = getattr(__import__(f"truth_git.hooks.{module_name}", fromlist=["run"]), "run", None)
        if run is None:
            say(f"unknown hook: {name}")
            return 2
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


def say(line: str) -> None:
    """One line on stderr, which is where git shows what a hook says."""
    show(f"git truth: {printable(line)}")


def show(text: str) -> None:
    """Text that is already safe for a terminal. A closed pipe changes no verdict."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def _exists(module_name: str) -> bool:
    path = os.path.join(os.path.dirname(__file__), module_name)
    return os.path.exists(path + ".py") or os.path.isdir(path)
