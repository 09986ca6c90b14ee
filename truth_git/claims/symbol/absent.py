"""What follows from a name that is in neither tree.

Honest messages are full of such names: lint rules, other projects' functions, names from a draft. So two things are
weighed together: how plainly the name is claimed, and how well something that the text never mentions stands in for it.
"""

from __future__ import annotations

import re
from enum import IntEnum

from truth_git.claims.claim import Proof, did_you_mean, proof_if, to_stage
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.claims.symbol.plainness import Plainness, plainness_of
from truth_git.evidence.derived import brings_in_a_library, may_be_derived, may_be_in_data
from truth_git.evidence.names import Trace
from truth_git.evidence.namesakes import Namesake, differs_in_one_word, key_like, namesake_of, newcomer_like
from truth_git.evidence.paths import is_source, is_test
from truth_git.evidence.slips import has_words_to_spare, is_shorthand, is_slip_for, is_spelled_apart, meant_by
from truth_git.evidence.spelling import parts_of
from truth_git.evidence.versions import only_moves_versions
from truth_git.message.identifiers import is_placeholder
from truth_git.message.statement import PLACES


class StandIn(IntEnum):
    NONE = 0
    #: Something of the same sort and style is new.
    ANY = 1
    #: It shares a word, too.
    KIN = 2
    #: It is declared, and its name is nearly the same.
    TWIN = 3


#: The least stand-in that it takes to block, and to doubt.
_NEEDED = {
    Plainness.WRITTEN: (StandIn.NONE, StandIn.NONE),
    Plainness.REPORTED: (StandIn.ANY, StandIn.NONE),
    Plainness.TOLD: (StandIn.KIN, StandIn.NONE),
    Plainness.CITED: (StandIn.TWIN, StandIn.KIN),
}
#: What is said to be removed may have stood in a draft only.
_NEEDED_IF_REMOVED = (StandIn.TWIN, StandIn.NONE)


def judge_absent(claim: NameClaim) -> Finding | None:
    trace = claim.trace
    plainness = plainness_of(claim) if claim.looks_like_code or len(parts_of(trace.name)) > 1 else None
    if not plainness or is_placeholder(claim.name):
        return None
    # Tools, branches and packages are named like this.
    is_slug = claim.mention.token.kind == "name" and re.fullmatch(r"[a-z0-9.-]+", trace.name)
    if is_slug and not key_like(claim.change, claim.name, claim.message.text) and plainness < Plainness.WRITTEN:
        return None
    is_removed = claim.clause.op in ("remove", "shed", "replace") and claim.mention.role == "object"
    to_block, to_doubt = _NEEDED_IF_REMOVED if is_removed and plainness > Plainness.CITED else _NEEDED[plainness]
    # A brand is spelled like a class, and so is much else that is not in the code.
    if not claim.looks_like_code and "." in claim.name:
        to_block = to_doubt = StandIn.TWIN
    elif not claim.looks_like_code:
        to_block, to_doubt = StandIn.KIN if plainness > Plainness.CITED else StandIn.TWIN, StandIn.KIN
    elif claim.is_exact and claim.is_firm and plainness == Plainness.CITED:
        to_doubt = StandIn.ANY
    is_a_reason = claim.clause.tokens[0].grammar == "subordinator" and plainness == Plainness.CITED
    twin, strength = _stand_in(
        claim, is_removed=is_removed, any_will_do=StandIn.ANY in (to_block, to_doubt) or not to_block
    )
    if strength < to_doubt or not trace.is_absent:
        return None
    is_declared_otherwise = twin and twin.fate == "defined" and strength >= StandIn.KIN and plainness > Plainness.CITED
    is_loose = not (_is_brought_in(claim) or is_declared_otherwise or claim.change.unstaged_hint(trace.name))
    # A bare abbreviation, such as W2K, is prose.
    is_loose |= trace.name.isupper() and trace.name.isalnum() and not (claim.mention.token.marked or claim.mention.noun)
    # With nothing in its stead, it may be a field or a value of another system, which the change only lets through.
    is_let_through = not strength and not _is_declared_here(claim)
    # `close()` and `flush()` are called by wrappers.
    is_let_through |= (
        strength < StandIn.KIN and trace.name.isalpha() and trace.name.islower() and not claim.mention.noun
    )
    is_let_through = is_let_through and not claim.change.unstaged_hint(trace.name)
    proof = proof_if(strength >= to_block and not (is_a_reason or is_loose or is_let_through), "outcome")
    return _verdict(claim.in_any_clause(), twin, proof)


def _is_brought_in(claim: NameClaim) -> bool:
    """People name loosely what is there already, and exactly what they bring in, or list."""
    op, role = claim.clause.op, claim.mention.role
    if not op:
        return role in ("label", "subject") or bool(claim.clause.siblings)
    return (role == "object" and op in ("add", "bring", "move")) or (role in PLACES and op in ("move", "rename"))


