"""How the messages of earlier commits use a name. A project's turns of phrase recur, and so would a false block."""

from __future__ import annotations

import re
from posixpath import basename

from truth_git.evidence.facts import Facts
from truth_git.evidence.names import split_qualified
from truth_git.git import search

#: So many commits make a habit.
_HABIT = 2


def _as_a_whole(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")


def _commits_naming(facts: Facts, name: str) -> list[str]:
    whole = _as_a_whole(name)
    return [commit for commit, message in facts.earlier_messages.items() if name in message and whole.search(message)]


def was_named_lately(facts: Facts, name: str) -> bool:
    whole = _as_a_whole(split_qualified(name)[-1])
    return any(whole.search(commit.message) for commit in facts.recent_commits)


def is_jargon(facts: Facts, name: str) -> bool:
    """For a name that is in neither tree: whether the project has long spoken of it all the same."""
    return len(_commits_naming(facts, name)) >= _HABIT


def is_named_without_changing(facts: Facts, path: str) -> bool:
    """Whether subject lines use the name for something else, as where "CHANGELOG" means a folder of fragments."""
    assert facts.repo
    name, messages = basename(path), facts.earlier_messages
    earlier = [each for each in _commits_naming(facts, name) if name in messages[each].partition("\n")[0]][:_HABIT]
    changed = (path for commit in earlier for path in search.paths_changed_by(facts.repo, commit))
    return len(earlier) == _HABIT and not any(name in path for path in changed)
