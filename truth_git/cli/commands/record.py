"""`git truth record`."""

import os
import shlex
import stat
import time
from typing import BinaryIO

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.receipts.process import Excerpt
from truth_git.receipts.recipes import read_text
from truth_git.receipts.record import record
from truth_git.render.receipts import kept_line
from truth_git.render.text import printable, say

#: A writer that keeps us waiting this long is the command itself, and not `cat`.
_LIVE_SECONDS = 0.05


@click.command("record", context_settings={"allow_interspersed_args": False})
@click.option("--status", "--exit-code", type=click.IntRange(-64, 2**32), help="The command's exit status.")
@click.option("--output", type=click.File("rb"), help="A file that holds what it printed, or - for stdin.")
@click.option("--junit", multiple=True, type=click.Path(), help="A JUnit XML report that it wrote. May be repeated.")
@json_option
@click.argument("words", metavar="[-- COMMAND...]", nargs=-1, type=click.UNPROCESSED)
def command(
    words: tuple[str, ...], status: int | None, output: BinaryIO | None, junit: tuple[str, ...], as_json: bool
) -> None:
    """Keep a receipt for a command that already ran, marked as reported.

    It is bound to the working tree as it is now. A file changed since the output or report was written spoils it.
    """
    if not junit and not (words and (output or status is not None)):
        raise TruthError("record needs a command with its --status or --output, or a --junit report")
    excerpt, opened = Excerpt(), time.time()
    while output and (chunk := output.read(1 << 16)):
        excerpt.add(chunk)
    is_piped = output is not None and not stat.S_ISREG(os.fstat(output.fileno()).st_mode)
    began = opened if is_piped and time.time() - opened > _LIVE_SECONDS else None
    times = [os.path.getmtime(path) for path in junit if os.path.exists(path)]
    times += [os.fstat(output.fileno()).st_mtime] if output and not is_piped else []
    own = [*junit, *([os.path.realpath(f"/dev/fd/{output.fileno()}"), output.name] if output else [])]
    line = words[0] if len(words) == 1 else shlex.join(words) or "JUnit report"
    with Repo.discover() as repo:
        if is_piped and not began and not times:
            say("a log from a pipe has no time, so it counts only in a fresh checkout; give --output its file")
            times = [_only_checkout(repo)]
        # Stored as a float, a time may come out just before itself.
        ended = min(times) + 1e-6 if times else None
        receipt = record(repo, line, status, excerpt, began=began, ended=ended, junit=junit, own_files=own, say=say)
    if as_json:
        echo_json(receipt.to_json())
    else:
        echo(printable(kept_line(receipt)))


def _only_checkout(repo: Repo) -> float:
    """When HEAD was set, if that has happened just once. Otherwise, the beginning of time."""
    log = os.path.join(repo.git_dir, "logs", "HEAD")
    return os.path.getmtime(log) if read_text(log).count("\n") == 1 else 0
