"""The ledger's totals as text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from truth_git.render.colour import paint
from truth_git.render.history import claims_line, counted
from truth_git.render.terminal import label
from truth_git.render.text import printable

GROUPS = ("kind", "rule", "author", "agent", "repository")
_MOST_ROWS = 10
_FATES = {
    "fixed": "fixed",
    "overridden": "overridden",
    "bypassed": "bypassed: committed without the hook",
    "open": "not seen again",
}


def render_stats(totals: dict[str, Any], groups: Sequence[str] = (), *, colour: bool = False) -> str:
    """With no `groups`, the top of each table that tells something."""
    if not (totals["checks"] or totals["overrides"] or totals["erased"] or any(totals["runs"].values())):
        since = f" since {totals['since']}" if totals["since"] else ""
        return f"Nothing is on record{since}. git truth log --preview checks past commits."
    blocks = [_stopped(totals, colour), _facts(totals, colour)]
    tables = {group: totals[f"by_{group}"] for group in groups} or _default_tables(totals)
    for group, rows in tables.items():
        if rows:
            blocks.append(_table(group, rows, len(rows) if groups else _MOST_ROWS, colour, brief=not groups))
    return "\n\n".join(blocks)


def _stopped(totals: dict[str, Any], colour: bool) -> str:
    stopped = totals["stopped"]
    since = f" since {totals['since']}" if totals["since"] else ""
    lines = [paint(f"{counted(stopped['commits'], 'commit')} stopped{since}", "bold", colour)]
    lines += [f"{stopped[fate]:>7,} {words}" for fate, words in _FATES.items() if stopped["commits"]]
    return "\n".join(lines)


def _facts(totals: dict[str, Any], colour: bool) -> str:
    facts = {
        "Checks": _split(totals["checks"], totals["doors"]),
        "Rejections": _split(totals["rejected"], totals["rejections"]),
        "Observed": totals["observed"] and f"{totals['observed']:,} would have been rejected",
        "Overrides": f"{totals['overrides']:,}",
        "Verdicts": claims_line(Counter(totals["verdicts"]), colour=colour),
        "Runs": _split(sum(totals["runs"].values()), totals["runs"]),
        "Erased": totals["erased"],
    }
    return "\n".join(f"{name:<12}{value}" for name, value in facts.items() if value)


def _split(total: int, parts: dict[str, int]) -> str:
    listed = ", ".join(f"{count:,} {printable(name)}" for name, count in parts.items() if count)
    return f"{total:,} ({listed})" if listed else f"{total:,}"


def _default_tables(totals: dict[str, Any]) -> dict[str, Any]:
    """The rules that found something wrong, and whoever there is to tell apart."""
    tables = {"rule": {name: row for name, row in totals["by_rule"].items() if row["contradicted"] or row["doubted"]}}
    tables |= {
        group: totals[f"by_{group}"] for group in ("author", "agent") if set(totals[f"by_{group}"]) != {"(none)"}
    }
    return tables | ({"repository": totals["by_repository"]} if len(totals["by_repository"]) > 1 else {})


def _columns(row: dict[str, Any], *, brief: bool) -> dict[str, int]:
    stopped = row.get("stopped")
    if not stopped:
        return {label(name): count for name, count in row.items() if not brief or name in ("contradicted", "doubted")}
    fates = {"stopped": stopped["commits"]} | {fate: stopped[fate] for fate in ("fixed", "overridden", "bypassed")}
    rest = {label(name): count for name, count in row.items() if name != "stopped"}
    return {"checks": row["checks"]} | fates | ({} if brief else rest)


def _table(group: str, rows: dict[str, dict[str, Any]], most: int, colour: bool, *, brief: bool) -> str:
    shown = [(name, _columns(row, brief=brief)) for name, row in list(rows.items())[:most]]
    table = [[group, *shown[0][1]], *([printable(name), *(f"{n:,}" for n in row.values())] for name, row in shown)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in table]
    more = [f"and {len(rows) - most} more: git truth stats --by {group}"] if len(rows) > most else []
    return "\n".join([paint(lines[0], "bold", colour), *lines[1:], *more])
