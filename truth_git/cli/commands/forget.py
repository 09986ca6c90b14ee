"""`git truth forget`."""

from __future__ import annotations

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.git.repo import Repo
from truth_git.history.cache import clear_cache
from truth_git.ledger.forget import forget


@click.command("forget")
@click.argument("name", metavar="ID")
@json_option
def command(name: str, as_json: bool) -> None:
    """Erase one ledger entry's text, for good. The chain stays verifiable.

    ID is an entry's id or its row number, as `git truth ledger` lists them.
    """
    with Repo.discover() as repo:
        entry = forget(repo, name)
        clear_cache(repo)
    if as_json:
        echo_json({"id": entry})
    else:
        echo(f"The text of entry {entry} is erased.")
