"""The `git-truth` executable. Hooks and a plain `run` are handed over before click is imported."""

import gc
import io
import os
import sys


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":
        # Messages are UTF-8, and a path from git must read the same as in them.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Collecting garbage during imports would cost a tenth of a short command's time.
    gc.set_threshold(100_000)
    words = sys.argv[1:]
    if len(words) > 1 and words[0] == "hook" and not words[1].startswith("-"):
        from truth_git.dispatch import run_hook

        _exit_at_once(run_hook(words[1], words[2:]))
    if len(words) > 2 and words[:2] == ["run", "--"]:
        from truth_git.cli.running import run_plainly

        _exit_at_once(run_plainly(words[2:]))
    from truth_git.cli.main import run

    run()


def _exit_at_once(status: int) -> None:
    """Taking the interpreter apart would cost another tenth."""
    import atexit
    import contextlib

    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(status)
