"""Throwaway copies of trees, made without touching the index or the working tree."""

from __future__ import annotations

import os
from collections.abc import Sequence

from truth_git.git.diff import SUBMODULE_MODE, DiffEntry
from truth_git.git.nested import for_another
from truth_git.git.repo import Repo, run_git
from truth_git.git.snapshot import PLAIN_INDEX


def copy_tree(repo: Repo, tree: str, target: str, applied: Sequence[DiffEntry] = ()) -> tuple[list[bytes], list[str]]:
    """Fill `target` with a tree and some changes to it. Returns its paths, and the submodules that are left empty."""
    env = {"GIT_INDEX_FILE": target + ".index", "GIT_WORK_TREE": target}

    def git(*args: str, stdin: bytes = b"") -> bytes:
        whole = ("-c", "core.sparseCheckout=false", "-c", "submodule.recurse=false")
        return repo.git(*PLAIN_INDEX, *whole, "--git-dir", repo.git_dir, "-C", target, *args, stdin=stdin, env=env)

    os.mkdir(target)
    git("read-tree", tree)
    lines = [f"0 {entry.old_blob}\t{entry.old_path}\0" for entry in applied if entry.old_path]
    lines += [f"{entry.new_mode} {entry.new_blob}\t{entry.new_path}\0" for entry in applied if entry.new_path]
    git("update-index", "--replace", "-z", "--index-info", stdin=os.fsencode("".join(lines)))
    git("checkout-index", "--all")
    entries = [entry.partition(b"\t") for entry in git("ls-files", "-z", "--stage").split(b"\0")[:-1]]
    submodules = [os.fsdecode(path) for about, _, path in entries if about.startswith(SUBMODULE_MODE.encode())]
    return [path for _, _, path in entries], submodules


def make_repository(repo: Repo, target: str, head: str) -> None:
    """Give a filled copy a history and an index, for tests and builds that ask git about the project."""
    env = for_another(repo.env)
    clone = ("clone", "-q", "--shared", "--no-checkout", "--template=", repo.git_dir, target + ".clone")
    if run_git(clone, repo.top, env).returncode == 0:
        os.rename(os.path.join(target + ".clone", ".git"), os.path.join(target, ".git"))
        os.rename(target + ".index", os.path.join(target, ".git", "index"))
        run_git(("update-ref", "--no-deref", "HEAD", head), target, env)


def untracked(repo: Repo) -> list[str]:
    """Ignored files included. A folder that holds nothing tracked stands for all that is in it."""
    listed = repo.git("ls-files", "-z", "--others", "--directory") if repo.work_tree else b""
    return os.fsdecode(listed).split("\0")[:-1]
