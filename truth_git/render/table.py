"""A report as a plain table, for a reader that is a program or a model."""

from __future__ import annotations

from truth_git.render.terminal import VERDICTS, describe_evidence, render_notice, summary
from truth_git.render.text import printable
from truth_git.report import Report

_HEADER = ("verdict", "claim", "reason", "evidence", "help")
_LONGEST_CELL = 300


def report_table(report: Report) -> str:
    rows = [
        (each.verdict, each.text, each.reason, "; ".join(map(describe_evidence, each.evidence[:3])), each.hint or "")
        for each in sorted(report.results, key=lambda result: VERDICTS.index(result.verdict))
    ]
    lines = [_row(row) for row in (_HEADER, ("---",) * len(_HEADER), *rows)] if rows else []
    return "\n".join([*lines, *map(render_notice, report.notices), summary(report)])


def _row(cells: tuple[str, ...]) -> str:
    return "| " + " | ".join(printable(cell)[:_LONGEST_CELL].replace("|", "\\|") for cell in cells) + " |"
