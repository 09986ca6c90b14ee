"""`git truth install`."""

import click

from truth_git.cli.options import json_option
from truth_git.cli.statuses import show_statuses
from truth_git.git.repo import Repo
from truth_git.hooks.setup.installer import install


@click.command("install")
@json_option
def command(as_json: bool) -> int:
    """Add the commit-msg and pre-push hooks to this repository.

    A hook that is already there keeps running. Where a hook manager must be told, prints what to add and exits 1.
    """
    with Repo.discover() as repo:
        return show_statuses(repo, install(repo), as_json)
