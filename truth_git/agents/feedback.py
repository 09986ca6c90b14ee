"""What the agent is told at the end of a turn, and what the user is."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truth_git.agents.events import FEEDBACK_MARK
from truth_git.policy import objections
from truth_git.render.terminal import render_notice, render_result, result_line
from truth_git.render.text import printable
from truth_git.report import Notice, Report, Result
from truth_git.settings import Settings

_MOST_FOR_AGENT, _MOST_FOR_USER = 8, 5
#: Notices of our own troubles, which an agent can do nothing about.
_FOR_THE_USER = ("model-unavailable", "receipt-ignored", "not-checked")


class Checked(NamedTuple):
    """The last message, or with `remedy`, a commit of the turn."""

    report: Report
    text: str
    remedy: str = ""

    @property
    def commit(self) -> str:
        return (self.report.commit or "")[:10] if self.remedy else ""


def has_advice(check: Checked) -> bool:
    """A commit's doubts are for its hook and its reviewer."""
    report = check.report
    return not check.commit and bool(report.having("contradicted") or report.having("doubted") or _notices(check))


def for_agent(checks: list[Checked], settings: Settings) -> str:
    open_checks = [check for check in checks if not check.report.override]
    failed = [check for check in open_checks if objections(check.report, settings)]
    what = "turn" if any(check.commit for check in failed) else "message"
    verdict = "makes claims that the evidence does not bear out" if failed else "may not match the evidence"
    parts = [part for check in open_checks[:_MOST_FOR_AGENT] for part in _explained(check, settings)]
    order = "Do what you said, or say what is so" if failed else "Look at each point, and correct what needs it"
    closing = (
        f"{order}, and then give your whole answer again. "
        "If a verdict is wrong, change nothing for its sake and tell the user why."
    )
    return "\n\n".join([f"{FEEDBACK_MARK} {what} {verdict}.", *parts, closing])


def for_user(checks: list[Checked], settings: Settings) -> str:
    """Empty if nothing remains."""
    lines = [line for check in checks for line in _lines(check, settings)]
    more = len(lines) - _MOST_FOR_USER
    return "\n".join(f"git truth: {line}" for line in lines[:_MOST_FOR_USER] + [f"and {more} more"] * (more > 0))


def _against(check: Checked, settings: Settings) -> list[Result]:
    against = objections(check.report, settings)
    if check.commit:
        return against
    # A rule that the team set to warn may contradict and yet not block. The notices are listed apart.
    against += [*check.report.having("contradicted"), *check.report.having("doubted")]
    return [result for result in dict.fromkeys(against) if result.kind != "notice"]


def _notices(check: Checked) -> list[Notice]:
    return [notice for notice in check.report.notices if not check.commit and notice.rule not in _FOR_THE_USER]


def _explained(check: Checked, settings: Settings) -> Iterator[str]:
    results = _against(check, settings)[:_MOST_FOR_AGENT]
    if results and check.commit:
        yield f"In the message of commit {check.commit}:"
    yield from (render_result(result, check.text) for result in results)
    yield from map(render_notice, _notices(check)[:_MOST_FOR_AGENT])
    if results and check.commit:
        yield check.remedy


def _lines(check: Checked, settings: Settings) -> Iterator[str]:
    waived = f", overridden ({printable(check.report.override)})" if check.report.override else ""
    lead = f"commit {check.commit}{waived}: " if check.commit else ""
    yield from (lead + result_line(result) for result in _against(check, settings))
    if not check.commit:
        yield from (f"notice: {printable(notice.reason)}" for notice in check.report.notices)
