"""From what the evidence shows to a verdict, allowing for how the sentence was meant."""

from __future__ import annotations

from typing import Literal

from truth_git.claims.finding import Finding
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.statement import Clause, Mention
from truth_git.message.tokens import MENTIONS, Token, count_of
from truth_git.report import Evidence

Span = tuple[int, int]

#: How a fault fares in one step of a squash or a release, where another step may explain it.
Proof = Literal[
    # No series of honest steps leads here.
    "outright",
    # The claim is about the tree afterwards, so only a later step can explain it.
    "outcome",
    # An earlier or a later step can explain it.
    "witness",
    # An innocent reading remains even in a single commit.
    "doubt",
]


def supported(span: Span, rule: str, reason: str, *evidence: Evidence) -> Finding:
    return Finding(*span, rule, "supported", reason, evidence)


def refused(span: Span, rule: str, reason: str) -> Finding:
    return Finding(*span, rule, "refused", reason)


def against(
    message: Message,
    said: Clause | Sentence,
    proof: Proof,
    span: Span,
    rule: str,
    reason: str,
    *evidence: Evidence,
    hint: str | None = None,
) -> Finding | None:
    """The gravest verdict that this proof allows. None for words that are no plain report of the change."""
    sentence = said.sentence if isinstance(said, Clause) else said
    if (isinstance(said, Clause) and not said.firm and proof != "outright") or sentence.stance not in (
        "asserted",
        "step",
    ):
        return None
    is_final = sentence.start >= message.last_step_start and not message.sums_up
    if sentence.stance == "step" and proof != "outright" and not (proof == "outcome" and is_final):
        if message.sums_up:
            return Finding(*span, "part-of-a-series", "refused", f"{reason}, but the text sums up several commits")
        return Finding(*span, rule, "doubted", f"{reason}; another step of the squash may explain it", evidence, hint)
    return Finding(*span, rule, "doubted" if proof == "doubt" else "contradicted", reason, evidence, hint)


def span_over(*tokens: Token) -> Span:
    return min(token.start for token in tokens), max(token.end for token in tokens)


def span_of(mention: Mention) -> Span:
    return mention.token.start, mention.token.end


def span_with_verb(mention: Mention) -> Span:
    """The mention with its verb, where nothing between them is a claim of its own."""
    clause, word = mention.clause, mention.clause.word
    if word is None:
        return span_of(mention)
    first, last = sorted((clause.tokens.index(word), mention.index))
    between = clause.tokens[first + 1 : last]
    if len(between) > 3 or any(
        token.kind in MENTIONS or token.grammar == "and" or count_of(token) for token in between
    ):
        return span_of(mention)
    return clause.tokens[first].start, clause.tokens[last].end
