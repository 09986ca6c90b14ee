"""`git truth doctor`."""

import click

from truth_git.cli.options import json_option
from truth_git.cli.statuses import show_statuses
from truth_git.git.repo import Repo
from truth_git.hooks.setup.doctor import examine


@click.command("doctor")
@json_option
def command(as_json: bool) -> int:
    """Say whether the hooks really fire in this worktree, and how to mend what is wrong.

    Has git run the commit-msg hook on a sample message. Exits 1 if it finds a fault.
    """
    with Repo.discover() as repo:
        return show_statuses(repo, examine(repo), as_json)
