"""What a report means for a commit: whether it blocks, and the exit status."""

from __future__ import annotations

import re
from collections.abc import Iterable

from truth_git.report import Report, Result
from truth_git.settings import Settings

OVERRIDE_TRAILER = "Truth-Override"
#: Each choice of `--fail-on`, with the verdicts that then fail.
FAIL_ON = {
    "contradicted": ("contradicted",),
    "doubted": ("contradicted", "doubted"),
    "refused": ("contradicted", "doubted", "refused"),
}
_WANTS_RECEIPT = ("receipt-missing", "receipt-stale")


def override_reason(text: str) -> str | None:
    """The reason in the last `Truth-Override:` trailer. One in the subject, a quotation or a fence is only talk."""
    if OVERRIDE_TRAILER.lower() not in text.lower():
        return None
    reason, fenced = None, False
    for line in text.strip().split("\n")[1:]:
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if not fenced and (trailer := re.match(OVERRIDE_TRAILER + r"[ \t]*:(.*)", line, re.IGNORECASE)):
            reason = trailer[1].strip() or reason
    return reason


def with_override(report: Report, text: str) -> Report:
    """The report, with the override that the message `text` carries, if any."""
    reason = override_reason(text)
    return report._replace(gate="overridden", override=reason) if reason else report


def objections(report: Report, settings: Settings, fail_on: str = "contradicted") -> list[Result]:
    """The results that stand against a commit, before any override."""
    return [
        result
        for result in report.results
        if result.verdict in FAIL_ON[fail_on] or (settings.require_receipts and result.rule in _WANTS_RECEIPT)
    ]


def past_limits(report: Report) -> list[Result]:
    """The claims that a size limit or a deadline kept from being checked."""
    return [result for result in report.results if result.rule in ("limit", "text-too-long")]


def blocks(report: Report, settings: Settings, fail_on: str = "contradicted", *, hook: bool = False) -> bool:
    """Whether the report fails. `mode = observe` holds back only a hook: a check that was asked for still answers."""
    if report.override is not None or (hook and settings.mode == "observe"):
        return False
    return bool(objections(report, settings, fail_on))


def exit_status(
    reports: Iterable[Report], settings: Settings, fail_on: str = "contradicted", *, hook: bool = False
) -> int:
    return int(any(blocks(report, settings, fail_on, hook=hook) for report in reports))
