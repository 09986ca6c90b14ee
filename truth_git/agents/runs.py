"""Receipts for the checks that an agent runs."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import unquote

from truth_git.agents import turns
from truth_git.agents.events import Ended, Ran, Session, text_of
from truth_git.agents.shells import copilot_end
from truth_git.git.repo import Repo
from truth_git.receipts.commands import is_check
from truth_git.receipts.tested import tested_content
from truth_git.settings import Settings

if TYPE_CHECKING:
    from truth_git.receipts.process import Excerpt

# What `timeout` exits with, and what a shell reports for a signal.
_CUT_SHORT = (124, *range(129, 160))
_IN_BACKGROUND = r"(?<![&>|<])&(?![&>])"
_CLIPPED = r"(?i)(?:characters|chars|lines|tokens|bytes) (?:truncated|omitted)|output (?:truncated|too large)"
_MOST_JOBS = 20


def keep_run(repo: Repo, settings: Settings, session: Session, run: Ran) -> None:
    unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", run.command)
    if re.search(_IN_BACKGROUND, unquoted) or not is_check(run.command, settings.commands):
        return
    began = None if run.milliseconds is None else time.time() - run.milliseconds / 1000
    run = run._replace(folder=_starting_folder(os.path.join(repo.cwd, run.folder), run.command))
    if run.job:
        _remember_job(repo, session, run, began or time.time())
    elif run.call:
        _keep_from_transcript(repo, settings, session, run)
    elif run.status is not None:
        _keep(repo, settings, run, began)


def keep_jobs(repo: Repo, settings: Settings, session: Session, ended: Iterable[Ended]) -> None:
    """A command that ran beside the agent's other work counts only if the content is still what it was."""
    for end in ended:
        known = turns.load(repo, session)
        if job := next((job for job in known.jobs if job.name == end.job), None):
            turns.save(repo, session, known._replace(jobs=tuple(each for each in known.jobs if each != job)))
            if job.tree == tested_content(repo).tree:
                path = end.output_file or job.output_file
                run = Ran(job.command, end.status, end.output, job.folder, clipped=True, output_file=path)
                _keep(repo, settings, run, job.began)


def keep_jobs_in_transcript(repo: Repo, settings: Settings, session: Session) -> None:
    """Copilot reads the end of a job by itself, and fires no hook for that."""
    from truth_git.agents.transcripts.live import outcomes

    if session.agent == "copilot" and (jobs := {job.name: job.began for job in turns.load(repo, session).jobs}):
        ends = ((at, copilot_end(text_of(each.details.get("content")))) for at, each in outcomes(session.transcript))
        # A resumed session numbers its shells afresh.
        keep_jobs(repo, settings, session, [end for at, end in ends if end and at >= jobs.get(end.job, 0)])


def _remember_job(repo: Repo, session: Session, run: Ran, began: float) -> None:
    from truth_git.redaction import redact

    tree = tested_content(repo).tree
    job = turns.Job(run.job, redact(run.command, repo), run.folder, began, tree, run.output_file)
    known = turns.load(repo, session)
    others = [each for each in known.jobs if each.name != job.name]
    turns.save(repo, session, known._replace(jobs=(*others[-_MOST_JOBS:], job)))


def _keep_from_transcript(repo: Repo, settings: Settings, session: Session, run: Ran) -> None:
    from truth_git.agents.transcripts.live import await_outcome

    item = await_outcome(session.transcript, run.call)
    match item:
        case {"exit_code": int(status), "cwd": str(folder), "duration": {"secs": int(secs), "nanos": int(nanos)}}:
            folder = unquote(folder.removeprefix("file://")) if folder.startswith("file://") else folder
            output = text_of(item.get("aggregated_output")) or run.output
            _keep(repo, settings, Ran(run.command, status, output, folder), time.time() - secs - nanos / 1e9)
        case _ if _shows_failure(run.output):
            # A pass would say too much, since it may have been in a folder with only some of the tests.
            _keep(repo, settings, run, None)


def _shows_failure(output: str) -> bool:
    from truth_git.receipts.summaries import guess_formats, plain_text

    text = plain_text(output)
    return any(counts.failed for form in guess_formats(text) if form.counts for counts in form.counts(text))


def _keep(repo: Repo, settings: Settings, run: Ran, began: float | None) -> None:
    from truth_git.receipts.record import record

    if run.status is not None and (run.status < 0 or run.status in _CUT_SHORT):
        return
    whole = _excerpt_of(run.output_file)
    clipped = not whole and (run.clipped or re.search(_CLIPPED, run.output) is not None)
    output = whole or run.output
    record(repo, run.command, run.status, output, cwd=run.folder, began=began, clipped=clipped, settings=settings)


def _excerpt_of(path: str) -> Excerpt | None:
    from truth_git.receipts.process import Excerpt

    if os.path.isfile(path):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            excerpt = Excerpt()
            while chunk := file.read(1 << 16):
                excerpt.add(chunk)
            return excerpt
    return None


def _starting_folder(folder: str, command: str) -> str:
    """A shell that keeps its folder between commands is reported where `cd` has left it."""
    folder = os.path.normpath(folder)
    if moved := re.match(r"""\s*cd\s+["']?([^\s"';&|]+)""", command):
        step = os.sep + os.path.normpath(moved[1])
        if folder.endswith(step) and not os.path.isdir(folder + step):
            return folder.removesuffix(step)
    return folder
