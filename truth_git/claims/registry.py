"""The kinds of claim. Each is imported only for a message that may hold one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Protocol, cast

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Notice


class ClaimKind(Protocol):
    def judge(self, message: Message, facts: Facts) -> Iterable[Finding | Notice]: ...


def kinds_for(message: Message, facts: Facts) -> Iterator[tuple[str, ClaimKind]]:
    for name in ("file", "runs") if facts.pair else ():
        yield name, cast(ClaimKind, import_module(f"truth_git.claims.{name}"))
