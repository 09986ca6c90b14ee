"""`git truth doctor`."""

import click

from truth_git.agents.setup.installer import examine_agents
from truth_git.cli.options import json_option
from truth_git.cli.statuses import show_statuses
from truth_git.git.repo import Repo
from truth_git.hooks.setup.doctor import examine


@click.command("doctor")
@click.option("--user", is_flag=True, help="Also examine the agent hooks that `install --user` wrote.")
@json_option
def command(user: bool, as_json: bool) -> int:
    """Say whether the hooks really fire in this worktree, and how to mend what is wrong.

    Has git run the commit-msg hook on a sample message. Exits 1 if it finds a fault.
    """
    with Repo.discover() as repo:
        return show_statuses(repo, [*examine(repo), *examine_agents(repo.top, user=user)], as_json)
