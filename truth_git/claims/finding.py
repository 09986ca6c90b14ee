"""What a kind of claim returns."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truth_git.report import Evidence, Result, Verdict

#: What shows that the words were meant as they were read: another thing that the change has in place of the one
#: named, or an edit in the working tree that would make them true.
Witness = Literal["stand-in", "unstaged"]


class Finding(NamedTuple):
    """A verdict on a span of the message. Every rule is explained in rules/."""

    start: int
    end: int
    rule: str
    verdict: Verdict
    reason: str
    evidence: tuple[Evidence, ...] = ()
    hint: str | None = None
    witness: Witness | None = None
    #: A weak sign, which gives way to any other verdict on the same words.
    is_weak: bool = False
    #: Filled in by the pipeline.
    kind: str = ""

    def only_doubted(self, excuse: str) -> Finding:
        return self._replace(verdict="doubted", reason=f"{self.reason}; {excuse}")

    def as_result(self, source: str, text: str) -> Result:
        said = text[self.start : self.end]
        return Result(
            source,
            self.start,
            self.end,
            said,
            self.kind,
            self.rule,
            self.verdict,
            self.reason,
            self.evidence,
            self.hint,
        )
