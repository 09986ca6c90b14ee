"""How things stand afterwards: "`Router` exists", "`probe` is no longer used"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.evidence.names import Name
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, claim_over
from truth_git.message.tokens import Token, span_over
from truth_git.message.vocabulary import noun_of
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch
from truth_git.text.languages import english

_STATES = {phrase: state for state, phrases in english.STATES.items() for phrase in phrases.split("|")}
_PADDING = ("the", "now", "anywhere", "still")


def claims(message: Message) -> Iterator[Claim[Token]]:
    """Only a whole sentence counts: with anything after it, "no longer used" is about some one place."""
    for sentence, tokens in message.passages:
        rest = [token for token in tokens if token.low not in _PADDING and not noun_of(token.low)]
        state = _STATES.get(" ".join(token.low for token in rest[1:]))
        if state and rest[0].kind in ("path", "name", "route"):
            yield claim_over(message.clause_at(sentence.start), span_over(*rest), state, rest[0])


def compare(claim: Claim[Token], message: Message, change: Change) -> Candidate | None:
    token, state = claim.detail, claim.form
    if token.kind == "path":
        found = [Evidence(path) for path in Place(change, token.text).in_tree]
        return None if state == "unused" else _is_there(token.text, found, is_said=state == "exists")
    name = Name(change, token.text.rstrip("/").rpartition("/")[2])
    declared, uses = name.declaration_in_tree, name.uses_in_tree
    if state != "unused":
        lines = [declared] if declared else uses if token.kind == "route" else []
        found = [line.cite() for line in lines]
        return FITS if name.in_tree and not found else _is_there(token.text, found, is_said=state == "exists")
    if use := next((line for line in uses if not name.is_declared_on(line)), None):
        reason = f"{token.text} is still used"
        return mismatch("untouched", "state-differs", reason, use.cite(), defined=declared, use_changes=name.on("old"))
    evidence = Evidence(search=f"{name.text} in the code of the new tree")
    return holds("state-holds", f"no code uses {token.text}", evidence) if declared or name.on("old") else FITS


def _is_there(thing: str, found: list[Evidence], *, is_said: bool) -> Candidate:
    reason = f"{thing} is {'in' if found else 'not in'} the new tree"
    evidence = found[0] if found else Evidence(search=f"{thing} in the new tree")
    if bool(found) == is_said:
        return holds("state-holds", reason, evidence)
    return mismatch("absent" if is_said else "untouched", "state-differs", reason, evidence, defined=found)
