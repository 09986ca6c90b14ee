"""What a probe or a request found, and the verdict that follows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.claims.statements import Statement
from truth_git.errors import TruthError, Unanswered
from truth_git.report import Evidence, Verdict


class Observation(NamedTuple):
    #: Whether it is so, leaving aside any "not" in the statement.
    holds: bool
    reason: str
    #: What was looked at.
    place: str
    #: Whether it leaves no innocent reading, should it go against the statement.
    is_sure: bool = True


def observed(
    statements: list[Statement], kind: str, look: Callable[[Statement], Observation | None]
) -> Iterator[Finding]:
    """`look` gives None for what turns out to be no claim, and raises Unanswered where it cannot tell."""
    for said in statements:
        try:
            seen = look(said)
        except (Unanswered, TruthError) as error:
            yield said.finding(f"{kind}-unanswered", "refused", str(error))
            continue
        if seen and seen.holds != said.is_denied:
            yield said.finding(f"{kind}-holds", "supported", seen.reason, Evidence(search=seen.place))
        elif seen:
            verdict: Verdict = "contradicted" if seen.is_sure else "doubted"
            yield said.finding(f"{kind}-differs", verdict, seen.reason, Evidence(search=seen.place))
