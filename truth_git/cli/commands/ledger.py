"""`git truth ledger`."""

from __future__ import annotations

import json
from itertools import islice
from typing import Any

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.git.repo import Repo
from truth_git.ledger.database import ledger_path
from truth_git.ledger.store import ID_LENGTH
from truth_git.render.text import printable


@click.command("ledger")
@click.option("-n", "most", type=click.IntRange(0), default=20, show_default=True, help="How many to list.")
@click.option("--kind", help="Only entries of this kind: check, receipt, override, forget...")
@click.option("--grep", metavar="TEXT", help="Only entries that hold this text anywhere.")
@json_option
def command(most: int, kind: str | None, grep: str | None, as_json: bool) -> None:
    """List the ledger's newest entries, rejected drafts included."""
    from truth_git.ledger.engine import rows_of
    from truth_git.ledger.schema import entries
    from truth_git.ledger.verify import require_intact

    conditions = [entries.c.kind == kind] if kind else []
    if grep:
        conditions.append(entries.c.payload.contains(json.dumps(grep, ensure_ascii=False)[1:-1], autoescape=True))
    for row in islice(rows_of(ledger_path(Repo.discover()), *conditions, newest_first=True), most):
        require_intact(row)
        entry, payload = row.hash[:ID_LENGTH], json.loads(row.payload or "null")
        if as_json:
            about = {"row": row.seq, "id": entry, "at": row.at, "kind": row.kind, "subject": row.subject}
            echo_json(about | {"payload": payload})
        else:
            echo(printable(f"{row.seq:>5}  {entry}  {row.at}  {row.kind:<8}  {_summary(payload, row.subject)}"))


def _summary(payload: dict[str, Any] | None, subject: str) -> str:
    if payload is None:
        return "(erased)"
    words = [payload[key] for key in ("door", "outcome", "text", "command", "reason") if payload.get(key)]
    return "  ".join(str(word).strip().partition("\n")[0][:72] for word in words) or subject[:ID_LENGTH]
