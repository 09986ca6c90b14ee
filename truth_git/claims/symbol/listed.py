"""The odd one out in a list of names: "wrap `a()`, `b()` and `c()`", where the change never reaches `c`."""

from __future__ import annotations

from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.names import Trace

_MOST_LISTED = 8


def judge_odd_one_out(claim: NameClaim) -> Finding | None:
    mention, clause, trace = claim.mention, claim.clause, claim.trace
    others = [
        each for each in clause.having(mention.role) if each is not mention and each.token.kind == mention.token.kind
    ]
    if not 0 < len(others) < _MOST_LISTED or not all(each.head and not each.aside for each in (mention, *others)):
        return None
    if not (clause.firm and clause.word and claim.looks_like_code and trace.is_on_no_changed_line) or trace.edit_inside:
        return None
    reached = [Trace(claim.change, each.text) for each in others]
    if not all(each.in_code("new") or each.in_code("old") or each.edit_inside for each in reached):
        return None
    if trace.may_move_unseen or not (found := trace.untouched_definition):
        return None
    # One of several may be reached through another, or be wrapped by the lines around it.
    reason = f"no line of {claim.name} changes, unlike the others that are listed"
    return claim.against("doubt", "symbol-untouched", reason, found.cite())
