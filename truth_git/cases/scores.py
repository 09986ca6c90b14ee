"""Totals over cases, and what changed since an earlier run."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from truth_git.cases.case import EXPECTATIONS, OUTCOMES
from truth_git.cases.runner import Outcome
from truth_git.errors import TruthError
from truth_git.report import SCHEMA


def score(outcomes: Sequence[Outcome], skipped: int, earlier: dict[str, dict[str, Any]] | None) -> dict[str, Any]:
    """The result of a run, as `eval --json` prints it and `--save` keeps it."""
    counts = Counter((outcome.case.expect, outcome.got) for outcome in outcomes)
    expected = {expect for expect, _ in counts}
    cases = [
        {
            "id": outcome.case.id,
            "place": outcome.case.place,
            "text": outcome.case.text,
            "expect": outcome.case.expect,
            "got": outcome.got,
            "rules": outcome.rules,
            "problem": outcome.problem,
            "change": None if earlier is None else _change(outcome, earlier.get(outcome.case.id)),
        }
        for outcome in outcomes
    ]
    failed = sum(outcome.problem is not None for outcome in outcomes)
    return {
        "schema": SCHEMA,
        "passed": len(outcomes) - failed,
        "failed": failed,
        "skipped": skipped,
        "regressed": None if earlier is None else sum(case["change"] == "regressed" for case in cases),
        "confusion": {row: {got: counts[row, got] for got in OUTCOMES} for row in EXPECTATIONS if row in expected},
        "cases": cases,
    }


def _change(outcome: Outcome, before: dict[str, Any] | None) -> str | None:
    if before is None:
        return "new"
    if not outcome.problem:
        return "fixed" if before["problem"] else None
    # A miss that turns into a false accusation is worse, though it failed before too.
    newly_accused = outcome.got == "contradicted" and "contradicted" not in (before["got"], outcome.case.expect)
    return "regressed" if newly_accused or not before["problem"] else None


def load_earlier(path: Path) -> dict[str, dict[str, Any]]:
    try:
        saved = json.loads(path.read_bytes())["cases"]
        return {case["id"]: {"got": case["got"], "problem": case["problem"]} for case in saved}
    except (ValueError, KeyError, TypeError) as error:
        raise TruthError(f"{path} is not a result that git truth eval --save wrote") from error


def confusion_table(confusion: dict[str, dict[str, int]]) -> str:
    rows = [("expected \\ got", *OUTCOMES), *((name, *map(str, row.values())) for name, row in confusion.items())]
    return "\n".join(f"{name:<15}" + "".join(f"{cell:>14}" for cell in cells) for name, *cells in rows)
