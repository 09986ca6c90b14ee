"""Other commits that a message cites."""

from __future__ import annotations

from collections import Counter

from truth_git.evidence.change import Change
from truth_git.evidence.files import Side, opposite
from truth_git.git.objects import Commit
from truth_git.git.pairs import pair_of
from truth_git.git.search import recent_commits
from truth_git.report import Evidence

#: With this many, about one id in 10,000 is as near as two digits of eight to one of them by chance.
_RECENT_COMMITS = 50


class Cited:
    def __init__(self, change: Change, commit: Commit) -> None:
        self._change = change
        self._commit = commit
        self.is_merge = len(commit.parents) > 1
        self.subject = commit.message.partition("\n")[0]

    def cite(self) -> Evidence:
        return Evidence(commit=self._commit.id, quote=self.subject[:160])

    def overlap(self) -> tuple[float, bool]:
        """The share of its lines that the change undoes, and whether the two have a file in common."""
        change, earlier = self._change, Change(self._change.repo, pair_of(self._change.repo, self._commit))
        sides: tuple[Side, Side] = ("old", "new")
        undone = sum((_lines(earlier, side) & _lines(change, opposite(side))).total() for side in sides)
        total = sum(_lines(earlier, side).total() for side in sides)
        ours, theirs = (
            {path for file in each.files for path in (file.old_path, file.new_path) if path}
            for each in (change, earlier)
        )
        return undone / total if total else 0, not (ours and theirs) or bool(ours & theirs)


def _lines(change: Change, side: Side) -> Counter[str]:
    return Counter(line.text.strip() for file in change.files for line in file.changed(side) if line.text.strip())


def commit_named(change: Change, written: str) -> Cited | None:
    commit = change.repo.objects.commit(written)
    return Cited(change, commit) if commit else None


def near_miss_of(change: Change, written: str) -> str | None:
    """An id from another clone, or from before a rebase, is like none here. An invented one starts like a real one."""
    objects = change.repo.objects
    if objects.info(written):
        return None
    if len(written) >= 12 and (commit := objects.commit(written[:7])):
        return commit.id[: len(written)]
    for known in recent_commits(change.repo, change.pair.parents, _RECENT_COMMITS) if change.pair.parents else ():
        wrong = sum(ours != theirs for ours, theirs in zip(written, known, strict=False))
        if len(written) - wrong >= 6 and wrong <= len(written) / 4:
            return known[: len(written)]
    return None
