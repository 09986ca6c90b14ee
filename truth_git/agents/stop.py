"""The end of a turn: check its last message and its commits, and send back what does not hold."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess

from truth_git.agents import dialects, feedback, turns
from truth_git.agents.commits import commits_checked
from truth_git.agents.events import Payload, Session, Stopped
from truth_git.agents.feedback import Checked
from truth_git.agents.reply import judge_reply, record_reply
from truth_git.agents.runs import keep_jobs_in_transcript
from truth_git.agents.transcripts import live
from truth_git.agents.turns import Conversation
from truth_git.agents.work import work_of
from truth_git.errors import TruthError, describe
from truth_git.git.repo import Repo
from truth_git.git.snapshot import with_worktrees
from truth_git.policy import blocks
from truth_git.receipts.store import take_in
from truth_git.render.text import say
from truth_git.report import Report
from truth_git.settings import Settings

#: How often one turn is sent back for what is contradicted.
MOST_RETRIES = 2
#: Which contradicted reply of a turn runs the `escalate` command.
_ESCALATE_AT = 2
_ESCALATE_SECONDS = 20


def end_turn(repo: Repo, settings: Settings, session: Session, stop: Stopped) -> Payload | None:
    # Times are given in milliseconds, and compared as floats.
    is_current = not stop.at or live.await_moment(session.transcript, stop.at - 0.0005)
    keep_jobs_in_transcript(repo, settings, session)
    with contextlib.suppress(TruthError):
        take_in(repo)
    known = turns.load(repo, session)._replace(session=session)
    text = _last_message(session, stop, known)
    if not is_current and turns.digest(text) == known.struck:
        text = ""
    checks = [*_reply_checked(repo, settings, known, text), *commits_checked(repo, settings, known)]
    fresh = [check for check in checks if check.commit not in known.returned]
    known, goes_back = _counted(known, stop, text, fresh, settings)
    # Saved first, so that an agent is never sent back without a count of it.
    turns.save(repo, session, known)
    failed = [check.report for check in fresh if blocks(check.report, settings, hook=True)]
    if failed and settings.escalate and known.strikes == _ESCALATE_AT:
        _escalate(repo, settings.escalate, session, failed[0])
    if goes_back:
        return dialects.sent_back(session, feedback.for_agent(fresh, settings))
    remains = feedback.for_user(checks, settings)
    return dialects.shown(session, remains) if remains and settings.mode != "observe" else None


def _counted(
    known: Conversation, stop: Stopped, text: str, checks: list[Checked], settings: Settings
) -> tuple[Conversation, bool]:
    """The conversation after these checks, and whether the agent is sent back."""
    struck = turns.digest(stop.text or text)
    told = known._replace(struck=struck, struck_length=len(stop.text), is_advised=True, said="")
    if failed := [check for check in checks if blocks(check.report, settings, hook=True)]:
        is_new_turn = known.strikes > MOST_RETRIES and not stop.retries and known.struck != struck
        strikes = 1 if is_new_turn else known.strikes + 1
        if strikes > MOST_RETRIES or stop.retries >= MOST_RETRIES:
            return told._replace(strikes=strikes, tips=(), tips_at=0, is_open=False), False
        returned = (*known.returned, *(check.commit for check in failed if check.commit))
        return told._replace(strikes=strikes, returned=returned), True
    if settings.mode != "observe" and not known.is_advised and any(map(feedback.has_advice, checks)):
        return told, True
    return known.closed, False


def _last_message(session: Session, stop: Stopped, known: Conversation) -> str:
    if session.subagent:
        return stop.text
    if session.agent != "gemini":
        return stop.text or known.said or live.last_reply(session.transcript)
    # Gemini sends all that was said in the turn, between its calls too, and what was sent back already.
    if (last := live.last_reply(session.transcript).strip()) and stop.text.rstrip().endswith(last):
        return last
    is_continued = turns.digest(stop.text[: known.struck_length]) == known.struck
    return stop.text[known.struck_length :].strip() or stop.text if is_continued else stop.text


def _reply_checked(repo: Repo, settings: Settings, known: Conversation, text: str) -> list[Checked]:
    if not text.strip():
        return []
    tree = turns.snapshot(repo).tree
    with with_worktrees(repo) as reader:
        report = judge_reply(text, reader, work_of(reader, tree, known), settings)
    if unrecorded := record_reply(repo, report, text, settings, known.session and known.session.agent):
        say(f"the check was not recorded: {unrecorded}")
    return [Checked(report, text)]


def _escalate(repo: Repo, command: str, session: Session, report: Report) -> None:
    """Its output is dropped, since the agent reads ours."""
    try:
        status = subprocess.run(
            command,
            shell=True,
            cwd=repo.top,
            env={**os.environ, "TRUTH_AGENT": session.agent, "TRUTH_SESSION": session.id},
            input=json.dumps(report.to_json()).encode() + b"\n",
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_ESCALATE_SECONDS,
        ).returncode
    except subprocess.TimeoutExpired:
        say(f"the escalate command took more than {_ESCALATE_SECONDS} s")
    except (OSError, ValueError) as error:
        say(f"the escalate command could not run: {describe(error)}")
    else:
        if status:
            say(f"the escalate command exited {status}")
