"""Whether a definition that is said to be edited, or to be the place of a change, really is."""

from __future__ import annotations

from truth_git.claims.claim import did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.definitions import Defined, definitions_in
from truth_git.evidence.names import Trace
from truth_git.evidence.orphans import edited_definitions
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import IDENTIFIER
from truth_git.message.vocabulary import noun_of

#: Verbs and roles that say that the definition's own lines change.
_REWRITES = (("edit", "object"), ("remove", "from"), ("remove", "in"), ("add", "to"), ("add", "in"), ("move", "to"))
_DEEPEST_CALL = 3
_EDITS = ("update", "change", "modify", "edit", "rewrite", "refactor", "simplify")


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
    if not (claim.is_firm and claim.looks_like_code and claim.change.code_files) or trace.may_move_unseen:
        return None
    return (
        _member_of_another(claim)
        if trace.owners and trace.files and not trace.untouched_definition
        else _untouched(claim)
    )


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


def _untouched(claim: NameClaim) -> Finding | None:
    """What a function does can change through what it calls, so its own lines prove little by themselves."""
    trace, mention, clause = claim.trace, claim.mention, claim.clause
    rewrites = (clause.op, mention.role) in _REWRITES
    # Only a plain order is worth a search of the whole tree.
    is_placed = claim.leads and mention.role == "in" and not mention.detached
    found = trace.untouched_definition if trace.files or ((rewrites or is_placed) and not trace.owners) else None
    if not found or trace.name.startswith("__"):
        return None
    reason = f"no line of {claim.name} changes"
    is_about_tests = found.definition.is_test or any(noun_of(word) == "test" for word in clause.words)
    is_about_tests |= claim.message.type in ("test", "tests")
    is_order = clause.opens_with_verb and not mention.detached and not is_about_tests
    if found.sort == "type":
        gains_a_member = any(each.noun in ("member", "function") for each in clause.having("object"))
        is_proved = is_order and gains_a_member and (clause.op, mention.role) == ("add", "to")
        # A property is added to a value of the type, too.
        is_proved &= not any(is_test(file.path) for file in claim.change.code_files[:1]) and bool(
            _edited_instead(claim, found)
        )
        return (
            claim.against(proof_if(is_proved), "symbol-untouched", reason, found.cite())
            if is_order and rewrites
            else None
        )
    if rival := _edited_instead(claim, found):
        # What is improved, or handled somewhere, may be so through a function further away.
        is_placed = is_order and (rewrites or (mention.role == "in" and clause.op in ("bring", "set")))
        is_placed &= clause.op != "edit" or (clause.lemma in _EDITS and clause.form != "ing")
        # A test is mended in the code that it tests, but not in another test.
        is_proved = is_placed or (found.definition.is_test and mention.role != "label")
        reason, hint = f"{reason}; the change is in {rival.definition.name}", did_you_mean(rival.definition.name)
        return claim.against(proof_if(is_proved), "symbol-untouched", reason, found.cite(), rival.cite(), hint=hint)
    is_suspect = clause.op in ("add", "remove", "edit", "move") and not mention.detached and mention.role != "label"
    is_suspect &= found.sort == "function"
    return claim.against("doubt", "symbol-untouched", reason, found.cite()) if is_suspect else None


def _edited_instead(claim: NameClaim, named: Defined) -> Defined | None:
    """Where the change reaches nothing that the named one uses, one of its sort that the text leaves out."""
    edited, name = edited_definitions(claim.change, tests=named.definition.is_test), named.definition.name
    used = _reached_from(named) - set(named.definition.parents)
    if any(each.definition.name in used or name in each.definition.name for each in edited):
        return None
    # What a function is said to do may be done by its caller.
    if (
        claim.clause.op != "add"
        and claim.mention.role != "from"
        and any(name in each.source for each in edited if each.sort == "function")
    ):
        return None
    if named.definition.is_test and not all(each.definition.is_test for each in edited if each.sort == "function"):
        return None
    alike = (each for each in edited if (each.sort, each.definition.is_test) == (named.sort, named.definition.is_test))
    unnamed = [each for each in alike if each.definition.name not in claim.message.text]
    return min(unnamed, key=lambda each: each.file is not named.file, default=None)


def _reached_from(named: Defined) -> set[str]:
    """The names that it uses, itself or through other functions of its file."""
    others = [each for each in definitions_in(named.file, "new") if each.sort == named.sort]
    reached = {named.definition.name}
    for _ in range(_DEEPEST_CALL if named.sort == "function" else 1):
        sources = [each.source for each in others if each.definition.name in reached]
        reached.update(IDENTIFIER.findall("\n".join(sources)))
    return reached
