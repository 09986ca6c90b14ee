"""Whether a receipt speaks of the content of a tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from truth_git.evidence.paths import is_source
from truth_git.git.repo import Repo
from truth_git.git.snapshot import paths_between
from truth_git.receipts.content import is_artifact, is_cache, is_derived, is_only_prose, made_by_tools
from truth_git.receipts.receipt import Receipt, Step
from truth_git.report import listed

_MOST_TREES = 40
_DAY = 24 * 3600 * 1000


class Fit(NamedTuple):
    receipt: Receipt
    #: What spoils it, by path: "edited", "extra" (tested, but not in the tree), "untested", "disturbed" or "unseen".
    differences: dict[str, str]
    #: Prose that differs. It spoils no pass, but a failure may be its doing.
    prose: tuple[str, ...] = ()

    @property
    def is_fresh(self) -> bool:
        return not self.differences

    @property
    def why_stale(self) -> str:
        told = {
            "disturbed": "changed during the run",
            "unseen": "held files that are in no commit",
            "edited": "differed when it ran",
            "extra": "was there when it ran, but is not in this change",
            "untested": "was not there when it ran",
        }
        groups = {how: [path for path, own in self.differences.items() if own == how] for how in told}
        return "; ".join(f"{listed(paths)} {told[how]}" for how, paths in groups.items() if paths)


def fits(repo: Repo, receipts: Sequence[Receipt], tree: str) -> list[Fit]:
    """In the order given, without those whose fingerprint can no longer be read."""
    differences = paths_between(repo, [receipt.tree for receipt in receipts], tree)
    found = [_fit(receipt, differences[receipt.tree]) for receipt in receipts if receipt.tree in differences]
    # Only a receipt that nothing else spoils is worth a search of the code.
    doubtful = {path for fit, overlooked in found if fit.is_fresh for path in overlooked}
    if not doubtful:
        return [fit for fit, _ in found]
    from truth_git.receipts.mentions import mentioned

    used = mentioned(repo, tree, doubtful)
    return [_with_inputs(fit, overlooked, used) for fit, overlooked in found]


def _fit(receipt: Receipt, differences: dict[str, str]) -> tuple[Fit, dict[str, str]]:
    """Its fit, and the differences that their names alone excuse."""
    hows = {"A": "untested", "D": "extra", "M": "edited"}
    made = made_by_tools([path for path, letter in differences.items() if letter == "A"])
    changed = {
        path: hows[letter]
        for path, letter in differences.items()
        if path not in made and not (is_derived(path) and not is_source(path))
    }
    changed |= {path: "unseen" if path.endswith("/") else "disturbed" for path in receipt.disturbed}
    prose = tuple(filter(is_only_prose, changed))
    # An artifact was left out of the fingerprint while it was untracked, and may have been added since.
    artifacts = [
        path for path, how in changed.items() if how == "untested" and is_artifact(path) and not is_cache(path)
    ]
    overlooked = {path: changed.pop(path) for path in {*prose, *artifacts}}
    return Fit(receipt, changed, prose), overlooked


def _with_inputs(fit: Fit, overlooked: dict[str, str], used: set[str]) -> Fit:
    steps = fit.receipt.steps
    words = {word.rpartition("=")[2].strip("'") for step in steps for word in step.line.split()}
    inputs = {path for path in overlooked if path in used or (path in fit.prose and path in words)}
    inputs.update(fit.prose if any(map(_may_read_prose, steps)) else ())
    differences = fit.differences | {path: overlooked[path] for path in sorted(inputs)}
    return Fit(fit.receipt, differences, tuple(path for path in fit.prose if path not in inputs))


def _may_read_prose(step: Step) -> bool:
    """Only a tool that is known to read code alone does not."""
    from truth_git.receipts.tools import BY_NAME

    reads_code = bool(step.counts) or (step.tool in BY_NAME and bool(BY_NAME[step.tool].suffixes))
    return not reads_code or step.tool == "prettier" or "--doctest-glob" in step.options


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
