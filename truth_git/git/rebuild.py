"""Trees that never were committed, written to the store of snapshots."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping

from truth_git.git import stores
from truth_git.git.repo import Repo
from truth_git.git.snapshot import PLAIN_INDEX, take_snapshot


def worktree_without(repo: Repo, leave_out: Callable[[str], bool]) -> str:
    """Like `worktree_tree`, less some untracked paths."""
    return take_snapshot(repo, stores.SCRATCH, leave_out).tree


def tree_with(repo: Repo, tree: str, files: Mapping[str, bytes | None]) -> str:
    """A committed tree with some files replaced or removed, for `with_worktrees(repo)` to read."""
    if not files:
        return tree
    with stores.workspace(repo) as (folder, temporary):
        store = os.path.join(folder, stores.SCRATCH)
        os.makedirs(store, exist_ok=True)
        env = {"GIT_INDEX_FILE": os.path.join(temporary, "index"), "GIT_OBJECT_DIRECTORY": store}
        env |= stores.alternates(repo, [repo.objects_dir])

        def git(*args: str, stdin: bytes = b"") -> bytes:
            return repo.git(*PLAIN_INDEX, *args, stdin=stdin, env=env)

        git("read-tree", "--no-sparse-checkout", tree)
        modes = {entry.partition(b"\t")[2]: entry[:6] for entry in git("ls-files", "--stage", "-z").split(b"\0")}
        entries = []
        for path, content in files.items():
            blob, name = git("hash-object", "-w", "--stdin", stdin=content or b"").strip(), os.fsencode(path)
            mode = b"0" if content is None else modes.get(name, b"100644")
            entries.append(b"%s %s\t%s\0" % (mode, blob, name))
        git("update-index", "--add", "--replace", "-z", "--index-info", stdin=b"".join(entries))
        return git("write-tree", "--missing-ok").decode().strip()
