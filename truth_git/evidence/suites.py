"""What the repository says of its tests, beyond the change itself."""

from __future__ import annotations

from truth_git.evidence.change import Change
from truth_git.evidence.syntax.worker import DEADLINE
from truth_git.git import search
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo

_GATE = r"cfg\(.*feature *=|^//go:build|^required-features"


def may_gate_tests(change: Change) -> bool:
    """Whether features or build tags may bring in tests that a plain run does not count."""
    # No shorter than a parse may take, since `log` tells by the time spent whether something timed out.
    found = search.grep(change.repo, change.pair.tree, _GATE, (), DEADLINE)
    return found is None or bool(found.matches or found.unread)


def starting_point(repo: Repo, pair: Pair) -> Pair:
    """The content before a change, with its commit if it has one. A turn's work began with its conversation."""
    base = pair.other_bases[-1] if pair.other_bases and len(pair.parents) < 2 and not pair.staged else pair.base
    commits = (repo.objects.commit(each) for each in (*pair.parents[:1], "HEAD"))
    commit = next((each for each in commits if each and each.tree == base), None)
    return Pair(base, base, commit.id, commit.parents) if commit else Pair(base, base, None, pair.parents)
