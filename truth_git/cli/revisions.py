"""What the commands that take `git rev-list` arguments share."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import click

from truth_git.git.repo import Repo
from truth_git.git.walk import count, pager_command
from truth_git.render.text import say

revisions_argument = click.argument("revisions", nargs=-1, type=click.UNPROCESSED, metavar="[REV-LIST ARGS]")


class RevListCommand(click.Command):
    """Leaves what it does not know to `git rev-list`, and with it the `--` that click would swallow."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--" in args:
            args.insert(args.index("--"), "--")
        return super().parse_args(ctx, args)


class Progress:
    """A bar on stderr, which appears only once a run proves long."""

    QUIET_SECONDS = 1.0
    _WIDTH = 30

    def __init__(self, repo: Repo, revisions: tuple[str, ...], *, wanted: bool = True) -> None:
        self._repo, self._revisions = repo, revisions
        self._wanted = wanted and sys.stderr.isatty()
        self._due = time.monotonic() + self.QUIET_SECONDS
        self._total: int | None = None
        self._shown = False
        self.done = 0

    def advance(self) -> None:
        self.done += 1
        if self._wanted and time.monotonic() >= self._due:
            if self._total is None:
                self._total = count(self._repo, self._revisions) or 0
            line = f"{self.done:,}"
            if self._total:
                line = f"[{'#' * (self._WIDTH * self.done // self._total):<{self._WIDTH}}] {line}/{self._total:,}"
            click.echo(f"\rChecking commits {line}", err=True, nl=False)
            self._shown, self._due = True, time.monotonic() + 0.1

    def close(self) -> None:
        """Take the bar off the screen. The next step may bring it back."""
        if self._shown:
            click.echo("\r\x1b[K", err=True, nl=False)
            self._shown = False

    def warn(self, line: str) -> None:
        self.close()
        say(line)


@contextlib.contextmanager
def paged(repo: Repo, *, wanted: bool = True) -> Iterator[Callable[[str], None] | None]:
    """A function that writes a line to git's pager, or None if there is to be no pager."""
    command = pager_command(repo) if wanted and sys.stdout.isatty() else None
    if command is None:
        yield None
        return
    env = {"LESS": "FRX", "LV": "-c", **os.environ}
    # Leaving the pager early is no error.
    with (
        contextlib.suppress(BrokenPipeError),
        subprocess.Popen(command, shell=True, env=env, stdin=subprocess.PIPE, text=True, errors="replace") as pager,
    ):
        try:
            yield lambda line: print(line, file=pager.stdin, flush=True)
        except KeyboardInterrupt:
            # The pager still holds the terminal, and got the same signal.
            with contextlib.suppress(BrokenPipeError):
                pager.communicate()
            raise
