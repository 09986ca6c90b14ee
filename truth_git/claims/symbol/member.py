"""A member that is said to come to, or go from, a named definition: "add `size` to `Box`"."""

from __future__ import annotations

from truth_git.claims.claim import did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.definitions import Defined
from truth_git.evidence.files import Side, opposite
from truth_git.evidence.names import Trace
from truth_git.evidence.paths import is_test
from truth_git.message.statement import Mention

_MEMBERS = ("field", "parameter", "method", "variant")


def _owner_named(claim: NameClaim) -> Mention | None:
    """The one name after "to" or "from"."""
    named = claim.clause.having("to" if claim.clause.op == "add" else "from")
    places = [each for each in named if each.token.kind == "name"]
    is_whole = len(places) == 1 and places[0].head and places[0].noun in (None, "type", "function")
    return places[0] if is_whole and not places[0].detached and not claim.trace.owners else None


def judge_member(claim: NameClaim, side: Side) -> Finding | None:
    """Where the owner gets the opposite, or another definition gets the member."""
    owner = _owner_named(claim) if claim.is_firm else None
    if not owner or claim.clause.is_conditional:
        return None
    trace, named = claim.trace, Trace(claim.change, owner.text)
    said, undone = (list(trace.definitions_only_on(each)) for each in (side, opposite(side)))
    if any(named.name in each.definition.parents for each in said):
        return None
    if found := next((each for each in undone if each.definition.parents[-1:] == (named.name,)), None):
        if found.definition.kind not in _MEMBERS:
            return None
        reason = f"{claim.name} is {'removed, not added' if side == 'new' else 'added, not removed'}"
        return claim.with_verb().against("witness", "symbol-opposite", reason, found.cite())
    found = next((each for each in said if each.definition.kind in _MEMBERS and each.definition.parents), None)
    return _in_another_type(claim.at(owner.token.span), found, named) if found else None


def _in_another_type(claim: NameClaim, found: Defined, named: Trace) -> Finding | None:
    standing = None if named.edit_inside or not named.all_parsed else named.definition_in_tree
    if not standing or standing.sort != "type" or is_test(found.file.path) or found.sort == "parameter":
        return None
    # A type has the members of those that it embeds or extends, and may get methods outside its own lines.
    holders = {each.definition.parents[-1] for each in claim.trace.definitions if each.definition.parents}
    actual = found.definition.parents[-1]
    if named.name in holders or any(holder in standing.source for holder in (actual, *holders)):
        return None
    reason = f"{claim.name} belongs to {actual}, not {named.written}"
    proof = proof_if(found.definition.kind != "method" or not named.lines)
    return claim.against(proof, "symbol-elsewhere", reason, found.cite(), hint=did_you_mean(actual))
