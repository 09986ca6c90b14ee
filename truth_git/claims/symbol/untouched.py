"""A definition that is said to change, and none of whose lines does.

What a function does can change through what it calls, so that proves little by itself. Two things are weighed: how
literally the words put the change inside the definition, and whether another one, which it has no tie to, changes.
"""

from __future__ import annotations

from enum import IntEnum

from truth_git.claims.claim import did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.definitions import Defined, definitions_in
from truth_git.evidence.orphans import edited_definitions
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import IDENTIFIER, parts_of
from truth_git.message.languages import english
from truth_git.message.statement import PLACES
from truth_git.message.vocabulary import noun_of

#: Verbs and roles that say that the definition's own lines change.
_REWRITES = (("edit", "object"), ("remove", "from"), ("remove", "in"), ("add", "to"), ("add", "in"), ("move", "to"))
_EDITS = ("update", "change", "modify", "edit", "rewrite", "refactor", "simplify")
_ON_THE_PAGE = frozenset(english.ON_THE_PAGE.split())
_DONE_TO_A_TEST = ("skip", "mark", "ignore", "disable", "enable")
_DEEPEST_CALL = 3


class Claimed(IntEnum):
    #: It is only the setting of the change, or what the change is about.
    NEAR = 0
    #: Its behaviour changes.
    AFFECTED = 1
    #: Its own lines change.
    REWRITTEN = 2


def judge_untouched(claim: NameClaim) -> Finding | None:
    trace, clause = claim.trace, claim.clause
    # "Add a field to ShowArgs" is about code, though GitHub is spelled in the same way.
    is_code = claim.looks_like_code or (len(parts_of(trace.name)) > 1 and _gains_a_member(claim))
    if not (claim.is_firm and is_code and claim.change.code_files) or trace.name.startswith("__"):
        return None
    claimed = _claimed(claim)
    # Only a plain order is worth a search of the whole tree.
    is_worth_a_search = claimed and claim.leads and not trace.owners
    found = trace.untouched_definition if trace.files or is_worth_a_search else None
    if not found or trace.may_move_unseen:
        return None
    if found.definition.is_test and claim.mention.is_object and clause.lemma in _DONE_TO_A_TEST:
        claimed = Claimed.REWRITTEN if clause.opens_with_verb else claimed
    elif _is_about_tests(claim) and not found.definition.is_test:
        claimed = Claimed.NEAR
    # A property is added to a value of the type, too.
    if found.sort == "type" and not (_gains_a_member(claim) or _is_on_the_page(claim)):
        claimed = Claimed(claimed == Claimed.REWRITTEN)
    rival = _edited_instead(claim, found, claimed)
    reason, evidence = f"no line of {claim.name} changes", [found.cite()]
    if not rival:
        is_the_topic = clause.is_in_subject and claim.leads and claim.mention.role != "from"
        is_plain = is_the_topic or clause.op in ("add", "remove", "edit", "move")
        is_suspect = (claimed == Claimed.REWRITTEN or (claimed and is_plain)) and found.sort in ("function", "type")
        return claim.against("doubt", "symbol-untouched", reason, *evidence) if is_suspect else None
    is_within = clause.is_a_change or claim.mention.role in ("in", "to")
    # A test is mended in the code that it tests, but not in another test.
    is_proved = claimed == Claimed.REWRITTEN or (found.definition.is_test and claimed and is_within)
    if not claimed and (claim.mention.role not in ("label", "in") or found.sort == "type"):
        return None
    reason, hint = f"{reason}; the change is in {rival.definition.name}", did_you_mean(rival.definition.name)
    return claim.against(proof_if(is_proved), "symbol-untouched", reason, *evidence, rival.cite(), hint=hint)


