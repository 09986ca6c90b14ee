"""Repositories inside the working tree, whose files no tree of this one can show."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping

from truth_git.git.repo import Repo, run_git

#: Picks, from untracked paths, those that are of no account.
Excluder = Callable[[list[str]], Collection[str]]


def for_another(env: Mapping[str, str]) -> dict[str, str]:
    """Without the variables by which a hook is tied to the repository and the commit that it runs for."""
    ties = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_PREFIX")
    return {name: value for name, value in env.items() if name not in ties}


def has_loose_files(repo: Repo, submodule: str, exclude: Excluder) -> bool:
    """Whether a submodule holds edits or untracked files."""
    status = ("status", "--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules=none")
    done = run_git(status, os.path.join(repo.top, submodule), for_another(repo.env))
    entries = os.fsdecode(done.stdout).split("\0")[:-1]
    untracked = [f"{submodule}/{entry[3:]}" for entry in entries if entry.startswith("??")]
    return bool(done.returncode or len(untracked) < len(entries) or set(untracked).difference(exclude(untracked)))


def foreign_repositories(repo: Repo, folders: list[str]) -> list[str]:
    """Those of these untracked repositories that are not other working trees of this one."""
    listed = os.fsdecode(repo.git("worktree", "list", "--porcelain")).split("\n") if folders else []
    return [folder for folder in folders if f"worktree {os.path.join(repo.top, folder.rstrip('/'))}" not in listed]
