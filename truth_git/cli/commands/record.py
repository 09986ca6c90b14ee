"""`git truth record`."""

import os
import shlex
import stat
from typing import BinaryIO

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.hooks.dispatch import say
from truth_git.receipts.process import Excerpt
from truth_git.receipts.record import record
from truth_git.render.receipts import kept_line
from truth_git.render.text import printable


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

    It is bound to the working tree as it is now. A file edited since the output or report was written spoils it.
    """
    if not junit and not (words and (output or status is not None)):
        raise TruthError("record needs a command with its --status or --output, or a --junit report")
    excerpt, files = Excerpt(), list(junit)
    if output:
        while chunk := output.read(1 << 16):
            excerpt.add(chunk)
        files += [output.name] * (stat.S_ISREG(os.fstat(output.fileno()).st_mode) and os.path.isfile(output.name))
    written = min((os.path.getmtime(path) for path in files if os.path.exists(path)), default=None)
    line = words[0] if len(words) == 1 else shlex.join(words) or "JUnit report"
    with Repo.discover() as repo:
        # Stored as a float, a time may come out just before itself.
        began = written and written + 1e-6
        receipt = record(repo, line, status, excerpt, began=began, junit=junit, own_files=files, say=say)
    if as_json:
        echo_json(receipt.to_json())
    else:
        echo(printable(kept_line(receipt)))
