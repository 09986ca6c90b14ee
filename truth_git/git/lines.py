"""The lines of a tree, or of the working tree, that match a pattern."""

from __future__ import annotations

import os

from truth_git.git import stores
from truth_git.git.repo import GitError, Repo
from truth_git.git.search import GREP

_SECONDS = 10


def lines_matching(repo: Repo, tree: str | None, pattern: str, pathspecs: list[str]) -> list[tuple[str, str]] | None:
    """Each with its path. With no `tree`, untracked files are searched too. None where git could not tell."""
    search = (*GREP, "-E", "-e", pattern, tree or "--untracked", "--", *pathspecs)
    try:
        done = repo.run(*search, env=stores.reading(repo, stores.FINGERPRINTS), timeout=_SECONDS)
    except GitError:
        return None
    rows = (row.removeprefix(f"{tree}:").partition("\0") for row in os.fsdecode(done.stdout).split("\n"))
    return [(path, line) for path, _, line in rows if line] if done.returncode in (0, 1) else None