def _is_declared_here(claim: NameClaim) -> bool:
    """Whether only the project's own code can add one, or the change declares its like, or no program changes."""
    is_own_sort = claim.is_function or claim.mention.noun in ("type", "test", "flag") or claim.name.startswith("--")
    if (
        is_own_sort
        or claim.name.lower().startswith("test")
        or not any(is_source(file.path) for file in claim.change.files)
    ):
        return True
    return newcomer_like(claim.change, claim.trace.name, "", is_function=False) is not None


def _stand_in(claim: NameClaim, *, is_removed: bool, any_will_do: bool) -> tuple[Namesake | None, StandIn]:
    name, text = claim.trace.name, claim.message.text
    if key := None if is_removed else key_like(claim.change, claim.name, text):
        return key, StandIn.TWIN
    twin = namesake_of(claim.change, name, text, removed=is_removed)
    if twin and twin.is_declared:
        return twin, StandIn.TWIN if _is_twin(claim, twin) else StandIn.KIN
    if twin and (twin.likeness > 0.5 or (differs_in_one_word(name, twin.name) and claim.is_exact)):
        return twin, StandIn.KIN
    is_worth_parsing = any_will_do and claim.trace.is_absent
    newcomer = newcomer_like(claim.change, name, text, is_function=claim.is_function) if is_worth_parsing else None
    is_ours = claim.has_own_prefix and (claim.mention.role == "object" or claim.clause.op == "now")
    return newcomer, StandIn.ANY if newcomer or is_ours else StandIn.NONE


def _is_twin(claim: NameClaim, twin: Namesake) -> bool:
    name = claim.trace.name
    is_example = is_test(twin.line.file.path) and "test" not in name.lower()
    # A name with one more word may only say what the thing is for.
    if is_example or is_shorthand(twin.name, name):
        return False
    if name.startswith("-") or name.isupper():
        return twin.likeness >= 0.5
    # A branch is named in bare snake case, after the same thing as the code on it.
    if name.islower() and not (claim.is_exact or claim.mention.token.marked or claim.clause.siblings):
        return False
    return differs_in_one_word(name, twin.name) and twin.fate in ("defined", "removed")


def _verdict(claim: NameClaim, twin: Namesake | None, proof: Proof) -> Finding | None:
    trace, clause, change, reason = claim.trace, claim.clause, claim.change, f"{claim.name} is in neither tree"
    is_added = clause.op == "add" and claim.mention.role == "object"
    is_respelled = twin and is_added and len(parts_of(trace.name)) == len(parts_of(twin.name))
    if twin and is_shorthand(trace.name, twin.name) and not is_respelled:
        return claim.refused("symbol-shorthand", f"{reason}, but may be short for {twin.name}")
    if only_moves_versions(change) and not (twin and claim.is_exact):
        return claim.refused("part-of-a-series", f"{reason}, but may belong to a dependency")
    if trace.name.lower().startswith("test") and is_spelled_apart(change, trace.name):
        return None
    is_slip = twin and (is_slip_for(trace.name, twin.name) or has_words_to_spare(trace.name, twin.name))
    meant = meant_by(change, trace.name) if proof != "doubt" and not is_slip else None
    if is_slip or meant or claim.is_superseded or (proof != "doubt" and _may_be_unwritten(claim, twin)):
        proof = "doubt"
    # What a later step of a squash moves or edits may be a name from an earlier one.
    elif proof == "outcome" and clause.op != "add":
        proof = "witness"
    if twin:
        reason, evidence = f"{reason}; the change has {twin.name}", (twin.line.cite(), trace.cite_absence())
        return claim.against(proof, "symbol-misnamed", reason, *evidence, hint=did_you_mean(meant or twin.name))
    hint = to_stage(change.unstaged_hint(trace.name)) or did_you_mean(meant)
    return claim.against(proof, "symbol-absent", reason, trace.cite_absence(), hint=hint)


def _may_be_unwritten(claim: NameClaim, twin: Namesake | None) -> bool:
    """A library has variables, flags, headers and metrics of its own, but does not define the project's functions."""
    name = claim.trace.name
    if name.startswith("--no-") and not Trace(claim.change, name.replace("no-", "", 1)).is_absent:
        return True
    if not (claim.is_function or name.startswith("-")) and may_be_in_data(claim.change, name):
        return True
    is_of_such_a_sort = name.isupper() or "-" in name or (name.islower() and not claim.is_exact)
    if twin and twin.fate == "defined" and claim.is_function and claim.mention.role == "object" and name.islower():
        return False
    if is_of_such_a_sort and not (twin or claim.has_own_prefix) and brings_in_a_library(claim.change):
        return not claim.change.unstaged_hint(name)
    return not (twin and _is_twin(claim, twin)) and may_be_derived(claim.change, name)
