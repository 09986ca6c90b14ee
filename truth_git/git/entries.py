"""Everything that a tree holds, with what sort of entry each is."""

from __future__ import annotations

import os
from typing import NamedTuple

from truth_git.git.repo import Repo


class Entries(NamedTuple):
    """Each maps a path to an object id."""

    files: dict[str, str]
    symlinks: dict[str, str]
    submodules: dict[str, str]


def entries_of(repo: Repo, tree: str) -> Entries:
    entries = Entries({}, {}, {})
    by_mode = {"120000": entries.symlinks, "160000": entries.submodules}
    for row in os.fsdecode(repo.git("ls-tree", "-rz", "--full-tree", tree)).split("\0")[:-1]:
        about, _, path = row.partition("\t")
        by_mode.get(about[:6], entries.files)[path] = about[about.rindex(" ") + 1 :]
    return entries
