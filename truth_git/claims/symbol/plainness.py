"""How plainly a sentence says that a name is part of this change."""

from __future__ import annotations

import re
from enum import IntEnum

from truth_git.claims.symbol.claim import NameClaim
from truth_git.evidence.files import SIDES
from truth_git.evidence.names import Trace
from truth_git.evidence.spelling import parts_of
from truth_git.message.languages import english
from truth_git.message.statement import PLACES

_NEEDS_ITS_OBJECT = frozenset(english.NEEDS_ITS_OBJECT.split())
_FROM_ELSEWHERE = frozenset(english.FROM_ELSEWHERE.split())
_TAKES_AWAY = ("remove", "shed", "revert")


class Plainness(IntEnum):
    #: Another project's, an example, a pattern, or what the change does not do.
    FOREIGN = 0
    #: In a reason, a bracket or a remark.
    CITED = 1
    #: In words that report the change, but deep in their sentence.
    TOLD = 2
    #: In words that open a sentence and report the change.
    REPORTED = 3
    #: The words cannot be true unless the code holds the name.
    WRITTEN = 4


def plainness_of(claim: NameClaim) -> Plainness:
    if _is_foreign(claim):
        return Plainness.FOREIGN
    if claim.looks_like_code and _must_be_written(claim):
        return Plainness.WRITTEN if claim.leads else Plainness.TOLD
    if _is_reported(claim):
        return Plainness.REPORTED if claim.leads else Plainness.TOLD
    return Plainness.TOLD if _is_introduced(claim) or _is_in_new_company(claim) else Plainness.CITED


def _is_introduced(claim: NameClaim) -> bool:
    """ "...into a `Signal` enum", "the new `depth` parameter"."""
    mention, clause = claim.mention, claim.clause
    before = clause.words[max(0, mention.index - 3) : mention.index]
    is_new = "new" in before or (before[-1:] in (["a"], ["an"]) and mention.role in ("to", "with"))
    return is_new and mention.head and mention.noun in ("function", "type", "member", "flag") and not clause.is_negated


def _is_in_new_company(claim: NameClaim) -> bool:
    """Whether the names that it is listed with all come, or all go, in the change."""
    mention, clause = claim.mention, claim.clause
    if clause.siblings and mention is clause.mentions[0] and mention.index == 0:
        listed = [each.mentions[0] for each in clause.siblings if each.mentions and each.mentions[0].index == 0]
    else:
        listed = [each for each in clause.having(mention.role) if clause.is_enumeration(each.index, mention.index)]
    others = [Trace(claim.change, each.text) for each in listed[:9] if each is not mention]
    is_alike = all(each.token.kind == mention.token.kind for each in listed) and len(others) > 1
    return is_alike and any(all(each.growth(side) for each in others) for side in SIDES)


def _is_foreign(claim: NameClaim) -> bool:
    """ "upstream's Store", "e.g. `my_key`", "as `old_name`", "`handle_*`", "`clippy::too_many_lines`"."""
    mention, clause, owners = claim.mention, claim.clause, claim.trace.owners
    before = clause.words[max(0, mention.index - 2) : mention.index]
    is_a_flags_value = mention.index > 0 and clause.tokens[mention.index - 1].kind == "flag"
    is_pattern = is_a_flags_value or mention.word_after == "*" or claim.message.text[: claim.span[1]].endswith("[]")
    # A database names its own indexes and constraints, an endpoint goes by what it does, and a package has nicknames.
    is_coined = mention.noun in ("route", "dependency") or re.search(
        r"^(?:index|idx|ix|fk)_|_(?:[pf]key|idx)$", claim.name
    )
    is_symptom = (clause.op == "fix" or not mention.head) and claim.name.endswith(("Error", "Warning", "Exception"))
    around = [token.text for token in clause.tokens[: mention.index + 4] if not token.text.isupper()]
    is_anothers = "'s" in before or before[-1:] == ["as"] or _FROM_ELSEWHERE & {*map(str.lower, around), *owners}
    if is_pattern or is_coined or is_symptom or is_anothers or clause.words[0] in ("not", "instead", "rather"):
        return True
    if _is_asked_of_the_reader(claim):
        return True
    return bool(owners) and owners[0].islower() and Trace(claim.change, owners[0]).is_outside_change


