"""What a kind of claim returns."""

from typing import NamedTuple

from truth_git.report import Evidence, Result, Verdict


class Finding(NamedTuple):
    """A verdict on a span of the message. Every rule is explained in rules/."""

    start: int
    end: int
    rule: str
    verdict: Verdict
    reason: str
    evidence: tuple[Evidence, ...] = ()
    hint: str | None = None
    #: Filled in by the pipeline.
    kind: str = ""
    why: str = ""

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
            self.why,
        )
