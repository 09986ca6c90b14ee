"""The ledger's totals as text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from truth_git.render.colour import paint
from truth_git.render.history import claims_line
from truth_git.render.text import printable

GROUPS = ("kind", "rule", "author", "agent", "repository")
_MOST_ROWS = 10


def render_stats(totals: dict[str, Any], groups: Sequence[str] = (), *, colour: bool = False) -> str:
    """With no `groups`, the top of each table that tells something."""
    runs = totals["runs"]
    if not (totals["checks"] or totals["overrides"] or totals["erased"] or any(runs.values())):
        since = f" since {totals['since']}" if totals["since"] else ""
        return f"Nothing is on record{since}. git truth log checks past commits."
    doors = ", ".join(f"{count:,} {printable(door)}" for door, count in totals["doors"].items())
    facts = {
        "Since": totals["since"],
        "Checks": f"{totals['checks']:,}" + (f" ({doors})" if doors else ""),
        "Verdicts": claims_line(Counter(totals["verdicts"]), colour=colour),
        "Rejected": f"{totals['rejected']:,}",
        "Observed": totals["observed"] and f"{totals['observed']:,} would have been rejected",
        "Overrides": f"{totals['overrides']:,}",
        "Runs": ", ".join(f"{count:,} {outcome}" for outcome, count in runs.items() if count) or "0",
        "Erased": totals["erased"],
    }
    blocks = ["\n".join(f"{name:<11}{value}" for name, value in facts.items() if value)]
    for group in groups or GROUPS:
        rows = totals[f"by_{group}"]
        if rows and (groups or (set(rows) != {"(none)"} and (group != "repository" or len(rows) > 1))):
            blocks.append(_table(group, rows, len(rows) if groups else _MOST_ROWS, colour))
    return "\n\n".join(blocks)


def _table(group: str, rows: dict[str, dict[str, int]], most: int, colour: bool) -> str:
    shown = list(rows.items())[:most]
    table = [[group, *shown[0][1]], *([printable(name), *(f"{n:,}" for n in row.values())] for name, row in shown)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in table]
    more = [f"and {len(rows) - most} more: git truth stats --by {group}"] if len(rows) > most else []
    return "\n".join([paint(lines[0], "bold", colour), *lines[1:], *more])
