"""The `git-truth` executable. Hooks are handed over before click is imported."""

import io
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    words = sys.argv[1:]
    if len(words) > 1 and words[0] == "hook" and not words[1].startswith("-"):
        _run_hook_and_exit(words[1], words[2:])
    from truth_git.cli.main import run

    run()


def _run_hook_and_exit(name: str, args: list[str]) -> None:
    """Collecting garbage during imports, and taking the interpreter apart, would cost a fifth of a hook's time."""
    import atexit
    import contextlib
    import gc
    import os

    gc.set_threshold(100_000)
    from truth_git.hooks.dispatch import run_hook

    status = run_hook(name, args)
    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(status)
