"""`git truth fetch`."""

import click

from truth_git.cli.options import json_option
from truth_git.cli.transfer import transfer
from truth_git.receipts.sharing import fetch


@click.command("fetch")
@click.argument("remote", required=False)
@json_option
def command(remote: str | None, as_json: bool) -> None:
    """Get the receipts that others have shared in refs/notes/truth."""
    transfer(fetch, remote, "fetched", "no new receipts", as_json)
