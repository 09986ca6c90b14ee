"""Commits as text: one line each for `log`, and in full for `show`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from truth_git.render.colour import paint
from truth_git.render.terminal import VERDICTS, describe_evidence, result_line, summary, tally
from truth_git.render.text import printable
from truth_git.report import Report, Result

_GATE_STYLES = {"checked": "supported", "overridden": "doubted", "bypassed": "contradicted", "unchecked": "dim"}
_LONGEST_SUBJECT = 100
_MOST_DETAILS = 8
_INDENT = " " * 4


def commit_line(report: Report, subject: str, *, colour: bool = False) -> str:
    subject = subject if len(subject) <= _LONGEST_SUBJECT else subject[:_LONGEST_SUBJECT] + "..."
    gate = paint(f"{report.gate:<10}", _GATE_STYLES[report.gate], colour)
    # Counted apart, so that a sound note does not seem to vouch for the message.
    own = tuple(result for result in report.results if result.source == "message")
    notes = tuple(result for result in report.results if result.source != "message")
    parts = {"": Report(None, None, own, statements=report.statements), "notes: ": Report(None, None, notes)}
    counts = "".join(f"  [{label}{summary(part, colour=colour)}]" for label, part in parts.items() if part.results)
    return f"{paint((report.commit or '')[:10], 'bold', colour)} {gate} {printable(subject)}{counts}"


def commit_details(report: Report, results: Iterable[Result], *, colour: bool = False) -> list[str]:
    """The lines under a commit: these results with their evidence, the notices, and the reason for an override."""
    lines = []
    shown = sorted(results, key=lambda result: VERDICTS.index(result.verdict))
    for result in shown[:_MOST_DETAILS]:
        where = "" if result.source == "message" else paint(f" (in {printable(result.source)})", "dim", colour)
        lines.append(result_line(result, colour=colour) + where)
        lines += [f"  --> {describe_evidence(entry)}" for entry in result.evidence[:2]]
    if len(shown) > _MOST_DETAILS:
        lines.append(f"and {len(shown) - _MOST_DETAILS} more: git truth show {(report.commit or '')[:10]}")
    lines += [f"{paint('notice', 'notice', colour)}: {printable(notice.reason)}" for notice in report.notices]
    if report.override:
        lines.append(f"{paint('overridden', 'doubted', colour)}: {printable(report.override)}")
    return [_INDENT + line for line in lines]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def claims_line(verdicts: Counter[str], *, colour: bool = False) -> str:
    """Such as "12 claims: 1 contradicted, 11 supported"."""
    total = verdicts.total()
    return f"{counted(total, 'claim')}: {tally(verdicts, colour=colour)}" if total else "no checkable claims"
