"""Counting entries, whether they come from one ledger, several, or a team's database."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Row

from truth_git.git.repo import Repo
from truth_git.ledger.checks import CHECK
from truth_git.ledger.engine import rows_of
from truth_git.ledger.past import OVERRIDE, RECEIPT
from truth_git.ledger.schema import entries
from truth_git.ledger.stops import FATES, Attempt, fates_of
from truth_git.ledger.verify import require_intact

Counts = dict[str, Any]
VERDICTS = ("contradicted", "doubted", "supported", "refused")
_NOBODY = "(none)"


def counts_of(kind: str, payload: str | None) -> Counts:
    """All that totals need of an entry, and none of its text."""
    if payload is None:
        return {"erased": True}
    said = json.loads(payload)
    if kind == RECEIPT:
        # A pipe can hide a failure from the exit status.
        failed = said.get("status") or any(step["outcome"] == "failed" for step in said.get("steps", ()))
        return {"outcome": "failed" if failed else "passed" if said.get("status") == 0 else "unknown"}
    counts = {key: said[key] for key in ("door", "outcome", "author", "agent") if key in said}
    if kind == CHECK:
        counts["base"] = said["report"]["base"]
        counts["results"] = [[found[key] for key in ("kind", "rule", "verdict")] for found in said["report"]["results"]]
    return counts


def local_counts(path: str, since: str | None) -> Iterator[tuple[Row[Any], Counts]]:
    for row in rows_of(path, entries.c.at >= (since or "")):
        require_intact(row)
        yield row, counts_of(row.kind, row.payload)


class Totals:
    def __init__(self) -> None:
        self.all: Counter[str] = Counter()
        self.runs: Counter[str] = Counter()
        self.doors: Counter[str] = Counter()
        self.rejections: Counter[str] = Counter()
        self.attempts: defaultdict[str, list[Attempt]] = defaultdict(list)
        self.waived: set[str] = set()
        groups = ("kind", "rule", "author", "agent", "repository")
        self.by: dict[str, defaultdict[str, Counter[str]]] = {group: defaultdict(Counter) for group in groups}

    def add(self, repository: str, row: Row[Any], counts: Counts) -> None:
        """Oldest first."""
        kind = row.kind
        if kind == OVERRIDE:
            self.all["overrides"] += 1
            self.waived.add(row.subject)
        elif counts.get("erased"):
            self.all["erased"] += 1
        elif kind == RECEIPT:
            self.runs[counts["outcome"]] += 1
        elif kind == CHECK:
            self._add_check(repository, counts)
            if counts["door"] == "commit-msg":
                who = counts["author"] or _NOBODY, counts["agent"] or _NOBODY
                attempt = Attempt(row.at, *who, counts.get("base"), row.subject, counts["outcome"])
                self.attempts[repository].append(attempt)

    def add_fates(self, clone_of: Callable[[str], Repo | None]) -> None:
        """Once every entry is added. `clone_of` opens a repository by its name, if it is on this machine."""
        for repository, attempts in self.attempts.items():
            for attempt, fate in fates_of(attempts, self.waived, clone_of(repository)):
                rows = self.by["repository"][repository], self.by["author"][attempt.author]
                for counts in (self.all, *rows, self.by["agent"][attempt.agent]):
                    counts.update(("stopped", f"then {fate}"))

    def _add_check(self, repository: str, counts: Counts) -> None:
        events = ["checks", counts["outcome"], *(verdict for _, _, verdict in counts["results"])]
        self.all.update(events)
        self.all["overrides"] += counts["outcome"] == "overridden"
        self.doors[counts["door"]] += 1
        self.rejections[counts["door"]] += counts["outcome"] == "rejected"
        self.by["repository"][repository].update(events)
        for group in ("author", "agent"):
            self.by[group][counts[group] or _NOBODY].update(events)
        for kind, rule, verdict in counts["results"]:
            self.by["kind"][kind][verdict] += 1
            self.by["rule"][rule][verdict] += 1

    def to_json(self) -> dict[str, Any]:
        totals: dict[str, Any] = {
            key: self.all[key] for key in ("checks", "rejected", "observed", "overrides", "erased")
        }
        totals["stopped"] = _stopped(self.all)
        totals["rejections"] = dict((+self.rejections).most_common())
        totals["doors"] = dict(self.doors.most_common())
        totals["runs"] = {outcome: self.runs[outcome] for outcome in ("passed", "failed", "unknown")}
        totals["verdicts"] = {verdict: self.all[verdict] for verdict in VERDICTS}
        for group, named in self.by.items():
            columns = VERDICTS if group in ("kind", "rule") else ("checks", "rejected", *VERDICTS)
            rows = {name: {column: counts[column] for column in columns} for name, counts in named.items()}
            ranked = sorted(rows, key=lambda name: ([-count for count in rows[name].values()], name))
            totals[f"by_{group}"] = {
                name: rows[name] | ({"stopped": _stopped(named[name])} if "checks" in columns else {})
                for name in ranked
            }
        return totals


def _stopped(counts: Counter[str]) -> dict[str, int]:
    return {"commits": counts["stopped"]} | {fate: counts[f"then {fate}"] for fate in FATES}
