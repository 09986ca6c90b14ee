"""What a rule finds when it compares a claim with a change."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Self

from truth_git.message.tokens import Span
from truth_git.report import Evidence

#: The thing is in neither tree; is there and left as it was; goes the other way; or has another value or place.
Mismatch = Literal["absent", "untouched", "opposite", "differs"]
MISMATCHES: tuple[Mismatch, ...] = ("absent", "untouched", "opposite", "differs")


class Candidate(NamedTuple):
    #: "holds" where the claim was checked and is true. "fits" where the change is only consistent with it.
    outcome: Literal["holds", "fits"] | Mismatch
    rule: str = ""
    reason: str = ""
    evidence: tuple[Evidence, ...] = ()
    #: Facts that speak for or against a real fault. verdict/signs.py lists them.
    signs: frozenset[str] = frozenset()
    hint: str | None = None
    #: The words that it is about, if not all those of the claim.
    span: Span | None = None
    #: Set where a search or a parse has yet to prove the mismatch. It is run only if the mismatch could matter.
    prove: Callable[[], "Candidate | None"] | None = None
    #: Where the proof can only give one of a few mismatches: those. It is then put off until one of them matters.
    foresee: Callable[[], tuple["Candidate", ...]] | None = None
    #: Looks in the working tree for the missing work, and gives the command that stages it.
    unstaged: Callable[[], str | None] | None = None

    @property
    def is_mismatch(self) -> bool:
        return self.outcome in MISMATCHES

    def with_signs(self, **signs: object) -> Self:
        return self._replace(signs=self.signs | {name for name, is_there in signs.items() if is_there})

    def with_hint(self, hint: str | None) -> Self:
        return self._replace(hint=hint)

    def at(self, span: Span) -> Self:
        return self._replace(span=span)


FITS = Candidate("fits")
#: The change has nothing to hold the words against. It is never reported, but teaches which wordings are no claim.
UNRELATED = Candidate("absent")


def holds(rule: str, reason: str, *evidence: Evidence) -> Candidate:
    return Candidate("holds", rule, reason, evidence)


def mismatch(outcome: Mismatch, rule: str, reason: str, *evidence: Evidence, **signs: object) -> Candidate:
    return Candidate(outcome, rule, reason, evidence).with_signs(**signs)


def did_you_mean(name: object) -> str | None:
    return f"did you mean {name}?" if name else None
