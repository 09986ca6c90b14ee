"""Judging an agent's reply: the one pipeline, and then the other things that a reply may mean."""

from __future__ import annotations

import os

from truth_git.agents.idle import with_own_record
from truth_git.agents.softening import Softener, overlaps, results_from
from truth_git.agents.wording import visible_part
from truth_git.agents.work import Work
from truth_git.errors import TruthError
from truth_git.evidence.facts import NOTHING_OUTSIDE, Facts, Outside
from truth_git.git.repo import Repo
from truth_git.ledger.checks import record_check
from truth_git.model import with_model
from truth_git.pipeline import LONGEST_TEXT, judge
from truth_git.policy import blocks, objections, without_rules_off
from truth_git.report import Report
from truth_git.settings import Settings


def judge_reply(
    text: str,
    reader: Repo,
    work: Work,
    settings: Settings,
    outside: Outside = NOTHING_OUTSIDE,
    *,
    source: str = "message",
) -> Report:
    """`reader` can read the trees of `work`. Any `source` but the message is a claim that the agent itself listed."""
    if not work.is_past:
        outside = outside._replace(live=settings.live, online=settings.online)
    pair = work.pair if work.is_past else work.pair._replace(began=work.turn_began)
    facts = Facts(reader, pair, settings, "reply", outside)
    if len(text) > LONGEST_TEXT:
        return judge(text, facts, source=source)
    # The agent may know the folder by another name, through a symbolic link.
    as_given = os.path.normpath(os.path.join(reader.cwd, os.path.relpath(reader.top, os.path.realpath(reader.cwd))))
    visible = visible_part(text, [reader.top, as_given])
    report = judge(text, facts, source=source, visible=visible)
    report = _with_recaps(report, text, visible, facts, source)
    if not work.is_past:
        report = with_model(report, text, facts, source=source, visible=visible)
    softener = Softener(text, visible, facts, work, is_listed=source != "message")
    report = report._replace(results=tuple(filter(None, map(softener.softened, report.results))))
    return without_rules_off(with_own_record(report, text, softener.reading, reader, work, source), settings)


def _with_recaps(report: Report, text: str, visible: str, facts: Facts, source: str) -> Report:
    """What this turn's change has no word on, the whole conversation's may bear out."""
    if not facts.pair or not facts.pair.other_bases:
        return report
    whole = facts.pair._replace(base=facts.pair.other_bases[-1], other_bases=(), began=None)
    settled = [each for each in report.results if each.rule != "base-uncertain"]
    settled += [
        result._replace(source=source)
        for result in results_from(whole, text, visible, facts)
        if result.verdict == "supported" and not overlaps(result, settled)
    ]
    unsure = [each for each in report.results if each.rule == "base-uncertain" and not overlaps(each, settled)]
    return report._replace(results=tuple(sorted([*settled, *unsure], key=lambda result: result.start)))


def record_reply(
    repo: Repo, report: Report, text: str, settings: Settings, agent: str | None, *, door: str = "agent"
) -> str | None:
    """Returns why it could not be recorded, if so. A reply that claims nothing is only talk, and is not kept."""
    if not report.results:
        return None
    is_rejected = blocks(report, settings, hook=door == "agent")
    outcome = "rejected" if is_rejected else "observed" if objections(report, settings) else "passed"
    try:
        record_check(repo, report, text, door=door, outcome=outcome, agent=agent)
    except TruthError as error:
        return str(error)
    return None