def _claimed(claim: NameClaim) -> Claimed:
    mention, clause = claim.mention, claim.clause
    if not clause.opens_with_verb or mention.aside:
        return Claimed(mention.role == "subject" and clause.op == "now")
    if _is_on_the_page(claim):
        return Claimed.REWRITTEN
    if mention.detached or mention.role not in ("object", *PLACES) or (clause.op, mention.role) == ("other", "from"):
        return Claimed.NEAR
    is_rewritten = (clause.op, mention.role) in _REWRITES or (mention.role == "in" and clause.op in ("bring", "set"))
    # What is improved, or handled somewhere, may be so through a function further away.
    is_rewritten &= clause.op != "edit" or (clause.lemma in _EDITS and clause.form != "ing")
    is_the_thing = mention.head or mention.word_after in english.PARTS_OF_A_DEFINITION.split()
    if is_rewritten and is_the_thing:
        return Claimed.REWRITTEN
    is_affected = clause.form == "base" or clause.is_a_change
    return Claimed(is_the_thing and is_affected and (mention.role == "in" or clause.op != "bring"))


def _is_on_the_page(claim: NameClaim) -> bool:
    """ "Fix a typo in `f`", "add a docstring for `f`"."""
    mention, clause = claim.mention, claim.clause
    is_placed = mention.role in ("in", "to") or clause.words[mention.index - 1] in ("for", "of")
    is_about_words = any(token.low in _ON_THE_PAGE for token in clause.object_phrase[-1:])
    is_its_own = clause.words[mention.index + 1 : mention.index + 2] == ["'s"] and clause.words[-1] in _ON_THE_PAGE
    is_whole = (is_about_words and mention.head) or is_its_own
    return clause.op in ("add", "edit", "fix") and is_placed and is_whole and not mention.detached


def _gains_a_member(claim: NameClaim) -> bool:
    clause = claim.clause
    is_member = any(noun_of(word) in ("member", "function") for word in clause.words[: claim.mention.index])
    return (clause.op, claim.mention.role) == ("add", "to") and is_member


def _is_of_code(claim: NameClaim) -> bool:
    """A parameter is added on a function's own lines, but auth or a deadline may be wrapped around it."""
    is_named = any(each.token.kind in ("name", "flag") for each in claim.clause.having("object"))
    return is_named or claim.mention.role != "to" or _gains_a_member(claim) or _is_on_the_page(claim)


def _is_about_tests(claim: NameClaim) -> bool:
    is_said = any(noun_of(word) == "test" for word in claim.clause.words) or claim.message.type in ("test", "tests")
    return is_said or all(is_test(file.path) for file in claim.change.code_files)


def _edited_instead(claim: NameClaim, named: Defined, claimed: Claimed) -> Defined | None:
    """Where the change reaches nothing that the named one uses, another of its sort."""
    edited, name = edited_definitions(claim.change, tests=named.definition.is_test), named.definition.name
    used = _reached_from(named) - set(named.definition.parents)
    if any(each.definition.name in used or name in each.definition.name for each in edited):
        return None
    # What a function is said to do may be done by its caller.
    is_literal = (claim.clause.op == "add" and _is_of_code(claim)) or claim.mention.role == "from"
    if not is_literal and any(name in each.source for each in edited if each.sort == "function"):
        return None
    if named.definition.is_test and not all(each.definition.is_test for each in edited if each.sort == "function"):
        return None
    alike = [each for each in edited if (each.sort, each.definition.is_test) == (named.sort, named.definition.is_test)]
    # One that the text names may be accounted for, unless nothing else changes.
    unnamed = [each for each in alike if each.definition.name not in claim.message.text]
    is_sole = len(alike) == 1 and (is_literal or named.definition.is_test or claimed < Claimed.REWRITTEN)
    return min(unnamed or (alike if is_sole else []), key=lambda each: each.file is not named.file, default=None)


def _reached_from(named: Defined) -> set[str]:
    """The names that it uses, itself or through other functions of its file."""
    others = [each for each in definitions_in(named.file, "new") if each.sort == named.sort]
    reached = {named.definition.name}
    for _ in range(_DEEPEST_CALL if named.sort == "function" else 1):
        sources = [each.source for each in others if each.definition.name in reached]
        reached.update(IDENTIFIER.findall("\n".join(sources)))
    return reached
