"""`git truth verify`."""

from __future__ import annotations

import re

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.ledger.database import ledger_path
from truth_git.render.history import counted
from truth_git.render.text import printable

_MOST_FAULTS = 50


@click.command("verify")
@click.option("--head", metavar="HASH", help="A head from an earlier run, which the chain must still hold.")
@json_option
def command(head: str | None, as_json: bool) -> int:
    """Check the ledger's hash chain and the receipts' signatures.

    Names each row that was edited, removed or reordered, and exits 1 if there is one.
    """
    from truth_git.ledger.verify import Fault, verify_chain
    from truth_git.receipts.store import check_signatures

    if head is not None and not re.fullmatch("[0-9a-f]{12,64}", head):
        raise TruthError("--head takes 12 to 64 hex digits")
    with Repo.discover() as repo:
        found = verify_chain(ledger_path(repo), head)
        signed, misfits = check_signatures(repo)
    faults = found.faults + [Fault(None, None, line) for line in misfits]
    if as_json:
        echo_json(
            found._asdict() | {"signed": signed, "ok": not faults, "faults": [fault._asdict() for fault in faults]}
        )
        return int(bool(faults))
    for row, entry, problem in faults[:_MOST_FAULTS]:
        echo(printable((f"row {row} " if row is not None else "") + (f"(entry {entry}) " if entry else "") + problem))
    if faults:
        echo(f"{counted(len(faults), 'fault')} in {counted(found.entries, 'row')}")
    elif found.head:
        erased = f", {found.erased:,} erased" if found.erased else ""
        echo(f"The chain is whole: {counted(found.entries, 'row')}{erased}. Its head is {found.head}")
        if signed:
            echo(f"{counted(signed, 'signed receipt')}, and every signature fits.")
    else:
        echo("Nothing is on record.")
    return int(bool(faults))
