"""Claims about how things stand afterwards: "`Router` exists", "`probe` is no longer used"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.claim import Claim, proof_if, to_stage
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.names import Trace
from truth_git.evidence.places import Place
from truth_git.message.identifiers import looks_like_code
from truth_git.message.languages import english
from truth_git.message.reader import Message
from truth_git.message.tokens import span_over
from truth_git.message.vocabulary import noun_of
from truth_git.report import Evidence

_STATES = {phrase: state for state, phrases in english.STATES.items() for phrase in phrases.split("|")}
_PADDING = ("the", "now", "anywhere", "still")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    """Only a whole sentence counts: with anything after it, "no longer used" is about some one place."""
    for sentence, tokens in message.passages:
        rest = [token for token in tokens if token.low not in _PADDING and not noun_of(token.low)]
        state = _STATES.get(" ".join(token.low for token in rest[1:]))
        if state and sentence.stance in ("asserted", "step"):
            subject, claim = rest[0], Claim(message, sentence, span_over(*rest))
            if subject.kind == "path" and state != "unused":
                yield _file(claim, Place(facts.change, subject.text), exists=state == "exists")
            elif subject.kind == "name" and looks_like_code(subject):
                trace = Trace(facts.change, subject.text)
                yield _exists(claim, trace) if state == "exists" else _is_idle(claim, trace, is_gone=state == "gone")


def _file(claim: Claim, place: Place, *, exists: bool) -> Finding | None:
    if place.in_tree is None or not place.is_file:
        return None
    evidence = Evidence(place.in_tree[0]) if place.in_tree else Evidence(search=f"{place.path} in the new tree")
    reason = f"{place.path} is {'in' if place.in_tree else 'not in'} the new tree"
    if bool(place.in_tree) == exists:
        return claim.supported("state-holds", reason, evidence) if exists or place.changed else None
    # The file may be one that the program makes or looks for. What "still exists" may only be no longer tracked.
    proof = proof_if(place.changed and exists and "still" not in claim.sentence.text, "outcome")
    return claim.against(proof, "state-differs", reason, evidence, hint=to_stage(place.staging_hint()))


def _exists(claim: Claim, trace: Trace) -> Finding | None:
    if found := trace.definition_in_tree:
        return claim.supported("state-holds", f"{trace.written} is defined", found.cite())
    if trace.change.search(trace.name) != [] or trace.change.unreadable:
        return None
    # What "still exists" after its lines are deleted is generated now, or inherited.
    proof = proof_if(not (trace.on("old") and "still" in claim.sentence.text), "outcome")
    return claim.against(proof, "state-differs", f"{trace.written} is not in the new tree", trace.cite_absence())


def _is_idle(claim: Claim, trace: Trace, *, is_gone: bool) -> Finding | None:
    name, found, uses = trace.written, trace.definition_in_tree, trace.uses_in_tree
    if uses is None:
        return None
    if not uses and not (is_gone and found):
        evidence = Evidence(search=f"{trace.name} in the code of the new tree")
        return claim.supported("state-holds", f"no code uses {name}", evidence) if trace.on("old") or found else None
    if not is_gone:
        proof = proof_if(found and not trace.on("old") and trace.in_code("new"), "outcome")
        return claim.against(proof, "state-differs", f"{name} is still used", uses[0].cite())
    if not found or found.sort not in ("function", "type", "constant"):
        return None
    return claim.against(
        proof_if(not trace.on("old"), "outcome"), "state-differs", f"{name} is still defined", found.cite()
    )
