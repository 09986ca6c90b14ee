"""The receipts that may fit a past commit, however many came after them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from truth_git.git.repo import Repo
from truth_git.receipts.freshness import worth_comparing
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.store import outlines, stored


class Archive:
    """Knows when and on what each run was made, and reads a whole receipt only once a commit needs it."""

    def __init__(self, repo: Repo) -> None:
        self._by_tree: dict[str, list[Receipt]] = {}
        self._outlines, self._trouble = outlines(repo)
        self._counts = Counter(each.tree for each in self._outlines)

    def near(self, repo: Repo, tree: str, commits: Sequence[str], made: int | None) -> tuple[list[Receipt], str]:
        """Newest first, and why some may be missing, if so. The arguments are those of `worth_comparing`."""
        trees = {each.tree for each in worth_comparing(self._outlines, tree, commits, made)}
        trees.update(each.tree for each in self._outlines if each.head in commits)
        for each in trees - self._by_tree.keys():
            self._by_tree[each], trouble = stored(repo, self._counts[each], each)
            if trouble:
                self._trouble = trouble
        found = [receipt for each in trees for receipt in self._by_tree.get(each, ())]
        is_whole = len(found) == sum(self._counts[each] for each in trees)
        damage = "" if is_whole else "a receipt in the ledger is damaged; git truth verify names it"
        return sorted(found, key=lambda receipt: -receipt.at), self._trouble or damage
