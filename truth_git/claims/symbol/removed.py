"""Whether a name that is said to be removed really is."""

from __future__ import annotations

import re

from truth_git.claims.claim import did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.claims.symbol.member import judge_member
from truth_git.evidence.files import Line
from truth_git.evidence.names import Trace
from truth_git.evidence.spelling import parts_of
from truth_git.evidence.undoing import may_take_away, undoes, undoes_near
from truth_git.message.statement import PLACES

_DEAD = frozenset("dead unused obsolete idle gone deprecated legacy orphaned rid".split())


def judge_removed(claim: NameClaim) -> Finding | None:
    trace, change = claim.trace, claim.change
    if found := judge_member(claim, "old") or claim.judge_definition_on("old"):
        return found
    claim = claim.with_verb()
    if claim.mention.token.kind == "word":
        return _plain_word(claim)
    if claim.clause.op == "remove" and (found := claim.judge_opposite_on("new")):
        return found
    if line := trace.growth("old"):
        return _less_used(claim, line)
    is_docs_only = bool(change.text_files) and not change.code_files
    if claim.clause.op != "remove" or not claim.is_firm or is_docs_only or trace.may_move_unseen:
        return None
    if claim.clause.is_about_a_stopgap:
        return None
    if (line := trace.growth("new")) and not trace.in_code("old"):
        return _added_instead(claim, line)
    return _still_there(claim) if claim.looks_like_code else None


def _less_used(claim: NameClaim, line: Line) -> Finding | None:
    trace = claim.trace
    if claim.is_about_a_definition and claim.clause.op == "remove" and trace.definitions:
        return claim.against("doubt", "symbol-remains", f"{claim.name} is still defined", trace.definitions[0].cite())
    # The definition that goes belongs to another type than the one named.
    if trace.definition_only_on("old") or (trace.owners and trace.owners[-1][0].isupper() and trace.definitions):
        return None
    return claim.supported("symbol-removed", f"{claim.name} stands on a removed line of code", line.cite())


def _plain_word(claim: NameClaim) -> Finding | None:
    """In "the login function" the word may only describe it, so it counts only where something has just that name."""
    trace = claim.trace
    if trace.on("old"):
        return None
    new = trace.definition_only_on("new")
    if new and new.sort != "variable" and not undoes(trace.on("new")[0], trace.name):
        return claim.against("witness", "symbol-opposite", f"{claim.name} is added, not removed", new.cite())
    kept = next((each for each in trace.definitions if each.sort == claim.mention.noun), None)
    if not kept or trace.nearby or trace.edit_inside or claim.mention.index + 2 < len(claim.clause.tokens):
        return None
    return claim.against("witness", "symbol-remains", f"{claim.name} is still defined", kept.cite())


def _added_instead(claim: NameClaim, line: Line) -> Finding | None:
    trace = claim.trace
    goes_in_another_spelling = any(each.side == "old" and each.file.is_code for each in trace.nearby)
    if goes_in_another_spelling and (len(parts_of(trace.name)) > 1 or trace.name.isupper()):
        return None
    found = trace.definition_only_on("new")
    is_defined = found and found.definition.kind not in ("key", "variable", "parameter")
    if not is_defined and any(undoes_near(each, trace.name) for each in trace.in_code("new")[:20]):
        return None
    # It may be the docs that it is removed from.
    # And a new file may show the fault that an edit to another one mends.
    is_in_a_new_file = line.file.status == "added" and any(file.status == "edited" for file in trace.files)
    is_in_a_sentence = len(line.text.split()) > 7 and line.text.count('"', 0, line.text.find(trace.name)) % 2 == 1
    is_in_a_sentence &= not trace.name.startswith("-")
    # To drop it "in safe mode" takes a new line that names it.
    is_limited = not claim.has_place and ("in" in claim.clause.words[claim.mention.index :])
    is_limited |= claim.clause.may_be_a_filter or all(may_take_away(each, trace.name) for each in trace.in_code("new"))
    proof = proof_if(is_defined or not (trace.on("old") or is_in_a_new_file or is_in_a_sentence or is_limited))
    return claim.against(proof, "symbol-opposite", f"{claim.name} is added, not removed", (found or line).cite())


def _speaks_of_code(claim: NameClaim) -> bool:
    """ "Delete TEMP_FILES before the fetch" is what the program does."""
    mention, clause = claim.mention, claim.clause
    if clause.is_conditional:
        return False
    if mention.noun or mention.token.called or _DEAD & set(clause.words) or len(clause.sentence.text.split()) == 2:
        return True
    # In a list of names that really go, the odd one out is meant the same way.
    others = (each for each in clause.having("object") if each is not mention and each.token.kind == "name")
    return any(
        other.growth("old") and not other.on("new") for other in (Trace(claim.change, each.text) for each in others)
    )


def _still_there(claim: NameClaim) -> Finding | None:
    trace, name, clause = claim.trace, claim.name, claim.clause
    is_code = _speaks_of_code(claim)
    # "From the default run" is no place in the code.
    is_in_code = any(each.token.kind != "flag" and each.head for each in clause.having(*PLACES))
    is_from_elsewhere = "from" in clause.words and not (is_in_code or claim.mention.noun)
    if found := trace.untouched_definition:
        is_a_part = found.sort == "parameter" and len(clause.object_phrase) > 2 and not _DEAD & set(clause.words)
        # A field or a tool is "dropped" at run time too, and then no definition goes in its stead.
        is_plain = clause.is_in_subject or claim.mention.noun or claim.mention.token.called or clause.words[1] in _DEAD
        rival = claim.stand_in("old", found)
        is_witnessed = (is_plain and not clause.may_be_a_filter) or rival
        proof = proof_if((is_code or not trace.files) and is_witnessed and not (is_from_elsewhere or is_a_part))
        reason, hint = (
            f"{name} is still defined, and is on no changed line",
            did_you_mean(rival and rival.definition.name),
        )
        return claim.against(proof, "symbol-remains", reason, found.cite(), hint=hint)
    is_flag = claim.mention.token.kind == "flag"
    if (
        (is_code or (is_flag and not clause.has_condition))
        and trace.is_on_no_changed_line
        and not trace.edit_inside
        and (uses := trace.uses_in_tree)
    ):
        # A key of a store is removed through the constant that holds it.
        is_a_key = (
            not claim.mention.noun
            and not is_flag
            and any(re.search(rf"""["']{re.escape(name)}["']""", use.text) for use in uses)
        )
        return claim.against(
            proof_if(not is_a_key), "symbol-untouched", f"{name} is on no changed line", trace.cite_no_line()
        )
    kept = next((each for each in trace.definitions if each.sort in ("function", "type", "field", "constant")), None)
    is_from_one_place = (
        clause.previous or trace.owners or any(token.grammar == "preposition" for token in clause.tokens)
    )
    if not kept or is_from_one_place or len(trace.in_code("old")) > len(trace.in_code("new")):
        return None
    rival = claim.stand_in("old", kept)
    if not (is_code or (rival and not trace.in_code("old"))):
        return None
    is_near = any(each.file.is_code and each.code for each in trace.nearby)
    # "Remove the `Name` setter" takes a part of it.
    proof, hint = proof_if(rival or not (is_near or trace.edit_inside)), did_you_mean(rival and rival.definition.name)
    return claim.against(proof, "symbol-remains", f"{name} is still defined", kept.cite(), hint=hint)