def _is_asked_of_the_reader(claim: NameClaim) -> bool:
    """What to use in place of a thing that goes, or a secret to keep outside the repository."""
    clause = claim.clause
    is_a_successor = clause.lemma == "use" and not clause.is_in_subject and "deprecat" in claim.message.subject.lower()
    is_supplied = clause.lemma == "require" or any(word.startswith("secret") for word in clause.words)
    is_a_secret = is_supplied and claim.name.endswith(("TOKEN", "KEY", "SECRET", "PASSWORD"))
    return (clause.is_advice and clause.lemma in ("use", "set", "pass")) or is_a_successor or is_a_secret


def _must_be_written(claim: NameClaim) -> bool:
    mention, clause, role = claim.mention, claim.clause, claim.mention.role
    # What is fixed is often a symptom.
    if not (mention.head and clause.firm and clause.verb) or clause.op == "fix" or mention.aside or _is_markup(claim):
        return False
    if role == "object":
        # One plain word may be another's name for a thing, and "via a macro" says why a name is not written.
        is_added = clause.op == "add" and (
            claim.is_function or len(parts_of(claim.name)) > 1 or not claim.name.isalpha() or mention.noun == "type"
        )
        # An argument is passed without the name of its parameter.
        is_added &= not ("missing" in clause.words and any(word.startswith(("param", "arg")) for word in clause.words))
        return (is_added and not clause.names_a_means) or bool(clause.op == "move" and mention.noun) or _is_used(claim)
    if role == "to" and clause.op == "rename":
        return mention.token.marked and not mention.detached
    if role in PLACES and clause.op in ("add", "remove", "edit", "move") and mention.token.kind == "name":
        is_function = claim.is_function or not (mention.token.marked or re.search("[A-Z]{3}", claim.name))
        return (
            is_function
            and not mention.detached
            and not (claim.change.files and claim.change.manifests == claim.change.files)
        )
    return role in ("with", "to") and mention.noun in ("function", "flag", "member") and clause.op not in _TAKES_AWAY


def _is_markup(claim: NameClaim) -> bool:
    """Attributes and styles are written through helpers: `rel="canonical"`, `text-overflow: ellipsis`."""
    return claim.mention.token.kind == "assignment" and claim.name.islower() and "_" not in claim.name


def _is_used(claim: NameClaim) -> bool:
    """Whether the verb means that the name is written in the code."""
    name, clause = claim.name, claim.clause
    if clause.lemma not in _NEEDS_ITS_OBJECT or not clause.word:
        return False
    if name.isupper():
        return claim.has_own_prefix
    # A type can be used, and an argument set, without being written. `let-else` is no identifier.
    return claim.mention.token.called or not (re.fullmatch(r"[A-Z]\w*|\w+(?:-|::).*", name) or clause.lemma == "set")


def _is_reported(claim: NameClaim) -> bool:
    """A means reports the change, but a reason or a condition does not."""
    mention, clause, previous = claim.mention, claim.clause, claim.clause.previous
    is_exact = claim.is_exact or not claim.name[0].isupper() or len(parts_of(claim.name)) > 2
    if mention.aside or clause.op == "revert" or "longer" in clause.words[: mention.index + 3] or clause.is_negated:
        return False
    if (mention.detached and not claim.is_exact) or not (is_exact or mention.role == "object" or mention.noun):
        return False
    # What is fixed or handled is often another's: a deprecated call, a status of a protocol.
    if clause.op == "fix" or clause.lemma == "handle" or _is_markup(claim):
        return False
    if clause.firm:
        is_entry = bool(clause.siblings) and (mention.index == 0 or bool(mention.noun))
        return bool(clause.op) or is_entry or mention.noun == "function"
    if not (clause.opens_with_verb and previous and previous.firm and previous.op):
        return False
    return claim.is_function or claim.name.lower().startswith("test") or previous.words[-1] == "by"
