"""Claims about a name: a function, type, field, flag, variable or key that is added, removed, edited or used."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.facts import Facts
from truth_git.message.identifiers import name_in
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Mention


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        name = mention.text if mention.token.kind == "word" else name_in(mention.token)
        if name and mention.role != "shifted" and mention.clause.op != "keep":
            claim = NameClaim(message, mention, facts.change, name)
            found = _by_role(claim) or _by_absence(claim)
            if found and found.verdict == "supported" and not _has_its_arguments(claim):
                found = None
            yield (
                found if found and found.verdict != "doubted" else _by_company(claim) or found or _as_a_bystander(claim)
            )


def _by_role(claim: NameClaim) -> Finding | None:
    """Each rule is imported on use, as most messages need few of them."""
    mention, op = claim.mention, claim.clause.op
    if mention.is_object and op == "add":
        from truth_git.claims.symbol.added import judge_added

        return judge_added(claim)
    if mention.is_object and op in ("remove", "shed"):
        from truth_git.claims.symbol.removed import judge_removed

        return judge_removed(claim)
    if mention.token.kind == "name" and _is_said_to_change(mention):
        from truth_git.claims.symbol.edited import judge_edited

        return judge_edited(claim)
    return _used(claim) or _untouched(claim) or _worked_on(claim)


def _worked_on(claim: NameClaim) -> Finding | None:
    """With any other verb, that the definition which it acts on does change."""
    mention, clause = claim.mention, claim.clause
    is_acted_on = mention.token.kind == "name" and mention.role == "object" and not mention.is_denied
    is_order = clause.firm and clause.opens_with_verb and clause.op not in ("bring", "remove", "shed", "revert", "add")
    line = is_acted_on and is_order and claim.looks_like_code and claim.trace.edit_inside
    return claim.supported("symbol-edited", f"a line within {claim.name} changes", line.cite()) if line else None


def _untouched(claim: NameClaim) -> Finding | None:
    if claim.mention.token.kind != "name" or claim.trace.lines or not claim.clause.opens_with_verb:
        return None
    from truth_git.claims.symbol.untouched import judge_untouched

    return judge_untouched(claim)


def _by_absence(claim: NameClaim) -> Finding | None:
    if claim.mention.token.kind == "word" or not claim.trace.is_outside_change:
        return None
    from truth_git.claims.symbol.absent import judge_absent

    return judge_absent(claim)


def _by_company(claim: NameClaim) -> Finding | None:
    is_listed = claim.mention.role in ("object", *PLACES) and len(claim.clause.having(claim.mention.role)) > 1
    if not is_listed or claim.trace.nearby:
        return None
    from truth_git.claims.symbol.listed import judge_odd_one_out

    return judge_odd_one_out(claim)


def _as_a_bystander(claim: NameClaim) -> Finding | None:
    is_acted_on = claim.mention.role in ("object", "in", "label", "subject") and claim.mention.token.kind == "name"
    if (
        not (is_acted_on and claim.is_firm and claim.sentence.stance == "asserted")
        or claim.trace.nearby
        or not claim.trace.files
    ):
        return None
    from truth_git.claims.symbol.bystander import judge_bystander

    return judge_bystander(claim)


def _is_said_to_change(mention: Mention) -> bool:
    op, role = mention.clause.op, mention.role
    if role == "object":
        return mention.head and (op in ("edit", "fix", "move", "rename") or mention.clause.lemma == "make")
    is_placed = role in PLACES and mention.head and bool(op or (role == "in" and mention.token.called))
    return role == "label" or (role == "subject" and op == "now") or is_placed


def _used(claim: NameClaim) -> Finding | None:
    """A name that is only cited, and that the change brings into the code."""
    trace, clause = claim.trace, claim.clause
    has_value = "=" in claim.message.text[slice(*claim.span)] or claim.mention.token.kind == "assignment"
    if (
        has_value
        or clause.is_negated
        or claim.mention.is_set_against
        or clause.op in ("remove", "shed", "revert")
        or not claim.looks_like_code
    ):
        return None
    if not trace.nearby:
        from truth_git.claims.symbol.used import judge_unused

        return judge_unused(claim)
    line = next(iter(trace.in_code("new")), None)
    if not line or trace.in_code("old") or not trace.has_owner(line) or not trace.is_surely_code(line):
        return None
    return claim.supported("symbol-used", f"{trace.written} stands on a new line", line.cite())


def _has_its_arguments(claim: NameClaim) -> bool:
    """`umask(022)` is not borne out by `umask(077)`."""
    arguments = claim.message.text[slice(*claim.mention.token.span)].partition("(")[2]
    literals = re.findall(r"""(?<![\w.])\d+\b|(?<=["'])[\w.-]+(?=["'])""", arguments)
    return all(claim.change.lines_holding(each) for each in literals)
