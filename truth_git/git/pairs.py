"""Finding the pair of trees that a text describes."""

import os
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.git.objects import Commit
from truth_git.git.repo import Repo

# A partial clone may lack the content of files outside its sparse checkout.
_WRITE_TREE = ("-c", "core.splitIndex=false", "-c", f"core.hooksPath={os.devnull}", "write-tree", "--missing-ok")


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
    #: Only for an agent's present turn, whose reply may speak of git's own state: when it began, or 0 if not known.
    began: float | None = None


def pair_on(repo: Repo, parents: tuple[str, ...], tree: str) -> Pair:
    """The change that a commit of `tree` with these parents makes."""
    trees = []
    for parent in parents:
        found = repo.objects.info(parent + "^{tree}")
        if found is None:
            raise TruthError(f"parent {parent[:12]} is not in this clone, which may be shallow")
        trees.append(found[0])
    return Pair(trees[0] if trees else repo.empty_tree, tree, None, parents, tuple(trees[1:]))


def pair_on_head(repo: Repo, tree: str) -> Pair:
    head = repo.objects.info("HEAD")
    return pair_on(repo, (head[0],) if head else (), tree)


def pair_of(repo: Repo, commit: Commit) -> Pair:
    return pair_on(repo, commit.parents, commit.tree)._replace(commit=commit.id)


def commit_pair(repo: Repo, revision: str) -> Pair:
    commit = repo.objects.commit(revision)
    if commit is None:
        raise TruthError(f"unknown revision: {revision}")
    return pair_of(repo, commit)


def range_pair(repo: Repo, base: str, tip: str) -> Pair:
    """The net change on `tip` since it left `base`."""
    start, end = (repo.objects.commit(name) for name in (base, tip))
    if start is None or end is None:
        raise TruthError(f"unknown revision: {base if start is None else tip}")
    forks = repo.run("merge-base", "--all", start.id, end.id).stdout.decode().split()
    if not forks:
        raise TruthError(f"{base} and {tip} share no commit in this clone; if it is shallow, fetch more history")
    return pair_on(repo, tuple(forks), end.tree)._replace(commit=end.id)


def staged_tree(repo: Repo) -> str:
    """Written from a copy of the index, because write-tree locks and rewrites the one it is given."""
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        copy = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
        if os.path.exists(repo.index_file):
            shutil.copy2(repo.index_file, copy["GIT_INDEX_FILE"])
        written = repo.run(*_WRITE_TREE, env=copy)
        if written.returncode == 0:
            return written.stdout.decode().strip()
        if repo.git("ls-files", "--unmerged"):
            raise TruthError("the index has unresolved conflicts: resolve them and git add the files")
        _write_objects_elsewhere(repo)
        return repo.git(*_WRITE_TREE, env=copy).decode().strip()


def _write_objects_elsewhere(repo: Repo) -> None:
    """For a read-only .git: new objects go to a temporary store that lasts as long as `repo`."""
    import shutil
    import tempfile
    import weakref

    store = tempfile.mkdtemp()
    weakref.finalize(repo, shutil.rmtree, store, ignore_errors=True)
    os.mkdir(os.path.join(store, "info"))
    with open(os.path.join(store, "info", "alternates"), "wb") as alternates:
        alternates.write(os.fsencode(repo.objects_dir) + b"\n")
    repo.close()
    repo.env["GIT_OBJECT_DIRECTORY"] = store


def begin_committing_tree(repo: Repo) -> None:
    if "GIT_INDEX_FILE" in repo.env:
        repo.begin(*_WRITE_TREE)


def committing_tree(repo: Repo) -> str:
    """The tree of the commit in progress. Git has just brought the index that it hands a hook up to date."""
    if "GIT_INDEX_FILE" in repo.env and (written := repo.run(*_WRITE_TREE)).returncode == 0:
        return written.stdout.decode().strip()
    return staged_tree(repo)


def next_parents(repo: Repo) -> tuple[str, ...]:
    """The parents that a plain commit would have now."""
    head = repo.objects.info("HEAD")
    merging = os.path.join(repo.git_dir, "MERGE_HEAD")
    if head and os.path.exists(merging):
        with open(merging) as heads:
            return (head[0], *heads.read().split())
    return (head[0],) if head else ()


def staged_pair(repo: Repo) -> Pair:
    if repo.work_tree is None:
        raise TruthError("nothing is staged outside a working tree: name a commit or a range")
    tree = staged_tree(repo)
    return pair_on(repo, next_parents(repo), tree)._replace(staged=True)
