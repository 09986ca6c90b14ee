"""What each event does."""

from __future__ import annotations

from truth_git.agents import journal, runs, turns
from truth_git.agents.events import Ended, Event, Notified, Opened, Payload, Prompted, Ran, Said, Session, Stopped
from truth_git.git.repo import GitError, Repo
from truth_git.settings import Settings, load_settings


def handle(session: Session, event: Event, *, is_noted: bool) -> Payload | None:
    """The answer for the agent, if there is one. `is_noted` says that the journal has the event."""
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
        if not is_noted:
            journal.start(session)
            journal.note(session, event)
        if journal.is_repeat(session, event):
            return None
        if isinstance(event, Stopped):
            from truth_git.agents.stop import end_turn

            return end_turn(repo, settings, session, event)
        _remember(repo, settings, session, event)
    return None


def _remember(repo: Repo, settings: Settings, session: Session, event: Event) -> None:
    match event:
        case Ran():
            runs.keep_run(repo, settings, session, event)
        case Ended():
            runs.keep_jobs(repo, settings, session, [event])
        case Notified():
            runs.keep_jobs(repo, settings, session, event.ended)
            if not turns.load(repo, session).is_open:
                turns.begin(repo, session, "")
        case Opened(resumed=True):
            turns.save(repo, session, turns.load(repo, session))
        case Prompted():
            turns.begin(repo, session, event.prompt)
        case Said():
            turns.save(repo, session, turns.load(repo, session)._replace(said=event.text))


def _is_installed(repo: Repo) -> bool:
    from truth_git.agents.setup.installer import installed_agents
    from truth_git.hooks.setup.installer import is_installed

    return is_installed(repo) or bool(installed_agents(repo.top))
