"""What follows from a name that is in neither tree.

Honest messages are full of such names: lint rules, other projects' functions, names from a draft. So absence blocks
only for the plain object or place of the change, or where the change has a stand-in that the text never mentions.
"""

from __future__ import annotations

import re

from truth_git.claims.claim import Proof, did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.names import Trace
from truth_git.evidence.namesakes import (
    Namesake,
    differs_in_one_word,
    is_shorthand,
    is_slip_for,
    misspelt_from,
    namesake_of,
    newcomer_like,
)
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import parts_of
from truth_git.evidence.versions import only_moves_versions
from truth_git.message.identifiers import is_placeholder
from truth_git.message.languages import english
from truth_git.message.statement import PLACES

_NEEDS_ITS_OBJECT = frozenset(english.NEEDS_ITS_OBJECT.split())
_FROM_ELSEWHERE = frozenset(english.FROM_ELSEWHERE.split())
_CLOSE_LIKENESS = 0.6


def judge_absent(claim: NameClaim) -> Finding | None:
    trace = claim.trace
    is_camel_case = len(parts_of(trace.name)) > 1 and "." not in claim.name
    if not (claim.looks_like_code or is_camel_case) or is_placeholder(claim.name) or _is_from_elsewhere(claim):
        return None
    alone = _proof_alone(claim) if claim.looks_like_code else None
    # Tools, branches and packages are named like this.
    if claim.mention.token.kind == "name" and re.fullmatch(r"[a-z0-9.-]+", trace.name) and alone != "outcome":
        return None
    twin, proof = _with_stand_in(claim, alone)
    return _verdict(claim.in_any_clause(), twin, proof) if proof and trace.is_absent else None


def _with_stand_in(claim: NameClaim, alone: Proof | None) -> tuple[Namesake | None, Proof | None]:
    trace, text = claim.trace, claim.message.text
    is_removed = claim.clause.op in ("remove", "shed", "replace") and claim.mention.role == "object"
    twin = namesake_of(claim.change, trace.name, text, removed=is_removed)
    # One word too many in a long name is a slip.
    if twin and is_shorthand(twin.name, trace.name) and len(parts_of(twin.name)) > 3:
        return twin, "doubt"
    by_twin = _proof_by(claim, twin) if twin else None
    if "outcome" in (alone, by_twin):
        return twin, "outcome"
    is_ours = claim.looks_like_code and (
        _is_exact(claim) or not claim.name[0].isupper() or len(parts_of(trace.name)) > 2
    )
    if is_ours and _is_reported(claim) and not is_removed:
        newcomer = newcomer_like(claim.change, trace.name, text, is_function=claim.is_function)
        if newcomer:
            return twin or newcomer, "outcome"
    return twin, alone or by_twin


def _verdict(claim: NameClaim, twin: Namesake | None, proof: Proof) -> Finding | None:
    trace, clause, reason = claim.trace, claim.clause, f"{claim.name} is in neither tree"
    is_added = clause.op == "add" and claim.mention.role == "object"
    is_respelled = twin and is_added and len(parts_of(trace.name)) == len(parts_of(twin.name))
    if twin and is_shorthand(trace.name, twin.name) and not is_respelled:
        return claim.refused("symbol-shorthand", f"{reason}, but may be short for {twin.name}")
    if only_moves_versions(claim.change):
        return claim.refused("part-of-a-series", f"{reason}, but may belong to a dependency")
    meant = misspelt_from(claim.change, trace.name)
    # A slip of the fingers deceives no one, and "via a macro" says why the name is not written.
    if (
        not _is_plainly_claimed(claim)
        or meant
        or (twin and is_slip_for(trace.name, twin.name))
        or (clause.names_a_means and is_added)
    ):
        proof = "doubt"
    # What a later step of a squash moves or edits may be a name from an earlier one.
    elif proof == "outcome" and clause.op != "add":
        proof = "witness"
    if twin:
        reason, evidence = f"{reason}; the change has {twin.name}", (twin.line.cite(), trace.cite_absence())
        return claim.against(proof, "symbol-misnamed", reason, *evidence, hint=did_you_mean(meant or twin.name))
    hint = claim.change.unstaged_hint(trace.name) or did_you_mean(meant)
    return claim.against(proof, "symbol-absent", reason, trace.cite_absence(), hint=hint)


def _is_plainly_claimed(claim: NameClaim) -> bool:
    """Reasons, footers and loose remarks cite branches, drafts and other projects, whatever the change has instead."""
    mention, clause, token = claim.mention, claim.clause, claim.mention.token
    is_set_off = token.marked or token.called or token.kind == "flag" or mention.noun
    is_central = mention.role == "object" or (mention.head and mention.role != "cited")
    if not clause.firm:
        return mention.is_object and bool(clause.op and is_set_off)
    return bool(clause.op or clause.siblings) and bool(is_set_off or is_central)


