"""What became of the commits that the hook stopped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from truth_git.git.repo import Repo
from truth_git.git.walk import walk
from truth_git.ledger.store import timestamp

FATES = ("fixed", "overridden", "bypassed", "open")
# "observed" follows a rejection only where someone switched the gate off.
_FATE_AFTER = {"passed": "fixed", "overridden": "overridden", "observed": "bypassed"}
_MOST_REFLOG_ENTRIES = 500

#: For each tree, the commits that have it, each with its time.
Commits = dict[str, dict[str, str]]


class Attempt(NamedTuple):
    """One run of the commit-msg hook."""

    at: str
    author: str
    agent: str
    #: None in what earlier versions synced.
    base: str | None
    tree: str
    outcome: str


@dataclass
class Stop:
    """One commit, however often it was rejected."""

    first: Attempt
    rejected_trees: set[str] = field(default_factory=set)
    #: The attempt that the hook let through in the end.
    passed: Attempt | None = None

    def made_anyway(self, commits: Commits) -> dict[str, str]:
        trees = self.rejected_trees - {self.passed and self.passed.tree}
        return {commit: at for tree in trees for commit, at in commits[tree].items() if at >= self.first.at}

    def is_retried_by(self, attempt: Attempt, commits: Commits) -> bool:
        """Given that it has the same author and base."""
        is_over = any(at <= attempt.at for at in self.made_anyway(commits).values())
        return self.passed is None and (attempt.tree in self.rejected_trees or not is_over)

    def fate(self, commits: Commits, waived: Set[str]) -> str:
        if made := self.made_anyway(commits):
            return "bypassed" if waived.isdisjoint(made) else "overridden"
        return _FATE_AFTER[self.passed.outcome] if self.passed else "open"


def fates_of(attempts: Sequence[Attempt], waived: Set[str], repo: Repo | None) -> list[tuple[Attempt, str]]:
    """The first attempt and the fate of each stopped commit. `attempts` are those of one repository, oldest first.

    A bypass leaves nothing in a ledger, so it shows only in the history of `repo`.
    """
    commits = _commits_like([attempt for attempt in attempts if attempt.outcome == "rejected"], repo)
    stops: list[Stop] = []
    latest: dict[tuple[str, str], Stop] = {}
    for attempt in attempts:
        key = attempt.author, attempt.base or attempt.tree
        stop = latest.get(key)
        if stop is None or not stop.is_retried_by(attempt, commits):
            if attempt.outcome != "rejected":
                continue
            stop = latest[key] = Stop(attempt)
            stops.append(stop)
        if attempt.outcome == "rejected":
            stop.rejected_trees.add(attempt.tree)
        else:
            stop.passed = attempt
    return [(stop.first, stop.fate(commits, waived)) for stop in stops]


def _commits_like(rejected: list[Attempt], repo: Repo | None) -> Commits:
    """The commits that have a rejected tree. A stash has one too, so not every ref counts."""
    found: Commits = defaultdict(dict)
    if not (repo and rejected):
        return found
    trees, since = {attempt.tree for attempt in rejected}, f"--since={rejected[0].at}"
    # A commit that was amended or rebased since is still in the reflog.
    visited = repo.run("rev-list", "-g", f"-n{_MOST_REFLOG_ENTRIES}", "HEAD", "--").stdout.decode().split()
    for commit in walk(repo, [since, "--branches", "--remotes", "--ignore-missing", "HEAD", *visited, "--"]):
        seconds = commit.committer.rpartition("> ")[2].partition(" ")[0]
        if commit.tree in trees and seconds.isdecimal():
            found[commit.tree][commit.id] = timestamp(int(seconds[:11]))
    return found
