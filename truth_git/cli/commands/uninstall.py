"""`git truth uninstall`."""

import click

from truth_git.agents.setup.installer import uninstall_agents
from truth_git.cli.agent_options import agent_option, change_setup, user_option
from truth_git.cli.options import json_option
from truth_git.hooks.setup.installer import uninstall


@click.command("uninstall")
@agent_option
@user_option
@json_option
def command(agents: tuple[str, ...], user: bool, as_json: bool) -> int:
    """Remove the hooks, and put back those that were there before.

    The ledger stays.
    """
    return change_setup(uninstall, uninstall_agents, agents, user=user, as_json=as_json)
