"""`git truth push`."""

import click

from truth_git.cli.options import json_option
from truth_git.cli.transfer import transfer
from truth_git.receipts.sharing import push


@click.command("push")
@click.argument("remote", required=False)
@json_option
def command(remote: str | None, as_json: bool) -> None:
    """Share the receipts of pushed commits, in refs/notes/truth. Push the commits first."""
    transfer(push, remote, "pushed", "no receipt fits a commit that the remote has; git push comes first", as_json)
