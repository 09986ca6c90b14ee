"""The `git-truth` executable. Hooks are handed over before click is imported."""

import io
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    words = sys.argv[1:]
    if len(words) > 1 and words[0] == "hook" and not words[1].startswith("-"):
        from truth_git.hooks.dispatch import run_hook

        sys.exit(run_hook(words[1], words[2:]))
    from truth_git.cli.main import run

    run()
