"""`git truth override`."""

from __future__ import annotations

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.git.walk import find_commit
from truth_git.ledger.past import record_override


@click.command("override")
@click.argument("revision", metavar="REV")
@click.option("--reason", required=True, help="Why it may stand. `log` shows this.")
@json_option
def command(revision: str, reason: str, as_json: bool) -> None:
    """Waive a commit and its notes, on the record.

    Its verdicts stay as they are and no history is rewritten. The waiver is kept in this clone's ledger.
    """
    if not reason.strip():
        raise TruthError("an override needs a reason")
    with Repo.discover() as repo:
        commit = find_commit(repo, revision).id
        entry = record_override(repo, commit, reason.strip())
    if as_json:
        echo_json({"commit": commit, "id": entry})
    else:
        echo(f"{commit[:10]} is overridden (entry {entry})")
