"""`git truth run`."""

import gc
import sys
from functools import partial

import click

from truth_git.cli.running import announce
from truth_git.receipts.session import STAGED, run_with_receipt
from truth_git.render.text import say


@click.command("run", context_settings={"allow_interspersed_args": False})
@click.option("--staged", is_flag=True, help="Run on exactly what is staged: on a copy, if the working tree differs.")
@click.option("--on", metavar="REV", default="", help="Run on exactly the content of a commit or a tree, likewise.")
@click.option("--isolated", is_flag=True, help="Run on a copy of the staged tree, with no network and no other writes.")
@click.option("--prove", is_flag=True, help="Run on the staged tree, then on HEAD with only the test changes.")
@click.option("--figures", is_flag=True, help="Keep the labelled numbers of its output, as a source for figures.")
@click.option("-q", "--quiet", is_flag=True, help="Do not say what the receipt holds.")
@click.option("--json", "as_json", is_flag=True, help="Print the receipt as JSON, on the last line of stderr.")
@click.argument("words", metavar="-- COMMAND...", nargs=-1, required=True, type=click.UNPROCESSED)
def command(
    words: tuple[str, ...],
    staged: bool,
    on: str,
    isolated: bool,
    prove: bool,
    figures: bool,
    quiet: bool,
    as_json: bool,
) -> None:
    """Run a command, and keep a receipt bound to the content that it ran on.

    Its input, output, signals and exit status pass through unchanged.
    """
    if on and (staged or isolated or prove):
        raise click.UsageError("--on cannot go with --staged, --isolated or --prove, which run on the staged tree")
    tell = partial(announce, prove=prove, quiet=quiet, as_json=as_json)

    # What has been imported is no garbage, and looking through it at exit takes time.
    gc.freeze()
    reader = None
    if figures:
        from truth_git.figures.output import OutputFigures

        reader = OutputFigures()
    sys.exit(
        run_with_receipt(
            list(words), say, tell, isolated=isolated, prove=prove, on=STAGED if staged else on, reader=reader
        )
    )
