"""Reading many files of one tree."""

from __future__ import annotations

from collections.abc import Callable

from truth_git.git.objects import LARGEST_BLOB
from truth_git.git.repo import Repo

#: Below this many blobs, importing pygit2 costs more than it saves.
_WORTH_IMPORTING = 200


def blob_reader(repo: Repo, expected: int) -> Callable[[str], bytes | None]:
    """A function from a blob id to its content, or to None if it is absent or oversized."""
    if expected < _WORTH_IMPORTING or repo.object_format != "sha1":
        return repo.objects.blob

    import pygit2

    # Only the object database: opening the repository fails on reftables and on split or sparse indexes.
    odb = pygit2.Odb(repo.objects_dir)
    pygit2.option(pygit2.enums.Option.ENABLE_STRICT_HASH_VERIFICATION, False)

    def read(blob: str) -> bytes | None:
        try:
            return odb.read(blob)[1] if odb.read_header(blob)[1] <= LARGEST_BLOB else None
        except (KeyError, OSError, pygit2.GitError):
            # Git may see stores that libgit2 does not, as in a partial clone.
            return repo.objects.blob(blob)

    return read
