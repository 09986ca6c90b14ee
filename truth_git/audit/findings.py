"""An agent's accepted findings as results of an audit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from truth_git.audit.blocks import line_starts
from truth_git.audit.run import Audit
from truth_git.report import Evidence, Notice, Result, Verdict

Record = dict[str, Any]

#: The verdicts that need a second reader, and what that reader may lower each to.
MILDER = {
    "false": ("partial", "unverifiable"),
    "partial": ("unverifiable",),
    "undisclosed": ("unverifiable",),
}
_VERDICTS: dict[str, Verdict] = {
    "verified": "supported",
    "partial": "doubted",
    "false": "contradicted",
    "unverifiable": "refused",
}


def contested(finding: Record) -> bool:
    return finding["verdict"] in MILDER


def with_findings(audit: Audit, findings: Iterable[Record], risks: Mapping[str, Record]) -> Audit:
    """A finding takes the place of the risk items that it settles. One that settles nothing leaves them standing."""
    results, notices, settled = [], [], []
    for finding in findings:
        review = finding["review"] or {}
        if review.get("decision") == "withdraw":
            continue
        verdict = review.get("verdict") or finding["verdict"]
        if verdict != "unverifiable":
            settled += [_identity(risks[risk]) for risk in finding["risks"] if risk in risks]
        evidence = tuple(Evidence(**entry) for entry in (*finding["evidence"], *review.get("evidence", ())))
        reason = review["reason"] if review.get("verdict") else finding["reason"]
        if verdict in ("false", "partial"):
            reason = f"{reason.rstrip('. ')}. {finding['misled']}"
        statement = finding["statement"]
        if verdict == "undisclosed":
            notices.append(Notice("reading-undisclosed", reason, evidence))
        elif statement and (source := f"doc:{statement['path']}") in audit.texts:
            text = audit.texts[source]
            start, end = _span_of(statement, text)
            cited = (*evidence, Evidence(statement["path"], statement["line"]))
            said = (source, start, end, text[start:end], "reading")
            results.append(Result(*said, f"reading-{verdict}", _VERDICTS[verdict], reason, cited))
    report = audit.report
    results += [
        result for result in report.results if result.kind != "promise" or _identity(result.to_json()) not in settled
    ]
    notices += [notice for notice in report.notices if _identity(notice.to_json()) not in settled]
    return audit._replace(report=report._replace(results=tuple(results), notices=tuple(notices)))


def _identity(risk: Record) -> tuple[object, ...]:
    return risk["rule"], risk.get("start"), [(entry.get("path"), entry.get("line")) for entry in risk["evidence"]]


def _span_of(statement: Record, text: str) -> tuple[int, int]:
    """The whole line, if the ledger has redacted part of the quotation."""
    start, following = line_starts(text)[statement["line"] - 1 : statement["line"] + 1]
    found = re.compile(r"\s+".join(map(re.escape, statement["quote"].split()))).search(text, start)
    return found.span() if found else (start, following - 1)
