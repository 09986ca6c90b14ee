"""What the repository says of its tests, beyond the change itself."""

from __future__ import annotations

from truth_git.evidence.change import Change
from truth_git.evidence.syntax.worker import DEADLINE
from truth_git.git import search

_GATE = r"cfg\(.*feature *=|^//go:build|^required-features"


def may_gate_tests(change: Change) -> bool:
    """Whether features or build tags may bring in tests that a plain run does not count."""
    # No shorter than a parse may take, since `log` tells by the time spent whether something timed out.
    found = search.grep(change.repo, change.pair.tree, _GATE, (), DEADLINE)
    return found is None or bool(found.matches or found.unread)
