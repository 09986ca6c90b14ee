"""The content that a run may rest on: the working tree, less what is known to be left over."""

from __future__ import annotations

import os
from collections.abc import Collection

from truth_git.git.repo import Repo
from truth_git.git.snapshot import Snapshot, fingerprint, with_line_ends
from truth_git.receipts.content import is_artifact, is_cache, is_read_as_bytes, made_by_tools

_EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")


def tested_content(repo: Repo, own: Collection[str] = ()) -> Snapshot:
    """`own` are untracked files that hold the run's output."""

    def left_over(untracked: list[str]) -> set[str]:
        made = made_by_tools(untracked) | set(filter(is_cache, untracked)) | set(own)
        rest = [path for path in untracked if path not in made]
        made.update(path for path in rest if "." not in os.path.basename(path) and _is_executable(repo.top, path))
        if artifacts := set(filter(is_artifact, rest)):
            from truth_git.receipts.mentions import mentioned

            made |= artifacts - mentioned(repo, None, artifacts)
        return made

    return with_line_ends(repo, fingerprint(repo, left_over), is_read_as_bytes)


def _is_executable(top: str, path: str) -> bool:
    path = os.path.join(top, path)
    if not os.path.isfile(path) or not os.access(path, os.R_OK | os.X_OK):
        return False
    with open(path, "rb") as file:
        return file.read(4) in _EXECUTABLES
