"""`git truth find`."""

from __future__ import annotations

from contextlib import ExitStack

import click

from truth_git.cli.options import echo, echo_json, json_option, use_colour
from truth_git.errors import TruthError
from truth_git.git.pairs import commit_pair, staged_tree
from truth_git.git.repo import Repo


# Unknown options pass through, so that `find --dry-run` looks for that flag.
@click.command("find", context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.option("--commit", "revision", metavar="REV", help="Look in this commit instead of the staged files.")
@click.option("--worktree", is_flag=True, help="Look in the working tree, with unstaged and untracked files.")
@click.option("--all", "in_full", is_flag=True, help="List every place, not the first ten of each sort.")
@json_option
def command(name: str, revision: str | None, worktree: bool, in_full: bool, as_json: bool) -> None:
    """Show where a name is defined, used and documented, and who has worked on it.

    NAME is a symbol (parse, Parser.parse), a key (server.port), a route, a flag, an environment variable or a
    dependency.
    """
    from truth_git.index.lookup import look_up
    from truth_git.render.lookup import lookup_data, lookup_lines

    if worktree and revision is not None:
        raise TruthError("give --commit or --worktree, not both")
    with ExitStack() as stack:
        repo = stack.enter_context(Repo.discover())
        commit = head[0] if (head := repo.objects.info("HEAD")) else None
        if worktree:
            from truth_git.git.snapshot import worktree_pair

            repo, pair = worktree_pair(repo)
            stack.enter_context(repo)
            tree, place = pair.tree, "the working tree"
        elif repo.work_tree and revision is None:
            tree, place = staged_tree(repo), "the staged files"
        else:
            place = revision or "HEAD"
            pair = commit_pair(repo, place)
            tree, commit = pair.tree, pair.commit
        found = look_up(repo, tree, commit, name, keep=not worktree)
        if as_json:
            echo_json({"schema": 1, "name": name, "tree": tree, **lookup_data(found)})
        else:
            echo("\n".join(lookup_lines(name, place, found, in_full=in_full, colour=use_colour(repo))))
