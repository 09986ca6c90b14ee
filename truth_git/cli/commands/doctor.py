"""`git truth doctor`."""

import click

from truth_git.agents.setup.installer import examine_agents
from truth_git.cli.agent_options import hooks_switched_on
from truth_git.cli.options import json_option
from truth_git.cli.statuses import show_statuses
from truth_git.git.repo import Repo
from truth_git.hooks.setup.doctor import examine
from truth_git.hooks.setup.installer import Status


@click.command("doctor")
@click.option("--user", is_flag=True, help="Also examine the agent hooks that `install --user` wrote.")
@json_option
def command(user: bool, as_json: bool) -> int:
    """Say whether the hooks really fire in this worktree, and how to fix what is wrong.

    Has git run the commit-msg hook on a sample message. Exits 1 if it finds a fault.
    """
    overrides = hooks_switched_on()
    with Repo.discover(env=overrides) as repo:
        agents = examine_agents(repo.top, user=user)
        return show_statuses(repo, [*examine(repo), *agents, *([_shell(agents)] if overrides else [])], as_json)


def _shell(agents: list[Status]) -> Status:
    cause = "it switches git's hooks off, as Gemini's does"
    if any(status.subject == "gemini" and status.state == "ok" for status in agents):
        return Status("shell", "ok", f"{cause}; Gemini's commits are checked at the end of its turn")
    return Status("shell", "warning", f"{cause}; for Gemini, run git truth install --agent gemini")
