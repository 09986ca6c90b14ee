"""Finding the pair of trees that a text describes."""

from __future__ import annotations

import os
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.git.objects import Commit
from truth_git.git.repo import Repo


class Pair(NamedTuple):
    base: str
    tree: str
    #: The commit whose tree `tree` is, if it exists yet.
    commit: str | None = None
    #: The commits that the change stands on. The first is the one whose tree `base` is.
    parents: tuple[str, ...] = ()
    #: Other trees that the text may be measured from: a merge's other parents, an uncertain amend, the start of a
    #: conversation. A claim is contradicted only if it is false against every one.
    other_bases: tuple[str, ...] = ()
    #: Whether `tree` comes from the index, so that hints may speak of `git add`.
    staged: bool = False


def pair_on(repo: Repo, parents: tuple[str, ...], tree: str) -> Pair:
    """The change that a commit of `tree` with these parents makes."""
    trees = []
    for parent in parents:
        found = repo.objects.info(parent + "^{tree}")
        if found is None:
            raise TruthError(f"parent {parent[:12]} is not in this clone, which may be shallow")
        trees.append(found[0])
    return Pair(trees[0] if trees else repo.empty_tree, tree, None, parents, tuple(trees[1:]))


def pair_of(repo: Repo, commit: Commit) -> Pair:
    return pair_on(repo, commit.parents, commit.tree)._replace(commit=commit.id)


def commit_pair(repo: Repo, revision: str) -> Pair:
    commit = repo.objects.commit(revision)
    if commit is None:
        raise TruthError(f"unknown revision: {revision}")
    return pair_of(repo, commit)


def staged_tree(repo: Repo) -> str:
    """Written from a copy of the index, because write-tree locks and rewrites the one it is given."""
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        copy = os.path.join(folder, "index")
        if os.path.exists(repo.index_file):
            shutil.copy2(repo.index_file, copy)
        plain = ("-c", "core.splitIndex=false", "-c", f"core.hooksPath={os.devnull}")
        return repo.git(*plain, "write-tree", env={"GIT_INDEX_FILE": copy}).decode().strip()


def staged_pair(repo: Repo) -> Pair:
    head = repo.objects.info("HEAD")
    return pair_on(repo, (head[0],) if head else (), staged_tree(repo))._replace(staged=True)
