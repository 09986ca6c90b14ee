"""A reply that an agent checks for itself, with `check --genre reply`, before it sends it."""

from __future__ import annotations

import time

from truth_git.agents import turns
from truth_git.agents.reply import judge_reply
from truth_git.agents.work import LONGEST_TURN, Work, earlier_trees, work_of
from truth_git.evidence.facts import Facts
from truth_git.report import Report


def judge_draft(text: str, facts: Facts) -> Report:
    reader, pair = facts.repo, facts.pair
    assert reader and pair
    hooked = [] if pair.staged else turns.open_since(reader, time.time() - LONGEST_TURN)
    if len(hooked) == 1:
        work = work_of(reader, turns.snapshot(reader).tree, hooked[0])
    else:
        work = Work(pair, other_starts=earlier_trees(reader))
    settings = facts.settings._replace(live=facts.outside.live, online=facts.outside.online)
    return judge_reply(text, reader, work, settings, facts.outside)
