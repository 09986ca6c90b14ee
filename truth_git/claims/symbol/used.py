"""A name that is said to be called or imported, and that stands on no changed line."""

from __future__ import annotations

from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim

_USING = ("use", "call", "import", "override", "pass", "emit", "export")


def judge_unused(claim: NameClaim) -> Finding | None:
    trace, mention, clause = claim.trace, claim.mention, claim.clause
    if mention.role != "object" or not (clause.firm and clause.opens_with_verb and claim.change.code_files):
        return None
    # "Add a `flush` call" needs the name on a new line. "Use `flush`" may be done through a helper.
    ends_there = len(clause.object_phrase) <= 3 and clause.object_phrase[-1:] == clause.tokens[mention.index + 1 :][:1]
    is_written = (clause.op == "add" and mention.word_after in ("call", "import") and ends_there) or (
        clause.lemma == "import" and clause.object_phrase == [mention.token]
    )
    is_used = mention.head and clause.lemma in _USING and (claim.is_function or claim.name.isupper())
    if not (is_written or is_used) or not trace.is_on_no_changed_line or trace.may_move_unseen:
        return None
    if trace.edit_inside or trace.is_absent:
        return None
    return claim.against("doubt", "symbol-untouched", f"{claim.name} is on no changed line", trace.cite_no_line())
