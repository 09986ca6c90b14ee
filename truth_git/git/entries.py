"""Everything that a tree holds, with what sort of entry each is."""

import os
from collections.abc import Callable
from typing import NamedTuple


class Entries(NamedTuple):
    """Each maps a path to an object id."""

    files: dict[str, str]
    symlinks: dict[str, str]
    submodules: dict[str, str]


def entries_of(git: Callable[..., bytes], tree: str) -> Entries:
    """`git` is the method of a `Repo`."""
    entries = Entries({}, {}, {})
    by_mode = {"120000": entries.symlinks, "160000": entries.submodules}
    for row in os.fsdecode(git("ls-tree", "-rz", "--full-tree", tree)).split("\0")[:-1]:
        about, _, path = row.partition("\t")
        by_mode.get(about[:6], entries.files)[path] = about[about.rindex(" ") + 1 :]
    return entries
