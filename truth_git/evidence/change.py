"""A change: the files that differ between two trees."""

from __future__ import annotations

from functools import cached_property

from truth_git.git.diff import DiffEntry
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo


class Change:
    def __init__(self, repo: Repo, pair: Pair) -> None:
        self.repo = repo
        self.pair = pair

    @cached_property
    def entries(self) -> list[DiffEntry]:
        return self.repo.diffs.between(self.pair.base, self.pair.tree)
