"""Claims about how things stand afterwards: "`Router` exists", "`probe` is no longer used"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, Span, against, supported
from truth_git.evidence.facts import Facts
from truth_git.evidence.names import Trace
from truth_git.evidence.places import Place
from truth_git.message.identifiers import looks_like_code
from truth_git.message.languages import english
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import noun_of
from truth_git.report import Evidence

_STATES = {phrase: state for state, phrases in english.STATES.items() for phrase in phrases.split("|")}


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    """Only a whole sentence counts: with anything after it, "no longer used" is about some one place."""
    for sentence, tokens in message.passages:
        rest = [
            token for token in tokens if token.low not in ("the", "now", "anywhere", "still") and not noun_of(token.low)
        ]
        state = _STATES.get(" ".join(token.low for token in rest[1:]))
        if state and sentence.stance in ("asserted", "step"):
            subject, span = rest[0], (rest[0].start, rest[-1].end)
            if subject.kind == "path" and state != "unused":
                yield _file(message, sentence, span, Place(facts.change, subject.text), exists=state == "exists")
            elif subject.kind == "name" and looks_like_code(subject):
                yield _name(message, sentence, span, subject, Trace(facts.change, subject.text), state)


def _file(message: Message, sentence: Sentence, span: Span, place: Place, *, exists: bool) -> Finding | None:
    if place.in_tree is None or not place.is_file:
        return None
    evidence = Evidence(place.in_tree[0]) if place.in_tree else Evidence(search=f"{place.path} in the new tree")
    reason = f"{place.path} is {'in' if place.in_tree else 'not in'} the new tree"
    if bool(place.in_tree) == exists:
        return supported(span, "state-holds", reason, evidence) if exists or place.changed else None
    # The file may be one that the program makes or looks for.
    proof: Proof = "outcome" if place.changed and exists else "doubt"
    return against(message, sentence, proof, span, "state-differs", reason, evidence, hint=place.staging_hint())


def _name(message: Message, sentence: Sentence, span: Span, token: Token, trace: Trace, state: str) -> Finding | None:
    name, found = trace.written, trace.definition_in_tree
    if state == "exists":
        if found:
            return supported(span, "state-holds", f"{name} is defined", found.cite())
        if trace.change.search(trace.name) == [] and not trace.change.unreadable:
            return against(
                message,
                sentence,
                "outcome",
                span,
                "state-differs",
                f"{name} is not in the new tree",
                trace.cite_absence(),
            )
        return None
    uses = trace.uses_in_tree
    if uses is None:
        return None
    if not uses and (state == "unused" or not found):
        evidence = Evidence(search=f"{trace.name} in the code of the new tree")
        return supported(span, "state-holds", f"no code uses {name}", evidence) if trace.on("old") or found else None
    if state == "gone" and found and found.definition.kind in ("function", "method", "class", "type", "constant"):
        return against(
            message,
            sentence,
            "doubt" if trace.on("old") else "outcome",
            span,
            "state-differs",
            f"{name} is still defined",
            found.cite(),
        )
    if state == "unused" and uses:
        is_proved = bool(found) and not trace.on("old") and bool(trace.in_code("new"))
        return against(
            message,
            sentence,
            "outcome" if is_proved else "doubt",
            span,
            "state-differs",
            f"{name} is still used",
            uses[0].cite(),
        )
    return None
