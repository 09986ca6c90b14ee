"""`git truth stats`."""

from __future__ import annotations

import os
from typing import Any

import click

from truth_git.cli.options import echo, echo_json, json_option, use_colour
from truth_git.cli.team_options import folder_of, from_option, project_name, project_option, since_timestamp
from truth_git.errors import TruthError
from truth_git.git.repo import GitError, Repo
from truth_git.ledger.database import LedgerError, ledger_path
from truth_git.ledger.known import known_ledgers
from truth_git.render.stats import GROUPS, render_stats
from truth_git.render.text import say


@click.command("stats")
@click.option("--since", metavar="DATE", help='Count from this date: 2025-01-31, "2 weeks ago".')
@click.option("--by", "groups", type=click.Choice(GROUPS), multiple=True, help="Show only this table, in full.")
@click.option("--all", "everywhere", is_flag=True, help="Count every repository of yours that has a ledger.")
@from_option
@project_option
@json_option
def command(
    since: str | None, groups: tuple[str, ...], everywhere: bool, url: str | None, project: str | None, as_json: bool
) -> None:
    """Count the commits that were stopped, and whether they were then fixed, overridden or bypassed.

    Also totals the ledger's checks, verdicts and runs.
    """
    if (url and everywhere) or (project and not url):
        raise TruthError("--project goes with --from, and --all without it")
    repo = None if url or everywhere else Repo.discover()
    start = since_timestamp(since)
    totals = {"since": start} | (_count_team(url, start, project) if url else _count_local(repo, start))
    if as_json:
        echo_json(totals)
    else:
        echo(render_stats(totals, groups, colour=use_colour(repo)))


def _count_team(url: str, since: str | None, project: str | None) -> dict[str, Any]:
    from truth_git.ledger.team import team_database, team_rows
    from truth_git.ledger.totals import Totals

    totals, here = Totals(), _clone_in(".")
    with team_database(url) as team:
        for row, counts in team_rows(team, since, project, newest_first=False):
            totals.add(row.project, row, counts)
    totals.add_fates(lambda name: here if here and name in (project, project_name(here)) else None)
    return totals.to_json()


def _count_local(repo: Repo | None, since: str | None) -> dict[str, Any]:
    """With no `repo`, every ledger of this user."""
    from truth_git.ledger.totals import Totals, local_counts

    totals = Totals()
    for path in [ledger_path(repo)] if repo else known_ledgers():
        name = folder_of(os.path.dirname(os.path.dirname(path)))
        try:
            for row, counts in local_counts(path, since):
                totals.add(name, row, counts)
        except LedgerError as error:
            if repo:
                raise
            say(f"{name} is not counted in full: {error}")
    totals.add_fates(lambda name: repo or _clone_in(name))
    return totals.to_json()


def _clone_in(folder: str) -> Repo | None:
    try:
        return Repo.discover(folder)
    except GitError:
        return None
