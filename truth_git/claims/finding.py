"""What a kind of claim returns."""

from __future__ import annotations

from typing import NamedTuple

from truth_git.report import Evidence, Verdict


class Finding(NamedTuple):
    """A verdict on a span of the message. Every rule is explained in rules/."""

    start: int
    end: int
    rule: str
    verdict: Verdict
    reason: str
    evidence: tuple[Evidence, ...] = ()
    hint: str | None = None
