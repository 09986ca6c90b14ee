"""A function that does not change, named where the change lies in just one other that the text leaves out."""

from __future__ import annotations

from truth_git.claims.claim import did_you_mean
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.orphans import edited_definitions
from truth_git.message.languages import english

_AS_IT_STANDS = frozenset(english.AS_IT_STANDS.split())


def judge_bystander(claim: NameClaim) -> Finding | None:
    if not _AS_IT_STANDS.isdisjoint(claim.clause.words) or claim.mention.is_denied or not claim.trace.definitions:
        return None
    found = claim.trace.untouched_definition
    if not found or found.sort != "function":
        return None
    edited = [
        each for each in edited_definitions(claim.change, tests=found.definition.is_test) if each.sort == "function"
    ]
    unnamed = [each for each in edited if each.definition.name not in claim.message.text]
    is_tied = any(each.definition.name in found.source or claim.trace.name in each.source for each in edited)
    if len(unnamed) != 1 or is_tied:
        return None
    rival = unnamed[0]
    reason, hint = (
        f"no line of {claim.name} changes; the change is in {rival.definition.name}",
        did_you_mean(rival.definition.name),
    )
    return claim.suspected("symbol-untouched", reason, found.cite(), rival.cite(), hint=hint)
