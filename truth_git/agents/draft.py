"""A reply that an agent checks for itself, with `check --genre reply`, before it sends it."""

from __future__ import annotations

import time

from truth_git.agents import turns
from truth_git.agents.reply import judge_reply
from truth_git.agents.work import Work, work_of
from truth_git.evidence.facts import Facts
from truth_git.git.repo import Repo
from truth_git.report import Report

#: A turn that has been open for longer was interrupted.
_LONGEST_TURN = 6 * 3600
#: With no start on record, work that was committed this far back is not held against the agent.
_COMMITS_BACK = (1, 2, 3, 5, 10, 25)


def judge_draft(text: str, facts: Facts) -> Report:
    reader, pair = facts.repo, facts.pair
    assert reader and pair
    hooked = [] if pair.staged else turns.open_since(reader, time.time() - _LONGEST_TURN)
    if len(hooked) == 1:
        work = work_of(reader, turns.snapshot(reader).tree, hooked[0])
    else:
        work = Work(pair, excuses=_earlier_trees(reader))
    settings = facts.settings._replace(live=facts.outside.live, online=facts.outside.online)
    return judge_reply(text, reader, work, settings, facts.outside)


def _earlier_trees(reader: Repo) -> tuple[str, ...]:
    found = (reader.objects.info(f"HEAD~{back}^{{tree}}") for back in range(1, _COMMITS_BACK[-1] + 1))
    trees = [each[0] for each in found if each]
    return tuple(tree for back, tree in enumerate(trees, 1) if back in _COMMITS_BACK or back == len(trees))
