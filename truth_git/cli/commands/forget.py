"""`git truth forget`."""

from __future__ import annotations

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.git.repo import Repo
from truth_git.history.cache import clear_cache
from truth_git.index.store import clear_index
from truth_git.ledger.forget import Forgotten, forget
from truth_git.receipts.forgetting import erase_from_notes
from truth_git.receipts.store import discard_waiting

_OUT_OF_REACH = (
    "Out of reach: remotes that it was pushed to, other clones, backups, commits and git's own COMMIT_EDITMSG.\n"
    "A team's database erases its copy at the next sync."
)


@click.command("forget")
@click.argument("name", metavar="ID")
@json_option
def command(name: str, as_json: bool) -> None:
    """Erase one ledger entry's text, and its copies in this clone, for good. The chain stays verifiable.

    ID is an entry's id or its row number, as `git truth ledger` lists them.
    """
    with Repo.discover() as repo:
        waiting = discard_waiting(repo, name)
        entry = Forgotten(name, []) if waiting else forget(repo, name)
        clear_cache(repo)
        clear_index(repo)
        left = erase_from_notes(repo, waiting)
    left += [f"entry {other} holds the same text: git truth forget {other}" for other in entry.others]
    if as_json:
        echo_json({"id": entry.id, "remaining": left})
    else:
        echo("\n".join([f"The text of entry {entry.id} is erased.", *left, _OUT_OF_REACH]))
