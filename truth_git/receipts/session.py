"""What `git truth run` and the pre-commit hook share."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.git.snapshot import with_worktrees
from truth_git.receipts.process import CannotStart, end_like
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.runner import FigureReader, Say, run
from truth_git.settings import Settings, load_settings

#: For `on`: no revision is spelled so.
STAGED = ":"


def run_with_receipt(
    words: list[str],
    say: Say,
    show: Callable[[Receipt], None],
    *,
    isolated: bool = False,
    prove: bool = False,
    on: str = "",
    env: Mapping[str, str] | None = None,
    reader: FigureReader | None = None,
) -> int:
    """Run a command in the current folder, hand its receipt to `show`, and return the status to exit with.

    `on` is the revision whose content it must run on, or STAGED.
    """
    # An agent's turn may have begun on a tree that only the store of snapshots holds.
    with Repo.discover() as found, with_worktrees(found) if on not in ("", STAGED) else found as repo:
        try:
            settings = load_settings(repo)
        except TruthError as error:
            say(f"{error}; running with the default settings")
            settings = Settings()
        try:
            if isolated or prove:
                from truth_git.receipts.isolated import run_on_copy

                finished, receipt = run_on_copy(
                    repo, settings, words, say, isolated=isolated, prove=prove, reader=reader
                )
            elif on:
                from truth_git.receipts.isolated import run_on_tree

                finished, receipt = run_on_tree(repo, settings, words, say, None if on == STAGED else on, env, reader)
            else:
                finished, receipt = run(repo, settings, words, say, env=env, reader=reader)
        except CannotStart as error:
            say(str(error))
            return error.status
    if receipt:
        show(receipt)
    return end_like(finished)
