"""What differs between two trees, through one long-lived `git diff-tree`."""

import os
import re
from collections.abc import Callable
from io import BufferedReader
from typing import NamedTuple

from truth_git.git.batch import Batch
from truth_git.git.objects import LARGEST_BLOB

#: Past this many bytes of patch, only the names of the changed files are read.
LARGEST_PATCH = 48 * 1024 * 1024
SUBMODULE_MODE = "160000"

# Git echoes a line that names no object, which marks the end of an answer.
_END = b"#end of diff\n"
_DIFF_TREE = ("-c", f"core.bigFileThreshold={LARGEST_BLOB}", "diff-tree", "-r", "-z", "--raw", "--no-abbrev")
_WITH_PATCH = ("-p", "-U0", "-M", "-l1000", "--full-index", "--no-ext-diff", "--no-textconv")
_BLOB_PAIR = re.compile(rb"\nindex (\w+)\.\.(\w+)")


class DiffEntry(NamedTuple):
    """One changed file. The path and blob of a side on which it does not exist are None."""

    old_path: str | None
    new_path: str | None
    old_blob: str | None
    new_blob: str | None
    old_mode: str
    new_mode: str
    #: The hunks, with no context. None where git could not show them: binary, oversized or missing content.
    patch: bytes | None


class DiffReader:
    def __init__(self, top: str, env: dict[str, str], git: Callable[..., bytes], info: Callable[[str], object]) -> None:
        """`git` runs a command, and `info` gives nothing for an object that the clone lacks."""
        self._env, self._git, self._info = env, git, info
        self._batch = Batch((*_DIFF_TREE, *_WITH_PATCH, "--stdin"), top, env)
        self._begun: dict[tuple[str, str], BufferedReader] = {}

    def begin(self, base: str, tree: str) -> None:
        """Set git to work on a diff that `between` may be asked for next."""
        if base != tree and (base, tree) not in self._begun:
            if self._begun:
                self.close()
            self._begun[base, tree] = self._batch.ask(f"{base} {tree}\n".encode() + _END)

    def between(self, base: str, tree: str) -> list[DiffEntry]:
        if base == tree:
            return []
        self.begin(base, tree)
        answer = self._begun.pop((base, tree))
        output = bytearray()
        while len(output) <= LARGEST_PATCH and (chunk := answer.read1(1 << 20)):
            output += chunk
            if output.endswith((b"\n" + _END, b"\0" + _END)):
                del output[-len(_END) :], output[: output.index(b"\n") + 1]
                return _parse(output)
            if output == _END:
                break
        self._batch.close()
        return self._file_by_file(base, tree, with_patches=len(output) <= LARGEST_PATCH)

    def _file_by_file(self, base: str, tree: str, *, with_patches: bool) -> list[DiffEntry]:
        """Git stops at the first blob that a partial clone lacks, so ask again without those files."""
        entries = _parse(self._git(*_DIFF_TREE, "--no-renames", base, tree, env=self._env))
        if not with_patches:
            return entries
        absent = [entry for entry in entries if self._lacks_content(entry)]
        if len(absent) == len(entries) or len(absent) > 500:
            return entries
        without = [f":(top,exclude,literal){entry.new_path or entry.old_path}" for entry in absent]
        return _parse(self._git(*_DIFF_TREE, *_WITH_PATCH, base, tree, "--", *without, env=self._env)) + absent

    def _lacks_content(self, entry: DiffEntry) -> bool:
        sides = ((entry.old_blob, entry.old_mode), (entry.new_blob, entry.new_mode))
        return any(blob and mode != SUBMODULE_MODE and not self._info(blob) for blob, mode in sides)

    def close(self) -> None:
        self._begun.clear()
        self._batch.close()


def _parse(output: bytes | bytearray) -> list[DiffEntry]:
    records = []
    at = 0
    while output.startswith(b":", at):
        end = output.index(b"\0", at)
        fields = output[at + 1 : end].decode().split()
        paths = []
        for _ in range(2 if fields[4][0] in "RC" else 1):
            at, end = end + 1, output.index(b"\0", end + 1)
            paths.append(os.fsdecode(bytes(output[at:end])))
        records.append((fields, paths))
        at = end + 1
    patches = _patches_by_blobs(output, at)
    entries = []
    for (old_mode, new_mode, old_blob, new_blob, status), paths in records:
        patch = b"" if old_blob == new_blob else patches.get((old_blob, new_blob))
        old = (None, None) if status == "A" else (paths[0], old_blob)
        new = (None, None) if status == "D" else (paths[-1], new_blob)
        entries.append(DiffEntry(old[0], new[0], old[1], new[1], old_mode, new_mode, patch))
    return entries


def _patches_by_blobs(output: bytes | bytearray, start: int) -> dict[tuple[str, str], bytes]:
    """Keyed by blob ids, which unlike paths are never quoted. Only the hunks are copied, as the output may be large."""
    patches = {}
    while start < len(output):
        end = at if (at := output.find(b"\ndiff --git ", start + 1)) >= 0 else len(output)
        hunks = at if (at := output.find(b"\n@@ ", start, end)) >= 0 else end
        header = output[start:hunks]
        if (blobs := _BLOB_PAIR.search(header)) and b"\nBinary files " not in header:
            patches[blobs[1].decode(), blobs[2].decode()] = bytes(memoryview(output)[hunks:end])
        start = end
    return patches
