"""What a probe or a request found, and the verdict that follows."""

from __future__ import annotations

from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.claims.statements import Statement
from truth_git.report import Evidence


class Observation(NamedTuple):
    #: Whether it is so, leaving aside any "not" in the statement.
    holds: bool
    reason: str
    #: What was looked at.
    place: str
    #: Whether it leaves no innocent reading, should it go against the statement.
    is_sure: bool = True

    def verdict_on(self, said: Statement, kind: str) -> Finding:
        cited = Evidence(search=self.place)
        if self.holds != said.is_denied:
            return said.finding(f"{kind}-holds", "supported", self.reason, cited)
        return said.finding(f"{kind}-differs", "contradicted" if self.is_sure else "doubted", self.reason, cited)
