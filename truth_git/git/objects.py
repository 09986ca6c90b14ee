"""Reading objects, through one long-lived `git cat-file`."""

import os
from io import BufferedReader
from typing import NamedTuple

from truth_git.git.batch import Batch

#: A larger file is not read, and so proves nothing.
LARGEST_BLOB = 2 * 1024 * 1024
# Git streams a file past the threshold, so it can be stopped before it has loaded it.
_CAT_FILE = ("-c", f"core.bigFileThreshold={LARGEST_BLOB}", "cat-file", "--batch-command")


class GitObject(NamedTuple):
    id: str
    type: str
    data: bytes


class Commit(NamedTuple):
    id: str
    tree: str
    parents: tuple[str, ...]
    #: As stored: `Name <address> seconds zone`.
    author: str
    committer: str
    message: str


def parse_commit(commit_id: str, data: bytes) -> Commit:
    head, _, message = data.decode(errors="replace").partition("\n\n")
    fields = [line.partition(" ")[::2] for line in head.split("\n")]
    named = dict(reversed(fields))
    parents = tuple(value for key, value in fields if key == "parent")
    return Commit(commit_id, named["tree"], parents, named.get("author", ""), named.get("committer", ""), message)


class ObjectReader:
    def __init__(self, top: str, env: dict[str, str]) -> None:
        self._batch = Batch(_CAT_FILE, top, env)

    def begin(self) -> None:
        """Start git ahead of the first question."""
        self._batch.ask(b"")

    def _ask(self, command: str, name: str) -> tuple[str, str, int, BufferedReader] | None:
        if "\n" in name:
            return None
        answer = self._batch.ask(os.fsencode(f"{command} {name}\n"))
        header = answer.readline().split()
        if not header:
            self._batch.close()
        if len(header) != 3 or not header[2].isdigit():
            return None
        return header[0].decode(), header[1].decode(), int(header[2]), answer

    def info(self, name: str) -> tuple[str, str, int] | None:
        """The id, type and size of what `name` resolves to: an id, `HEAD^{tree}`, `TREE:path`. None if it is absent."""
        found = self._ask("info", name)
        return found[:3] if found else None

    def read(self, name: str, largest: int | None = None) -> GitObject | None:
        found = self._ask("contents", name)
        if found is None:
            return None
        object_id, kind, size, answer = found
        if largest is not None and size > largest:
            self.close()
            return None
        return GitObject(object_id, kind, answer.read(size + 1)[:-1])

    def blob(self, name: str) -> bytes | None:
        """A file's content. None if it is absent, oversized or no file."""
        found = self.read(name, LARGEST_BLOB)
        return found.data if found and found.type == "blob" else None

    def commit(self, name: str) -> Commit | None:
        found = self.read(name + "^{commit}")
        return parse_commit(found.id, found.data) if found else None

    def close(self) -> None:
        self._batch.close()
