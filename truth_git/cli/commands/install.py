"""`git truth install`."""

import click

from truth_git.agents.setup.installer import install_agents
from truth_git.cli.agent_options import agent_option, change_setup, user_option
from truth_git.cli.options import json_option
from truth_git.hooks.setup.installer import install


@click.command("install")
@agent_option
@user_option
@json_option
def command(agents: tuple[str, ...], user: bool, as_json: bool) -> int:
    """Add the commit-msg and pre-push hooks to this repository.

    A hook that is already there keeps running. Where a hook manager must be told, prints what to add and exits 1.
    """
    return change_setup(install, install_agents, agents, user=user, as_json=as_json)
