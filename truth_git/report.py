"""What a check returns.

These are named tuples because importing dataclasses would cost the hook a tenth of its time.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self

Verdict = Literal["supported", "contradicted", "doubted", "refused"]
Gate = Literal["checked", "overridden", "bypassed", "unchecked"]

SCHEMA = 1
#: The reasons for a refusal that may come out otherwise next time.
TOO_SLOW, TOO_MANY = "the search of the tree took too long", "too many claims for a change of this size"


class Evidence(NamedTuple):
    """A place, a receipt, a commit, or a search that found nothing."""

    path: str | None = None
    line: int | None = None
    quote: str | None = None
    #: "old" where the place is in the tree before the change.
    side: Literal["old"] | None = None
    receipt: str | None = None
    commit: str | None = None
    search: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


class Result(NamedTuple):
    """The verdict on `text`, which is the slice from `start` to `end` of its source."""

    source: str
    start: int
    end: int
    text: str
    kind: str
    rule: str
    verdict: Verdict
    reason: str
    evidence: tuple[Evidence, ...] = ()
    hint: str | None = None
    #: One line on why a mismatch blocked, or did not. It holds no text from the code.
    why: str = ""

    def to_json(self) -> dict[str, Any]:
        data = self._asdict() | {"evidence": [entry.to_json() for entry in self.evidence]}
        if not self.why:
            del data["why"]
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**data)._replace(evidence=tuple(Evidence(**entry) for entry in data["evidence"]))


class Notice(NamedTuple):
    """Something that the text leaves out or assumes. It never blocks."""

    rule: str
    reason: str
    evidence: tuple[Evidence, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"evidence": [entry.to_json() for entry in self.evidence]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["rule"], data["reason"], tuple(Evidence(**entry) for entry in data["evidence"]))


class Report(NamedTuple):
    """Every verdict on one change: the move from tree `base` to tree `tree`."""

    base: str | None
    tree: str | None
    results: tuple[Result, ...] = ()
    notices: tuple[Notice, ...] = ()
    commit: str | None = None
    gate: Gate = "unchecked"
    #: The reason given for letting the commit through in spite of its verdicts.
    override: str | None = None
    #: Whether a deadline or a timeout touched the judgement, so that it may come out otherwise. Not in the JSON.
    cut_short: bool = False
    #: Where the message's sentences and items start and end, which shows how much of it the results cover.
    statements: tuple[tuple[int, int], ...] = ()

    def having(self, verdict: Verdict) -> list[Result]:
        return [result for result in self.results if result.verdict == verdict]

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "commit": self.commit,
            "base": self.base,
            "tree": self.tree,
            "gate": self.gate,
            "override": self.override,
            "results": [result.to_json() for result in self.results],
            "notices": [notice.to_json() for notice in self.notices],
        } | ({"statements": [list(span) for span in self.statements]} if self.statements else {})

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        results = tuple(Result.from_json(result) for result in data["results"])
        notices = tuple(Notice.from_json(notice) for notice in data["notices"])
        report = cls(data["base"], data["tree"], results, notices, data["commit"], data["gate"], data["override"])
        return report._replace(statements=tuple((start, end) for start, end in data.get("statements", ())))


def listed(names: Sequence[str]) -> str:
    """For a reason: "a, b, c and 2 more"."""
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
