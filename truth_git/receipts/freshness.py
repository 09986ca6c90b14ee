"""Whether a receipt speaks of the content of a tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from truth_git.evidence.paths import is_source
from truth_git.git.repo import Repo
from truth_git.git.snapshot import paths_between
from truth_git.receipts.content import is_cache, is_litter, is_only_prose
from truth_git.receipts.receipt import Receipt

_MOST_TREES = 40
_DAY = 24 * 3600 * 1000


class Fit(NamedTuple):
    receipt: Receipt
    #: What spoils it, by path: "edited", "extra" (tested, but not in the tree), "untested" or "disturbed".
    spoilers: dict[str, str]
    #: Prose that differs. It spoils no pass, but a failure may be its doing.
    prose: tuple[str, ...] = ()

    @property
    def is_fresh(self) -> bool:
        return not self.spoilers

    @property
    def why_stale(self) -> str:
        told = {
            "disturbed": "changed during the run",
            "edited": "differed when it ran",
            "extra": "was there when it ran, but is not in this change",
            "untested": "was not there when it ran",
        }
        groups = {how: [path for path, own in self.spoilers.items() if own == how] for how in told}
        return "; ".join(f"{listed(paths)} {told[how]}" for how, paths in groups.items() if paths)


def listed(paths: Sequence[str]) -> str:
    return ", ".join(paths[:3]) + (f" and {len(paths) - 3} more" if len(paths) > 3 else "")


def fits(repo: Repo, receipts: Sequence[Receipt], tree: str) -> list[Fit]:
    """In the order given, without those whose fingerprint can no longer be read."""
    differences = paths_between(repo, [receipt.tree for receipt in receipts], tree)
    return [_fit(receipt, differences[receipt.tree]) for receipt in receipts if receipt.tree in differences]


def _fit(receipt: Receipt, differences: dict[str, str]) -> Fit:
    # Litter was left out of the fingerprint while it was untracked, and may have been added since.
    hows = {"A": "untested", "D": "extra", "M": "edited"}
    changed = {
        path: hows[letter]
        for path, letter in differences.items()
        if not (is_litter(path) if letter == "A" else is_cache(path) and not is_source(path))
    }
    changed |= dict.fromkeys(receipt.disturbed, "disturbed")
    prose = tuple(filter(is_only_prose, changed))
    for path in prose:
        del changed[path]
    return Fit(receipt, changed, prose)


def worth_comparing(receipts: Sequence[Receipt], tree: str, commits: Sequence[str], made: int | None) -> list[Receipt]:
    """Those that may fit a tree, since comparing with every one would be slow.

    `commits` are the tree's commit and its parents, and `made` is when it was committed, in milliseconds.
    """
    near = list(receipts)
    if made is not None:
        near = [each for each in receipts if each.head in commits or -14 * _DAY < each.at - made < _DAY]
        near.sort(key=lambda each: (each.head not in commits, abs(each.at - made)))
    trees = {tree, *list(dict.fromkeys(each.tree for each in near))[:_MOST_TREES]}
    return [receipt for receipt in receipts if receipt.tree in trees]


def commit_time(committer: str) -> int:
    seconds = ["", "", *committer.split()][-2]
    return int(seconds) * 1000 if seconds.isdecimal() and len(seconds) < 15 else 0
