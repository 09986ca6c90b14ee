"""`git truth uninstall`."""

import click

from truth_git.cli.options import json_option
from truth_git.cli.statuses import show_statuses
from truth_git.git.repo import Repo
from truth_git.hooks.setup.installer import uninstall


@click.command("uninstall")
@json_option
def command(as_json: bool) -> int:
    """Remove the hooks, and put back those that were there before.

    The ledger stays.
    """
    with Repo.discover() as repo:
        return show_statuses(repo, uninstall(repo), as_json)
