"""Work that no tree shows: in ignored files, in nested repositories, or outside the repository."""

from __future__ import annotations

import os
from functools import cached_property

from truth_git.agents.transcripts.live import edited_paths
from truth_git.agents.work import Work
from truth_git.git.moves import ignored_paths
from truth_git.git.repo import Repo
from truth_git.git.snapshot import touched_since
from truth_git.receipts.content import is_artifact


class Unseen:
    def __init__(self, reader: Repo, work: Work) -> None:
        self._repo, self._work = reader, work

    def holds(self, written: str) -> bool:
        """Whether a path, as a reply gives it, may be such a file."""
        path = written.partition(":")[0].removeprefix("./")
        if path.startswith(("/", "~", "../", ".git/")):
            return True
        if self._is_in_tree(path):
            return False
        if any(f"/{other}".endswith(f"/{path}") for other in (*self._ignored, *self._edited)):
            return True
        places = [os.path.join(folder, path) for folder in (self._repo.top, self._repo.cwd)]
        return not self._work.is_past and any(os.path.lexists(each) and not self._is_in_tree(each) for each in places)

    @cached_property
    def written(self) -> str | None:
        """One such file that was written during the conversation."""
        files = [os.fsencode(path) for path in self._ignored if not path.endswith("/") and not is_artifact(path)]
        began = 0 if self._work.is_past else int(self._work.began * 1e9)
        touched = touched_since(self._repo.top, files, began) if began else []
        return next(iter([*touched, *self._edited]), None)

    @cached_property
    def _ignored(self) -> list[str]:
        return ignored_paths(self._repo)

    @cached_property
    def _edited(self) -> list[str]:
        """Scratch files that the agent made and deleted again are among them."""
        return [path for path in edited_paths(self._work.transcript) if not self._is_in_tree(path)]

    def _is_in_tree(self, path: str) -> bool:
        if os.path.isabs(path):
            path = os.path.relpath(os.path.realpath(path), self._repo.top)
        pair = self._work.pair
        return not path.startswith("../") and any(
            self._repo.objects.info(f"{tree}:{path}") for tree in (pair.tree, pair.base)
        )
