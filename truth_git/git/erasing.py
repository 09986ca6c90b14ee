"""Removing a few blobs from the object store, and nothing else that git has yet to collect."""

from __future__ import annotations

import contextlib
import os

from truth_git.git.repo import Repo


def erase_blobs(repo: Repo, blobs: set[str]) -> set[str]:
    """Returns those that remain: in use by a ref, a reflog or an index, or in a store that cannot be rewritten."""
    roots = ("--all", "--reflog", "--indexed-objects")
    used = repo.git("rev-list", "--objects", "--no-object-names", "--missing=allow-any", *roots)
    unused = {blob for blob in blobs if blob.encode() not in used}
    if _unlink(repo, unused):
        # As git gc does, this turns unreachable objects of packs into loose ones.
        repo.run("repack", "-A", "-d", "-l", "-q")
    return (blobs - unused) | _unlink(repo, unused)


def _unlink(repo: Repo, blobs: set[str]) -> set[str]:
    """Returns those that git still has."""
    for blob in blobs:
        with contextlib.suppress(OSError):
            os.unlink(os.path.join(repo.objects_dir, blob[:2], blob[2:]))
    repo.close()
    return set(filter(repo.objects.info, blobs))
