"""The commits of a turn. Git's hooks may never have seen them: Gemini switches those off, and any agent can."""

from __future__ import annotations

import os
from collections.abc import Iterator

from truth_git.agents.activity import Activity
from truth_git.agents.feedback import Checked
from truth_git.agents.turns import Conversation
from truth_git.errors import TruthError, describe
from truth_git.git.moves import commits_since, head_moves, is_on_a_remote, other_worktrees
from truth_git.git.objects import Commit
from truth_git.git.repo import Repo
from truth_git.ledger.checks import author_of, record_check
from truth_git.policy import blocks, objections
from truth_git.render.text import say
from truth_git.settings import Settings

#: The newest are checked. The hook has a minute, and pre-push sees the rest.
_MOST_COMMITS = 50


def commits_checked(repo: Repo, settings: Settings, known: Conversation) -> list[Checked]:
    """Those with claims that do not hold. Trouble here does not keep the reply from being checked."""
    try:
        return list(_wrong(repo, settings, known))
    except TruthError as error:
        say(f"the commits of this turn were not all checked: {describe(error)}")
        return []


def _wrong(repo: Repo, settings: Settings, known: Conversation) -> Iterator[Checked]:
    if not known.session or not (commits := _made_in_turn(repo, known)):
        return
    from truth_git.history.review import review

    for reviewed in review(repo, commits, settings, say, jobs=1):
        commit = reviewed.commit
        own = tuple(result for result in reviewed.report.results if result.source == "message")
        report = reviewed.report._replace(results=own)
        if objections(report, settings):
            if not report.override and commit.id[:10] not in known.returned:
                outcome = "rejected" if blocks(report, settings, hook=True) else "observed"
                _record(repo, Checked(report, commit.message), outcome, known.session.agent)
            yield Checked(report, commit.message, _remedy(repo, commit))


def _made_in_turn(repo: Repo, known: Conversation) -> list[Commit]:
    if not known.session or not known.tips_at:
        return []
    activity = Activity(known.session)
    # Others are at work in other worktrees, unless this agent went there.
    theirs = [branch for path, branch in other_worktrees(repo) if not activity.names(os.path.basename(path))]
    found = (repo.objects.commit(name) for name in commits_since(repo, known.tips, theirs, 10 * _MOST_COMMITS))
    if not (commits := [commit for commit in found if commit]):
        return []
    made_here = {move.commit for move in head_moves(repo, 10 * _MOST_COMMITS) if move.is_commit}
    return [each for each in commits if each.id in made_here or _is_new(repo, each, known.tips_at)][:_MOST_COMMITS]


def _is_new(repo: Repo, commit: Commit, moment: float) -> bool:
    """Not one that a fetch or a checkout brought in."""
    person, _, date = commit.committer.rpartition("> ")
    seconds = date.partition(" ")[0]
    if not seconds.isdecimal() or int(seconds) < int(moment):
        return False
    return person.endswith(f"<{author_of(repo)}") or not is_on_a_remote(repo, commit.id)


def _remedy(repo: Repo, commit: Commit) -> str:
    if is_on_a_remote(repo, commit.id):
        return "That commit is pushed already. Do not rewrite it: tell the user what is wrong with its message."
    head = repo.objects.info("HEAD")
    how = "with git commit --amend" if head and head[0] == commit.id else "by rewording it"
    return f"If you made that commit, correct it {how}. If you did not, leave it and tell the user."


def _record(repo: Repo, check: Checked, outcome: str, agent: str) -> None:
    try:
        record_check(repo, check.report, check.text, door="agent", outcome=outcome, agent=agent)
    except TruthError as error:
        say(f"the check was not recorded: {error}")
