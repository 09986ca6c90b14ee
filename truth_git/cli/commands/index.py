"""`git truth index`."""

from __future__ import annotations

import sys

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.git.pairs import commit_pair, staged_tree
from truth_git.git.repo import Repo
from truth_git.render.history import counted
from truth_git.render.text import printable

_MOST_NAMED = 10


@click.command("index")
@click.option("--commit", "revision", metavar="REV", help="Index this commit's files instead of the staged ones.")
@click.option("--rebuild", is_flag=True, help="Throw the index away first.")
@json_option
def command(revision: str | None, rebuild: bool, as_json: bool) -> None:
    """Build the index of definitions, values, routes and dependencies.

    Only files that changed since the last run are parsed. No check needs the index, and commands that look at a whole
    tree fill it as they go.
    """
    from truth_git.index.tree import update

    with Repo.discover() as repo:
        tree = staged_tree(repo) if repo.work_tree and revision is None else commit_pair(repo, revision or "HEAD").tree
        done = update(repo, tree, rebuild=rebuild, progress=_show_progress)
    if as_json:
        echo_json({"schema": 1, "tree": tree, **done._asdict()})
        return
    echo(f"Indexed {counted(done.files, 'file')}: {done.parsed:,} new, {done.files - done.parsed:,} unchanged.")
    if done.unreadable:
        echo(f"No facts from {counted(len(done.unreadable), 'file')} (absent, too big, binary or unparsable):")
        for path in done.unreadable[:_MOST_NAMED]:
            echo(f"  {printable(path)}")


def _show_progress(done: int, total: int) -> None:
    if total >= 200 and (done % 50 == 0 or done == total) and sys.stderr.isatty():
        click.echo("\r\x1b[K" + (f"Indexing {done:,}/{total:,}" if done < total else ""), err=True, nl=False)
