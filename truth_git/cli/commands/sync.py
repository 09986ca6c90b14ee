"""`git truth sync`."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.cli.team_options import project_name
from truth_git.git.repo import Repo
from truth_git.ledger.database import ledger_path
from truth_git.ledger.store import storable
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.store import KIND
from truth_git.receipts.withholding import withheld
from truth_git.redaction import Redactor
from truth_git.render.text import printable


@click.command("sync")
@click.argument("url")
@click.option("--with-text", is_flag=True, help="Also send the text of rejected drafts and agents' replies.")
@click.option("--project", metavar="NAME", help="This repository's name there. By default, the end of origin's URL.")
@json_option
def command(url: str, with_text: bool, project: str | None, as_json: bool) -> None:
    """Copy new ledger entries to a team's PostgreSQL database.

    URL is such as postgresql://user@host/database. Give the password in PGPASSWORD or ~/.pgpass. It is safe to repeat
    or interrupt.
    """
    from truth_git.ledger.team import sync, team_database

    with Repo.discover() as repo, team_database(url) as team:
        project = printable(project or project_name(repo))
        may_send = partial(_is_redacted, repo, Redactor(repo))
        synced = sync(ledger_path(repo), team, project, with_text=with_text, may_send=may_send)
    if as_json:
        echo_json({"project": project, **synced._asdict()})
    else:
        partly = f" ({synced.withheld:,} as counts only)" if synced.withheld else ""
        echo(f"{project}: {synced.copied:,} copied{partly}" if synced.copied else f"{project}: nothing new")


def _is_redacted(repo: Repo, redactor: Redactor, kind: str, payload: dict[str, Any]) -> bool:
    """Whether it would be stored just so today."""
    if kind != KIND:
        return storable(payload, redactor) == payload
    try:
        receipt = Receipt.from_json(payload)
    except ValueError:
        return False
    return withheld(repo, receipt, redactor) == receipt._replace(signatures=(), withheld=True)
