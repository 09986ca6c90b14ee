"""Whether a definition that is said to be edited, or to be the place of a change, really is."""

from __future__ import annotations

from truth_git.claims.claim import did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.claims.symbol.untouched import judge_untouched
from truth_git.evidence.names import Trace


def judge_edited(claim: NameClaim) -> Finding | None:
    trace, mention = claim.trace, claim.mention
    # "X is no longer needed", "X, kept as it is" and "X = 7" are not borne out by an edit to X.
    if mention.is_denied or mention.word_after == "=" or (mention.role == "subject" and "longer" in claim.clause.words):
        return None
    if elsewhere := _in_another_file(claim):
        return elsewhere
    lines = (*trace.in_code("new"), *(trace.in_code("old") if mention.role != "to" else ()))
    if line := next(filter(trace.has_owner, lines), None):
        return claim.supported("symbol-edited", f"{claim.name} stands on a changed line", line.cite())
    if (line := trace.edit_inside) and trace.has_owner(line):
        return claim.supported("symbol-edited", f"a line within {claim.name} changes", line.cite())
    if trace.owners and trace.files and claim.is_firm and claim.looks_like_code and not trace.untouched_definition:
        return None if trace.may_move_unseen else _member_of_another(claim)
    return judge_untouched(claim)


def _in_another_file(claim: NameClaim) -> Finding | None:
    """ "cache.py: add a check in refresh()", where the refresh() that changes is not in cache.py."""
    clause, labels = claim.clause, claim.clause.own_labels
    if claim.mention.role != "in" or len(labels) != 1 or not claim.looks_like_code:
        return None
    place = claim.trace.changed_file_without_it(labels[0].text)
    if not place or not (line := claim.trace.edit_inside):
        return None
    proof = proof_if(clause.op in ("add", "remove", "edit") and not claim.mention.detached)
    reason, hint = f"{claim.name} is in {line.file.path}, not {place.path}", did_you_mean(line.file.path)
    return claim.at(labels[0].token.span).against(proof, "symbol-elsewhere", reason, line.cite(), hint=hint)


def _member_of_another(claim: NameClaim) -> Finding | None:
    """`Store.open` is named, and the `open` that changes is not that of `Store`."""
    trace = claim.trace
    line = Trace(claim.change, trace.name).edit_inside if claim.clause.op in ("edit", "fix", "add") else None
    owner = line and Trace(claim.change, trace.owners[-1]).untouched_definition
    if not line or not owner:
        return None
    reason = f"no line of {trace.owners[-1]} changes, but another {trace.name} does"
    return claim.against("witness", "symbol-untouched", reason, line.cite(), owner.cite())
