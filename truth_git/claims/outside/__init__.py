"""Kinds of claim that a diff cannot settle."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message


def wanted(message: Message, facts: Facts) -> Iterator[str]:
    """The modules of this package that have something to judge."""
    yield from ()
