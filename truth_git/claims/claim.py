"""From what the evidence shows to a verdict, allowing for how the words were meant."""

from __future__ import annotations

from copy import copy
from typing import Literal, NamedTuple, Self

from truth_git.claims.finding import Finding, Witness
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.statement import Clause
from truth_git.message.tokens import Span
from truth_git.report import Evidence

#: How strong a fault is. All but a doubt block in a single commit. They differ in one step of a squash.
Proof = Literal[
    # No series of honest steps leads here, and no grammar excuses it.
    "outright",
    # The claim is about the tree afterwards, so only a later step can explain it.
    "outcome",
    # An earlier or a later step can explain it.
    "witness",
    # An innocent reading remains even in a single commit.
    "doubt",
]


def proof_if(is_proved: object, proof: Proof = "witness") -> Proof:
    return proof if is_proved else "doubt"


class Clue(NamedTuple):
    """A hint that names a witness."""

    hint: str
    witness: Witness


class Claim:
    """Some words of a message, and the ways to rule on them."""

    def __init__(self, message: Message, said: Clause | Sentence, span: Span) -> None:
        self.message = message
        self.span = span
        self.sentence = said.sentence if isinstance(said, Clause) else said
        self.is_firm = said.firm if isinstance(said, Clause) else True
        #: Words deep in a sentence are too easily misread to block on, but for outright proof.
        self.leads = said.leads if isinstance(said, Clause) else True

    def at(self, span: Span) -> Self:
        narrowed = copy(self)
        narrowed.span = span
        return narrowed

    def in_any_clause(self) -> Self:
        """For evidence so telling that the place of the words in their sentence does not matter."""
        firm = copy(self)
        firm.is_firm = firm.leads = True
        return firm

    def or_as_a_remark(self) -> Self:
        """Words that are no plain report can still be doubted."""
        remark = copy(self)
        remark.is_firm, remark.leads = True, self.leads and self.is_firm
        return remark

    def supported(self, rule: str, reason: str, *evidence: Evidence) -> Finding:
        return Finding(*self.span, rule, "supported", reason, evidence)

    def seems_so(self, rule: str, reason: str, *evidence: Evidence) -> Finding:
        """Support that gives way to any other verdict."""
        return self.supported(rule, reason, *evidence)._replace(is_weak=True)

    def refused(self, rule: str, reason: str) -> Finding:
        return Finding(*self.span, rule, "refused", reason)

    def suspected(self, rule: str, reason: str, *evidence: Evidence, hint: Clue | None = None) -> Finding | None:
        """A doubt that rests on the shape of the change, and so holds wherever the words stand in their sentence."""
        if self.sentence.stance not in ("asserted", "step") or (
            self.message.sums_up and self.sentence.stance == "step"
        ):
            return None
        return Finding(*self.span, rule, "doubted", reason, evidence, hint and hint.hint, is_weak=True)

    def against(
        self, proof: Proof, rule: str, reason: str, *evidence: Evidence, hint: str | Clue | None = None
    ) -> Finding | None:
        """The gravest verdict that this proof allows. None for words that are no plain report of the change."""
        stance = self.sentence.stance
        if stance not in ("asserted", "step") or not (self.is_firm or proof == "outright"):
            return None
        if not self.leads and proof != "outright":
            proof = "doubt"
        hint, witness = hint if isinstance(hint, Clue) else (hint, None)
        found = Finding(
            *self.span, rule, "doubted" if proof == "doubt" else "contradicted", reason, evidence, hint, witness
        )
        is_final = proof == "outcome" and self.message.is_in_last_step(self.sentence)
        if stance == "asserted" or (proof == "outright" and not self.message.sums_up) or is_final:
            return found
        if self.message.sums_up:
            return self.refused("part-of-a-series", f"{reason}, but the text sums up several commits")
        return found.only_doubted("another step of the squash may explain it")


def did_you_mean(name: object) -> Clue | None:
    return Clue(f"did you mean {name}?", "stand-in") if name else None


def to_stage(hint: str | None) -> Clue | None:
    return Clue(hint, "unstaged") if hint else None
