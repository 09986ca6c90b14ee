"""What a report means for a commit: whether it blocks, and the exit status."""

from __future__ import annotations

import re
from collections.abc import Iterable

from truth_git.report import Notice, Report, Result
from truth_git.settings import Settings

OVERRIDE_TRAILER = "Truth-Override"
#: Each choice of `--fail-on`, with the verdicts that then fail.
FAIL_ON = {
    "contradicted": ("contradicted",),
    "doubted": ("contradicted", "doubted"),
    "refused": ("contradicted", "doubted", "refused"),
}
#: The source of the results that the setting of this name adds.
REQUIRED = "require-passing"
_NOT_ALLOWED = Notice(
    "override-not-allowed", f"{OVERRIDE_TRAILER} does not count here: only a maintainer can waive this"
)


def override_reason(text: str) -> str | None:
    """The reason in the last `Truth-Override:` trailer. One in the subject, a quotation or a fence is only talk."""
    if OVERRIDE_TRAILER.lower() not in text.lower():
        return None
    from truth_git.text.controls import as_displayed

    reason, fenced = None, False
    for line in as_displayed(text).strip().split("\n")[1:]:
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if not fenced and (trailer := re.match(OVERRIDE_TRAILER + r"[ \t]*:(.*)", line, re.IGNORECASE)):
            reason = trailer[1].strip() or reason
    return reason


def with_policy(report: Report, text: str, settings: Settings) -> Report:
    """The report without the rules that are off, and with the override that the message `text` carries, if any."""
    report = without_rules_off(report, settings)
    reason = override_reason(text)
    if reason and settings.allow_overrides:
        return report._replace(gate="overridden", override=reason)
    if reason and objections(report, settings):
        return report._replace(notices=(*report.notices, _NOT_ALLOWED))
    return report


def without_rules_off(report: Report, settings: Settings) -> Report:
    off = {rule for rule, level in settings.rules if level == "off"}
    return report._replace(
        results=tuple(result for result in report.results if result.rule not in off or result.source == REQUIRED),
        notices=tuple(notice for notice in report.notices if notice.rule not in off),
    )


def objections(report: Report, settings: Settings, fail_on: str = "contradicted") -> list[Result]:
    """What stands against a commit, before any override. A notice that blocks comes as a result of kind "notice"."""
    levels = dict(settings.rules)
    return [result for result in report.results if _objects(result, levels.get(result.rule), settings, fail_on)] + [
        Result("message", 0, 0, "", "notice", notice.rule, "doubted", notice.reason, notice.evidence)
        for notice in report.notices
        if levels.get(notice.rule) == "block"
    ]


def _objects(result: Result, level: str | None, settings: Settings, fail_on: str) -> bool:
    if result.verdict == "supported":
        return False
    if result.source == REQUIRED or level == "block":
        return True
    if level:
        # A warning weighs as much as a doubt.
        return level == "warn" and result.verdict in FAIL_ON[fail_on] and "doubted" in FAIL_ON[fail_on]
    return result.verdict in FAIL_ON[fail_on] or (settings.require_receipts and wants_receipt(result))


def wants_receipt(result: Result) -> bool:
    return result.rule in ("receipt-missing", "receipt-stale")


def unknown_rules(names: Iterable[str]) -> list[str]:
    """A line for each name that the catalogue of rules lacks. Reading it is too slow to be part of every check."""
    from difflib import get_close_matches
    from pathlib import Path

    pages = (path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("**/rules/*.yaml"))
    known = re.findall(r"(?m)^- rule: (\S+)", "\n".join(pages))
    return [
        f"there is no rule {name}" + "".join(f"; did you mean {near}?" for near in get_close_matches(name, known, 1))
        for name in names
        if name not in known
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
