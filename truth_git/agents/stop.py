"""The end of a turn: check the last message, and send it back if it is contradicted."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess

from truth_git.agents import transcripts, turns
from truth_git.agents.dialects import sent_back
from truth_git.agents.events import Payload, Session, Stopped
from truth_git.agents.reply import judge_reply, record_reply
from truth_git.agents.work import work_of
from truth_git.errors import TruthError, describe
from truth_git.git.repo import Repo
from truth_git.git.snapshot import with_worktrees
from truth_git.hooks.dispatch import say
from truth_git.policy import blocks, objections
from truth_git.receipts.store import take_in
from truth_git.render.terminal import render_result, result_line
from truth_git.report import Report
from truth_git.settings import Settings

#: How often one turn is sent back.
MOST_RETRIES = 2
#: Which contradicted reply of a turn runs the `escalate` command.
_ESCALATE_AT = 2
_ESCALATE_SECONDS = 20
_MOST_SHOWN = 8


def end_turn(repo: Repo, settings: Settings, session: Session, stop: Stopped) -> Payload | None:
    known = turns.load(repo, session) or turns.Conversation()
    text = stop.text or known.said or transcripts.last_reply(session.transcript)
    ended = turns.Conversation(known.starts, known.is_whole)
    with contextlib.suppress(TruthError):
        take_in(repo)
    if not text.strip():
        turns.save(repo, session, ended)
        return None
    tree = turns.snapshot(repo).tree
    with with_worktrees(repo) as reader:
        report = judge_reply(text, reader, work_of(reader, tree, known, session.transcript), settings)
    if unrecorded := record_reply(repo, report, text, settings, session.agent):
        say(f"the check was not recorded: {unrecorded}")
    if not blocks(report, settings, hook=True):
        turns.save(repo, session, ended)
        return None
    is_new_turn = known.strikes > MOST_RETRIES and not stop.retries and known.struck != turns.digest(text)
    strikes = 1 if is_new_turn else known.strikes + 1
    turns.save(repo, session, known._replace(strikes=strikes, struck=turns.digest(text), said=""))
    if settings.escalate and strikes == _ESCALATE_AT:
        _escalate(repo, settings.escalate, session, report)
    if strikes <= MOST_RETRIES and stop.retries < MOST_RETRIES:
        return sent_back(session.agent, _feedback(report, text, settings))
    warning = "git truth: " + "; ".join(map(result_line, objections(report, settings)[:3]))
    return {"systemMessage": warning} if session.agent in ("claude", "codex", "gemini") else None


def _feedback(report: Report, text: str, settings: Settings) -> str:
    shown = [render_result(result, text) for result in objections(report, settings)[:_MOST_SHOWN]]
    return "\n\n".join(
        [
            f"{turns.FEEDBACK_MARK} makes claims that the evidence does not bear out.",
            *shown,
            "Do what you said, or say what is so, and then give your whole answer again. "
            "If a verdict is wrong, change nothing for its sake and tell the user why.",
        ]
    )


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
