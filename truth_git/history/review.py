"""Reports on a stream of commits, in order: from the cache where they can be, and with what the ledger adds."""

from __future__ import annotations

import contextlib
import json
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from truth_git.errors import TruthError
from truth_git.git.objects import Commit
from truth_git.git.repo import Repo
from truth_git.history.cache import Cache
from truth_git.history.examiner import Job
from truth_git.history.notes import Note, Notes, note_text
from truth_git.history.workers import Pending, Workers
from truth_git.ledger.checks import gate_of
from truth_git.ledger.past import Past
from truth_git.ledger.store import Entry, timestamp
from truth_git.policy import with_policy
from truth_git.render.items import Item
from truth_git.report import Report
from truth_git.settings import Settings

_LARGEST_BATCH = 4
#: Batches in flight for each worker: enough that one slow commit leaves no core idle.
_AHEAD = 96
# The end of the year 9999.
_LATEST_DATE = 253402300799


class Reviewed(NamedTuple):
    commit: Commit
    report: Report
    notes: tuple[Note, ...] = ()
    #: The commit hook's own record of this message on this change.
    hook: Entry | None = None

    @property
    def subject(self) -> str:
        return self.commit.message.lstrip().partition("\n")[0].rstrip()

    @property
    def author(self) -> str:
        return self.commit.author.partition(" <")[0]

    @property
    def date(self) -> str:
        """When it was written, in UTC. Empty if the commit does not say."""
        seconds = self.commit.author.rpartition("> ")[2].partition(" ")[0]
        return timestamp(int(seconds)) if seconds.isdecimal() and float(seconds) <= _LATEST_DATE else ""

    def texts(self, repo: Repo) -> dict[str, str]:
        """The message, and each note that a result points into, by source."""
        cited = {result.source for result in self.report.results}
        texts = {"message": self.commit.message}
        for note in self.notes:
            if note.source in cited:
                with contextlib.suppress(TruthError):
                    texts[note.source] = note_text(repo, note)
        return texts

    def to_item(self, repo: Repo) -> Item:
        return Item(self.subject, self.report, self.texts(repo), self.author, self.date)

    def to_json(self) -> dict[str, Any]:
        hook = self.hook and {
            "id": self.hook.id,
            "at": self.hook.at,
            "outcome": self.hook.payload["outcome"],
            "results": self.hook.payload["report"]["results"],
        }
        return self.report.to_json() | {"subject": self.subject, "author": self.author, "date": self.date, "hook": hook}


def review(
    repo: Repo,
    commits: Iterable[Commit],
    settings: Settings,
    warn: Callable[[str], None],
    *,
    refresh: bool = False,
    jobs: int | None = None,
) -> Generator[Reviewed]:
    notes = Notes(repo)
    for problem in notes.unreadable:
        warn(problem)
    with (
        contextlib.closing(Past(repo, warn)) as past,
        contextlib.closing(Workers(repo, settings, jobs)) as workers,
        contextlib.closing(
            Cache(workers.repo, settings, f"{past.receipts_mark}{notes.receipt_tips}", refresh=refresh)
        ) as cache,
    ):
        for job, report in _reports((Job(commit, notes.on(commit.id)) for commit in commits), cache, workers):
            commit = job.commit
            hook = past.hook_said(commit, report.base)
            report = with_policy(report._replace(gate=gate_of(hook)), commit.message, settings)
            if commit.id in past.overrides:
                report = report._replace(gate="overridden", override=past.overrides[commit.id])
            yield Reviewed(commit, report, job.notes, hook)


def _reports(jobs: Iterator[Job], cache: Cache, workers: Workers) -> Iterator[tuple[Job, Report]]:
    waiting: deque[tuple[list[tuple[Job, str | None]], Pending]] = deque()

    def finish_oldest() -> Iterator[tuple[Job, Report]]:
        batch, pending = waiting.popleft()
        answers = iter(pending.answers())
        for job, cached in batch:
            body, keep = (cached, False) if cached else next(answers)
            report = Report.from_json(json.loads(body))
            if keep:
                cache.put(job, report, body)
            yield job, report

    # Batches start small, so that the first line comes at once.
    size = 1
    try:
        while batch := [(job, cache.get(job)) for job in islice(jobs, size)]:
            waiting.append((batch, workers.submit([job for job, cached in batch if not cached])))
            size = min(size + 1, _LARGEST_BATCH)
            while waiting and (len(waiting) > _AHEAD * workers.count or waiting[0][1].is_done()):
                yield from finish_oldest()
    except TruthError:
        # Git met a commit that it cannot read past. Those before it are still reported.
        while waiting:
            yield from finish_oldest()
        raise
    while waiting:
        yield from finish_oldest()
