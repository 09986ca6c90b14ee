"""The innocent readings that a reply has and a commit message does not. A verdict only ever gets milder here."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property

from truth_git.agents import wording
from truth_git.agents.unseen import Unseen
from truth_git.agents.work import Work
from truth_git.evidence.facts import Facts
from truth_git.git.pairs import Pair
from truth_git.message.sentence import Sentence
from truth_git.pipeline import judge, overlap
from truth_git.report import Result
from truth_git.rules import RULES

#: The kinds of claim whose verdict depends on where the change begins.
CHANGE_KINDS = frozenset(("pasted", *(rule.name for rule in RULES))) - {"state", "arithmetic"}
#: Their rules that rest on the tree as it ends up, and so hold from any start.
_OF_THE_OUTCOME = frozenset("value-differs symbol-absent symbol-misnamed file-absent version-differs".split())
_AGAINST = ("contradicted", "doubted")


class Softener:
    """`is_listed` says that the agent itself put the text forward as a claim."""

    def __init__(self, text: str, visible: str, facts: Facts, work: Work, *, is_listed: bool) -> None:
        assert facts.repo
        self._text, self._visible, self._facts, self._work = text, visible, facts, work
        self._is_listed = is_listed
        self.reading = wording.Reading(visible)
        self._unseen = Unseen(facts.repo, work)
        self._other_starts = [tree for tree in work.other_starts if tree != work.pair.tree]
        self._is_idle = work.pair.base == work.pair.tree

    def softened(self, result: Result) -> Result | None:
        """None for words that are no claim."""
        sentence = self.reading.sentence_ending(result.end) or Sentence(result.start, result.text, "asserted")
        voice = "own" if self._is_listed else self.reading.voice_of(sentence, result.end)
        if voice == "admission":
            return None
        if result.kind not in CHANGE_KINDS:
            return result
        if voice == "terse" and result.kind != "scope":
            if self._is_idle or wording.is_advice(sentence):
                return None
            if not wording.lists_changes(sentence):
                result = _doubted(result, "this may be advice or an explanation")
        if result.verdict not in _AGAINST:
            return result
        if result.hint:
            result = result._replace(hint=result.hint.replace("stage the edit", "make the edit"))
        return self._given_the_turn(result, sentence, is_own=voice == "own")

    def _given_the_turn(self, result: Result, sentence: Sentence, *, is_own: bool) -> Result:
        holds_from_any_start = result.verdict == "contradicted" and result.rule in _OF_THE_OUTCOME
        if self._work.gap and (self._work.is_past or not holds_from_any_start):
            return refused(result, *self._work.gap)
        if not is_own and self._is_idle and (self.reading.speaks_of_other_work or wording.is_advice(sentence)):
            return refused(result, "not-this-turn", "this turn changed nothing, and may describe other work")
        if self._other_starts and not result.rule.startswith("model-") and not overlaps(result, self._still_against):
            return refused(result, "not-this-turn", "it fits the change since another commit")
        if result.kind == "scope":
            return self._of_own_edits(result)
        if place := wording.place_beyond_files(sentence) or self._unseen_file(result, sentence):
            return refused(result, "work-unseen", f"git does not see {place}")
        if sentence.start <= self.reading.last_undoing:
            return _doubted(result, "the reply tells of a step that was undone")
        return result

    def _of_own_edits(self, result: Result) -> Result:
        """A snapshot cannot tell who made an edit, but the agent's own calls may."""
        activity, paths = self._work.activity, [each.path for each in result.evidence if each.path]
        named = {activity.names(os.path.basename(path)) for path in paths} if activity else set()
        if self._work.is_shared and True not in named:
            return refused(result, "not-this-turn", "another agent was at work in this working tree")
        return _doubted(result, "someone else may have made that edit") if named == {False} else result

    def _unseen_file(self, result: Result, sentence: Sentence) -> str | None:
        paths = self.reading.paths_in(sentence)
        if result.kind == "file":
            paths = [token for token in paths if token.start < result.end and result.start < token.end]
        named = next((token.text for token in paths if self._unseen.holds(token.text)), None)
        # A claim that names no file may be about any.
        is_absent = not paths and (result.rule.endswith(("-absent", "-misnamed", "-unchanged")) or self._is_idle)
        return named or (self._unseen.written if is_absent else None)

    @cached_property
    def _still_against(self) -> list[Result]:
        pair = self._work.pair._replace(other_bases=(*self._work.pair.other_bases, *self._other_starts))
        return [each for each in results_from(pair, self._text, self._visible, self._facts) if each.verdict in _AGAINST]


def results_from(pair: Pair, text: str, visible: str, facts: Facts) -> list[Result]:
    """Without asking anything outside the repository a second time."""
    again = Facts(facts.repo, pair, facts.settings._replace(loki_url=None), "reply")
    return [result for result in judge(text, again, visible=visible).results if result.kind in CHANGE_KINDS]


def overlaps(result: Result, others: Iterable[Result]) -> bool:
    return any(overlap(result, other) for other in others)


def refused(result: Result, rule: str, because: str) -> Result:
    reason = f"{result.reason}, but {because}"
    return result._replace(rule=rule, verdict="refused", reason=reason, evidence=(), hint=None)


def _doubted(result: Result, because: str) -> Result:
    if result.verdict != "contradicted":
        return result
    return result._replace(verdict="doubted", reason=f"{result.reason}, but {because}")
