"""Judging one commit and its notes. Whatever goes wrong costs only that text."""

from __future__ import annotations

import gc
import json
import os
import time
from typing import NamedTuple

from truth_git.errors import TruthError, describe
from truth_git.evidence import change
from truth_git.evidence.facts import Facts
from truth_git.evidence.syntax import parsed, shape
from truth_git.evidence.syntax.worker import DEADLINE
from truth_git.git.objects import Commit
from truth_git.git.pairs import pair_of
from truth_git.git.repo import Repo
from truth_git.history.notes import Note, judge_note, note_text
from truth_git.policy import past_limits
from truth_git.report import Notice, Report
from truth_git.settings import Settings

NOT_CHECKED = "not-checked"
#: Git's processes keep what they have parsed, so they are restarted after this many commits.
_COMMITS_PER_PROCESS = 256


class Job(NamedTuple):
    commit: Commit
    notes: tuple[Note, ...]


class Answer(NamedTuple):
    #: The report as JSON, which is how both a worker's pipe and the cache carry it.
    body: str
    #: False if it could come out otherwise next time.
    keep: bool


class Examiner:
    def __init__(self, repo: Repo, settings: Settings) -> None:
        self._repo = repo
        self._settings = settings
        self._answered = 0

    def answer(self, job: Job) -> Answer:
        from truth_git.pipeline import judge

        # The last commit's files and lines refer to each other, and hold whole texts.
        gc.collect(1)
        self._answered += 1
        if self._answered % _COMMITS_PER_PROCESS == 0:
            self._repo.close()
        commit, began = job.commit, _seconds_waited()
        try:
            if not commit.tree:
                raise TruthError("its object is missing or corrupt")
            facts = Facts(self._repo, pair_of(self._repo, commit), self._settings)
            report = judge(commit.message, facts)
        except Exception as error:
            report = Report(None, commit.tree, (), (self._failure("the commit", error),), commit.id)
            return Answer(json.dumps(report.to_json()), keep=False)
        note_facts = Facts(self._repo, facts.pair, self._settings, "note")
        for note in job.notes:
            try:
                found = judge_note(note_text(self._repo, note), note_facts, source=note.source)
            except Exception as error:
                found = Report(None, None, (), (self._failure(f"the note in {note.ref}", error),))
            notices = tuple(dict.fromkeys(report.notices + found.notices))
            report = report._replace(results=report.results + found.results, notices=notices)
            report = report._replace(cut_short=report.cut_short or found.cut_short)
        if report.cut_short:
            ran_out = Notice(NOT_CHECKED, "time ran out before every claim was checked")
            report = report._replace(notices=(*report.notices, ran_out))
        data = report.to_json()
        may_have_timed_out = _seconds_waited() - began >= min(DEADLINE, change.SEARCH_SECONDS)
        if may_have_timed_out:
            # The next commit would otherwise inherit a parse that was cut short, and take no time over it.
            parsed.cache_clear()
            shape.cache_clear()
        keep = not (may_have_timed_out or was_not_checked(report) or any(map(self._lacks_content, (facts, note_facts))))
        return Answer(json.dumps(data), keep)

    def _failure(self, what: str, error: Exception) -> Notice:
        if os.environ.get("TRUTH_DEBUG"):
            raise error
        # A git process may be half-way through an answer.
        self._repo.close()
        return Notice(NOT_CHECKED, f"{what} was not checked: {describe(error)}")

    def _lacks_content(self, facts: Facts) -> bool:
        """Whether the check read a change whose files a partial clone may fetch later."""
        entries = vars(facts.change).get("entries", ()) if "change" in vars(facts) else ()
        return any(
            blob and mode.startswith("100") and not self._repo.objects.info(blob)
            for entry in entries
            if entry.patch is None
            for blob, mode in ((entry.old_blob, entry.old_mode), (entry.new_blob, entry.new_mode))
        )


def _seconds_waited() -> float:
    """A clock that stands still while this thread works, and runs while git or the parser does."""
    return time.monotonic() - time.thread_time()


def unchecked(report: Report) -> list[str]:
    """Why a text, or some claim in it, could not be checked."""
    failures = [notice.reason for notice in report.notices if notice.rule == NOT_CHECKED]
    return list(dict.fromkeys(failures + [result.reason for result in past_limits(report)]))


def was_not_checked(report: Report) -> bool:
    return any(notice.rule == NOT_CHECKED for notice in report.notices)
