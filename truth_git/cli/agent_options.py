"""What `install`, `uninstall` and `doctor` share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

import click

from truth_git.agents.setup.layouts import LAYOUTS
from truth_git.cli.statuses import show_statuses
from truth_git.errors import TruthError
from truth_git.git.repo import GitError, Repo
from truth_git.hooks.setup.installer import Status

agent_option = click.option(
    "--agent",
    "agents",
    type=click.Choice(list(LAYOUTS)),
    multiple=True,
    help="A coding agent's hooks and MCP entry too. May be repeated.",
)
user_option = click.option("--user", is_flag=True, help="In the agent's settings for you, not for this project.")


def hooks_switched_on() -> dict[str, str]:
    """Variables that undo an empty core.hooksPath from the environment, which Gemini's shell sets.

    Set-up is about the repository's hooks, wherever the command is typed.
    """
    keys = (name for name in os.environ if name.startswith("GIT_CONFIG_KEY_"))
    hooks_paths = (name for name in keys if os.environ[name].lower() == "core.hookspath")
    return {name: "core.unused" for name in hooks_paths if not os.environ.get(name.replace("KEY", "VALUE"))}


def change_setup(
    of_git: Callable[[Repo], list[Status]],
    of_agents: Callable[[Iterable[str], str | None], list[Status]],
    agents: tuple[str, ...],
    *,
    user: bool,
    as_json: bool,
) -> int:
    """Agents come first, so that a file of theirs that is refused leaves everything as it was."""
    if user and not agents:
        raise TruthError("--user needs --agent NAME")
    try:
        repo = Repo.discover(env=hooks_switched_on())
    except GitError:
        if not user:
            raise
        return show_statuses(None, of_agents(agents, None), as_json)
    with repo:
        if agents and not user and repo.work_tree is None:
            raise TruthError("an agent's project settings need a working tree: use --user")
        statuses = of_agents(agents, None if user else repo.top)
        return show_statuses(repo, [*of_git(repo), *statuses], as_json)
