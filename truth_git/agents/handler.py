"""What each event does."""

from __future__ import annotations

import os
import re
import time

from truth_git.agents import turns
from truth_git.agents.dialects import is_clipped
from truth_git.agents.events import Event, Opened, Payload, Prompted, Ran, Said, Session
from truth_git.git.repo import GitError, Repo
from truth_git.receipts.commands import is_check
from truth_git.settings import Settings, load_settings

# What `timeout` exits with, and what a shell reports for a signal.
_CUT_SHORT = (124, *range(129, 160))
_IN_BACKGROUND = r"(?<![&>|<])&(?![&>])"


def handle(session: Session, event: Event) -> Payload | None:
    """The answer for the agent, if there is one."""
    try:
        repo = Repo.discover(session.folder)
    except (GitError, ValueError):
        return None
    with repo:
        if repo.work_tree is None:
            return None
        settings = load_settings(repo)
        if settings.agent_scope == "installed" and not _is_installed(repo):
            return None
        if isinstance(event, Ran):
            _keep_receipt(repo, settings, event)
        elif isinstance(event, Opened):
            if event.resumed and turns.load(repo, session) is None:
                turns.save(repo, session, turns.Conversation())
        elif isinstance(event, Prompted):
            turns.begin(repo, session, event.prompt)
        elif isinstance(event, Said):
            turns.save(repo, session, (turns.load(repo, session) or turns.Conversation())._replace(said=event.text))
        else:
            from truth_git.agents.stop import end_turn

            return end_turn(repo, settings, session, event)
    return None


def _is_installed(repo: Repo) -> bool:
    from truth_git.agents.setup.installer import installed_agents
    from truth_git.hooks.setup.installer import is_installed

    return is_installed(repo) or bool(installed_agents(repo.top))


def _keep_receipt(repo: Repo, settings: Settings, run: Ran) -> None:
    unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", run.command)
    if run.status < 0 or run.status in _CUT_SHORT or re.search(_IN_BACKGROUND, unquoted):
        return
    if is_check(run.command, settings.commands):
        from truth_git.receipts.record import record

        began = None if run.milliseconds is None else time.time() - run.milliseconds / 1000
        folder = _starting_folder(os.path.join(repo.cwd, run.folder), run.command)
        record(
            repo,
            run.command,
            run.status,
            run.output,
            cwd=folder,
            began=began,
            clipped=is_clipped(run),
            settings=settings,
        )


def _starting_folder(folder: str, command: str) -> str:
    """A shell that keeps its folder between commands is reported where `cd` has left it."""
    folder = os.path.normpath(folder)
    if moved := re.match(r"""\s*cd\s+["']?([^\s"';&|]+)""", command):
        step = os.sep + os.path.normpath(moved[1])
        if folder.endswith(step) and not os.path.isdir(folder + step):
            return folder.removesuffix(step)
    return folder