def _is_from_elsewhere(claim: NameClaim) -> bool:
    """ "upstream's Store", "e.g. `my_key`", "as `old_name`", "`handle_XXX`", "`clippy::too_many_lines`"."""
    mention, words, owners = claim.mention, claim.clause.words, claim.trace.owners
    before = words[max(0, mention.index - 2) : mention.index]
    is_a_flags_value = mention.index > 0 and claim.clause.tokens[mention.index - 1].kind == "flag"
    is_pattern = is_a_flags_value or mention.word_after == "*" or claim.message.text[: claim.span[1]].endswith("[]")
    # A database names its own indexes and constraints, and an endpoint goes by what it does.
    is_coined = re.search(r"^(?:index|idx|ix|fk)_|_(?:[pf]key|idx)$", claim.name) or mention.noun == "route"
    is_symptom = claim.clause.op == "fix" and claim.name.endswith(("Error", "Warning", "Exception"))
    is_foreign = "'s" in before or before[-1:] == ["as"]
    if is_pattern or is_coined or is_symptom or is_foreign or _FROM_ELSEWHERE & {*words, *owners}:
        return True
    return bool(owners) and owners[0].islower() and Trace(claim.change, owners[0]).is_outside_change


def _is_exact(claim: NameClaim) -> bool:
    """Whether the spelling or the noun beside it says that it is a function, a test, a flag or a variable."""
    is_spelled_so = re.match(r"--|test_|[Tt]est[A-Z]|[A-Z]+_[A-Z_\d]+$", claim.name)
    return bool(is_spelled_so) or claim.is_function or claim.mention.noun in ("member", "flag", "setting")


def _is_reported(claim: NameClaim) -> bool:
    """Whether it stands in words that report the change. A means does, but a reason or a condition does not."""
    mention, clause, previous = claim.mention, claim.clause, claim.clause.previous
    if (
        mention.aside
        or (mention.detached and not claim.is_function)
        or clause.op == "revert"
        or "longer" in clause.words
    ):
        return False
    # What is fixed or handled is often another's: a deprecated call, a status of a protocol.
    if (clause.op == "fix" and (mention.role != "in" or not _is_exact(claim))) or clause.lemma == "handle":
        return False
    if clause.firm:
        return bool(clause.op) or (mention.index == 0 and bool(clause.siblings))
    if not (clause.opens_with_verb and previous and previous.firm):
        return False
    return claim.is_function or claim.name.lower().startswith("test") or previous.words[-1] == "by"


def _proof_alone(claim: NameClaim) -> Proof | None:
    """What absence proves with no stand-in."""
    mention, clause, role = claim.mention, claim.clause, claim.mention.role
    if not (mention.head and clause.firm and clause.verb):
        return "doubt" if clause.firm and (clause.op == "now" or role == "label") else None
    # What is fixed is often a symptom.
    if clause.op == "fix" or mention.aside:
        return None
    if role == "object":
        # What is removed may have stood in a draft only, and one plain word may be another's name for a thing.
        is_added = clause.op == "add" and (
            claim.is_function or len(parts_of(claim.name)) > 1 or not claim.name.isalpha() or mention.noun == "type"
        )
        return proof_if(is_added or (clause.op == "move" and mention.noun) or _is_used(claim), "outcome")
    if role in PLACES and clause.op in ("add", "remove", "edit", "move") and mention.token.kind == "name":
        is_function = claim.is_function or not (mention.token.marked or re.search("[A-Z]{3}", claim.name))
        return proof_if(is_function and not mention.detached, "outcome")
    is_part = role in ("with", "to") and mention.noun in ("function", "flag", "member")
    return proof_if(is_part and clause.op not in ("remove", "shed"), "outcome")


def _is_used(claim: NameClaim) -> bool:
    """Whether the verb means that the name is written in the code."""
    name, clause = claim.name, claim.clause
    if clause.lemma not in _NEEDS_ITS_OBJECT or not clause.word:
        return False
    # A library sets SO_REUSEADDR for its caller, but a variable of the project's own shares a word with the change.
    if name.isupper():
        return clause.lemma != "handle" and any(
            name.partition("_")[0] + "_" in file.patch for file in claim.change.code_files
        )
    # A type can be used without being written, and `let-else` is no identifier.
    return claim.mention.token.called or not re.fullmatch(r"[A-Z]\w*|\w+-.*", name)


def _proof_by(claim: NameClaim, twin: Namesake) -> Proof | None:
    mention, clause, name = claim.mention, claim.clause, claim.trace.name
    is_example = mention.aside and is_test(twin.line.file.path) and "test" not in name.lower()
    if is_shorthand(twin.name, name) or is_example:
        return "doubt"
    is_report, is_declared = clause.firm and bool(clause.op), twin.fate != "used"
    if differs_in_one_word(name, twin.name) and (is_declared or is_report or mention.token.kind == "flag"):
        return "outcome"
    if not clause.op:
        return "doubt" if is_declared else None
    is_close = twin.likeness >= _CLOSE_LIKENESS and (is_declared or mention.role == "object")
    return proof_if(is_close and is_report and mention.head and not mention.aside and twin.fate != "removed", "outcome")
