"""A report as a plain table, for a reader that is a program or a model."""

from __future__ import annotations

from truth_git.render.terminal import VERDICTS, describe_evidence, label, render_notice, summary
from truth_git.render.text import printable
from truth_git.report import Report, Result

_HEADER = ("verdict", "claim", "reason", "evidence", "help")
_LONGEST_CELL = 300


def report_table(report: Report) -> str:
    rows = [_cells(each) for each in sorted(report.results, key=lambda result: VERDICTS.index(result.verdict))]
    lines = [_row(row) for row in (_HEADER, ("---",) * len(_HEADER), *rows)] if rows else []
    return "\n".join([*lines, *map(render_notice, report.notices), summary(report)])


def _cells(result: Result) -> tuple[str, ...]:
    evidence = "; ".join(map(describe_evidence, result.evidence[:3]))
    return label(result.verdict), result.text, result.reason, evidence, result.hint or ""


def _row(cells: tuple[str, ...]) -> str:
    return "| " + " | ".join(printable(cell)[:_LONGEST_CELL].replace("|", "\\|") for cell in cells) + " |"
