"""Judging an agent's reply: the one pipeline, and then allowance for what a reply may mean besides."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property

from truth_git.agents import wording
from truth_git.agents.unseen import Unseen
from truth_git.agents.work import Work
from truth_git.errors import TruthError
from truth_git.evidence.facts import NOTHING_OUTSIDE, Facts, Outside
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.ledger.checks import record_check
from truth_git.message.reader import read
from truth_git.message.sentence import Sentence
from truth_git.model import with_model
from truth_git.pipeline import LONGEST_TEXT, judge
from truth_git.policy import blocks, objections
from truth_git.report import Report, Result
from truth_git.settings import Settings

#: The kinds of claim whose verdict depends on where the change begins.
CHANGE_KINDS = frozenset("file symbol rename value amount dependency route scope tests count".split())
#: Their rules that rest on the tree as it ends up, and so hold from any start.
_OF_THE_OUTCOME = frozenset(
    "value-differs value-reversed symbol-absent symbol-misnamed symbol-remains file-absent file-remains route-absent "
    "version-differs".split()
)
_AGAINST = ("contradicted", "doubted")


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
    facts = Facts(reader, work.pair, settings, "reply", outside)
    if len(text) > LONGEST_TEXT:
        return judge(text, facts, source=source)
    reply = _Reply(text, facts, work, source)
    report = judge(text, facts, source=source, visible=reply.visible)
    report = _with_recaps(report, text, reply.visible, facts, source)
    if not work.is_past:
        report = with_model(report, text, facts, source=source, visible=reply.visible)
    return report._replace(results=tuple(filter(None, map(reply.weighed, report.results))))


def _with_recaps(report: Report, text: str, visible: str, facts: Facts, source: str) -> Report:
    """What this turn's change has no word on, the whole conversation's may bear out."""
    if not facts.pair or not facts.pair.other_bases:
        return report
    whole = facts.pair._replace(base=facts.pair.other_bases[-1], other_bases=())
    recaps = [
        result._replace(source=source)
        for result in _from_pair(whole, text, visible, facts)
        if result.verdict == "supported" and not _overlaps(result, report.results)
    ]
    return report._replace(results=tuple(sorted([*report.results, *recaps], key=lambda result: result.start)))


def _from_pair(pair: Pair, text: str, visible: str, facts: Facts) -> list[Result]:
    """Without asking anything outside the repository a second time."""
    again = Facts(facts.repo, pair, facts.settings._replace(loki_url=None), "reply")
    return [result for result in judge(text, again, visible=visible).results if result.kind in CHANGE_KINDS]


def _overlaps(result: Result, others: Iterable[Result]) -> bool:
    return any(other.start < result.end and result.start < other.end for other in others)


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


def refused(result: Result, rule: str, because: str) -> Result:
    return result._replace(
        rule=rule, verdict="refused", reason=f"{result.reason}, but {because}", evidence=(), hint=None
    )


class _Reply:
    def __init__(self, text: str, facts: Facts, work: Work, source: str) -> None:
        assert facts.repo
        repo = facts.repo
        self._text, self._facts, self._work = text, facts, work
        self._is_listed = source != "message"
        # The agent may know the folder by another name, through a symbolic link.
        as_given = os.path.normpath(os.path.join(repo.cwd, os.path.relpath(repo.top, os.path.realpath(repo.cwd))))
        self.visible = wording.visible_part(text, [repo.top, as_given])
        self._message = read(self.visible, "reply")
        self._unseen = Unseen(repo, work)
        self._excuses = [tree for tree in work.excuses if tree != work.pair.tree]
        self._is_idle = work.pair.base == work.pair.tree

    def weighed(self, result: Result) -> Result | None:
        sentence = next((each for each in self._message.sentences if each.start < result.end <= each.end), None)
        voice = "own" if self._is_listed or not sentence else wording.voice_of(self._message, sentence, result.end)
        if voice == "admission":
            return None
        if result.kind not in CHANGE_KINDS:
            return result
        if sentence and voice == "terse" and result.kind != "scope":
            if self._is_idle or wording.is_advice(sentence):
                return None
            if result.verdict == "contradicted" and not wording.lists_changes(sentence):
                result = _doubted(result, "this may be advice or an explanation")
        if result.verdict not in _AGAINST:
            return result
        if result.hint:
            result = result._replace(hint=result.hint.replace("stage the edit", "make the edit"))
        return self._excused(result, sentence, is_own=voice == "own")

    def _excused(self, result: Result, sentence: Sentence | None, *, is_own: bool) -> Result:
        needs_start = result.rule not in _OF_THE_OUTCOME
        if self._work.gap and (needs_start or self._work.is_past):
            return refused(result, *self._work.gap)
        may_describe = wording.speaks_of_other_work(self._message) or (sentence and wording.is_advice(sentence))
        if not is_own and self._is_idle and may_describe:
            return refused(result, "not-this-turn", "this turn changed nothing, and may describe other work")
        if self._fits_another_base(result):
            return refused(result, "not-this-turn", "it fits the change since another commit")
        if result.kind == "scope":
            return result
        if place := self._unseen_place(result, sentence):
            return refused(result, "work-unseen", f"git does not see {place}")
        if result.verdict == "contradicted" and sentence and wording.is_taken_back(self._message, sentence):
            return _doubted(result, "the reply tells of a step that was undone")
        return result

    def _unseen_place(self, result: Result, sentence: Sentence | None) -> str | None:
        clauses = [clause for clause in self._message.clauses if clause.sentence is sentence]
        mentions = [mention for clause in clauses for mention in (*clause.mentions, *clause.labels)]
        paths = [mention.token for mention in mentions if mention.token.kind == "path"]
        if result.kind == "file":
            paths = [token for token in paths if token.start < result.end and result.start < token.end]
        named = next((token.text for token in paths if self._unseen.holds(token.text)), None)
        # A claim that names no file may be about any.
        is_absent = not paths and (result.rule.endswith(("-absent", "-unchanged")) or self._is_idle)
        return named or (self._unseen.written if is_absent else None)

    def _fits_another_base(self, result: Result) -> bool:
        if not self._excuses or result.rule.startswith("model-"):
            return False
        return not _overlaps(result, self._still_against)

    @cached_property
    def _still_against(self) -> list[Result]:
        pair = self._work.pair._replace(other_bases=(*self._work.pair.other_bases, *self._excuses))
        return [
            result for result in _from_pair(pair, self._text, self.visible, self._facts) if result.verdict in _AGAINST
        ]


def _doubted(result: Result, because: str) -> Result:
    return result._replace(verdict="doubted", reason=f"{result.reason}, but {because}")
