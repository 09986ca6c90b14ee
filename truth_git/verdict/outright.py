"""Words so plain that a fixed rule settles them. History has too few such lies for a table to learn."""

from __future__ import annotations

from truth_git.message.reader import Message
from truth_git.message.statement import Mention
from truth_git.message.vocabulary import noun_of
from truth_git.text.languages import english
from truth_git.verdict.comparing import PLAIN, Compared
from truth_git.verdict.signs import AGAINST_A_FAULT, CIRCUMSTANCES

#: The kinds whose claims are one name or path.
NAMING = ("symbol", "file", "route")
#: For the kinds that can be said outright and are not one name, the sign that leaves no doubt of the mismatch.
_SURE_SIGN = dict.fromkeys(("value", "version", "dependency", "rename", "scope"), "exact") | {"tests": "over"}
_SORTS_OF_FILE = frozenset(("file", "folder", "module", "test"))
#: Of the names that are nowhere under words that hold this often, about half are errors or slips.
_RELIABLE = 0.85
_GRAMMAR = ("determiner", "filler", "and")
_BARE = frozenset(english.BARE.split())


def is_bare(compared: Compared, mention: Mention | None, message: Message) -> bool:
    """Whether the sentence is only a verb, the things that it names, and words such as "the unused helper"."""
    clause = compared.claim.clause
    own, start = {*compared.claim.tokens, clause.word}, clause.tokens[0].start if clause.line == "subject" else 0
    rest = [each for each in clause.passage if each.kind in ("word", "quote", "number") and each.start >= start]
    rest = [each for each in rest if not (each in own or each.grammar in _GRAMMAR or each.low in _BARE)]
    if not mention or compared.kind not in NAMING:
        return all(noun_of(each.low) for each in rest)
    if len(clause.passage) == 1:
        return compared.kind == "file"
    # "Drops `token`" may tell what code does, and what "replace" names is often another system's.
    if mention.role not in ("object", "old", "new", "subject") or clause.form == "s" or clause.op == "replace":
        return False
    # A function changes through what it calls, and "- update a.py" is often a step of what new code does.
    if clause.op == "edit":
        return compared.kind == "file" and not rest and (clause.line == "subject" or message.genre == "reply")
    nouns = {noun_of(each.low) for each in rest}
    return nouns <= _SORTS_OF_FILE if compared.kind == "file" else None not in nouns


def is_unexcused(signs: frozenset[str]) -> bool:
    return "report" in signs and signs.intersection(AGAINST_A_FAULT) <= CIRCUMSTANCES


def _names_the_wrong_one(compared: Compared) -> bool:
    """Whether the change does the same to a like thing. That explains why the words of the claim are in it."""
    signs, outcome = compared.found.signs, compared.found.outcome
    if compared.kind == "version":
        return {"exact", "same_size"} <= signs and is_unexcused(signs - {"told", "in_range"})
    # "Add cart.py to the ignore list" adds no file.
    explained = {"its_words", "library", "placed"} if compared.kind == "symbol" else {"its_words"}
    is_misnamed = outcome == "absent" and "twin_declared" in signs
    is_passed_over = outcome == "untouched" and "defined" in signs and compared.claim.form in ("add", "remove")
    has_another = compared.kind in NAMING and "stand_in" in signs and "far" not in signs
    return has_another and (is_misnamed or is_passed_over) and is_unexcused(signs - explained)


def is_outright(compared: Compared) -> bool:
    """Whether the words name a thing and leave no other reading."""
    signs, outcome = compared.found.signs, compared.found.outcome
    if "plain" in signs and _names_the_wrong_one(compared):
        return True
    if not is_unexcused(signs):
        return False
    if compared.found.rule == "tests-untouched":
        return {"plain", "terse"} <= signs
    if compared.kind not in NAMING:
        return _SURE_SIGN.get(compared.kind) in signs and not signs.isdisjoint(("bare", "in_place"))
    is_sure = not signs.isdisjoint(("defined", "exact"))
    is_the_object = bool(compared.claim.form) or compared.kind == "file"
    if "bare" in signs:
        return "plain" in signs and (is_sure or outcome == "absent" or (outcome == "untouched" and is_the_object))
    is_a_sure_file = compared.kind == "file" and compared.wording.reliability >= _RELIABLE
    is_due = is_a_sure_file or (is_sure and compared.claim.form == "add")
    return "plain" in signs and is_due and outcome == "absent" and "far" not in signs


def is_suspect(compared: Compared) -> bool:
    """Whether it is worth a doubt at any score: a name that does not come or go, or a few lines that go one way."""
    signs = compared.found.signs
    if compared.kind == "work":
        return {"one_way", "few_lines"} <= signs
    is_told = "report" in signs or compared.found.rule == "symbol-misnamed"
    is_nowhere = compared.found.outcome == "absent" and signs.isdisjoint(
        ("step", "unmarked", "far", "written", "folder")
    )
    if compared.kind in NAMING and is_told and is_nowhere and compared.wording.reliability >= _RELIABLE:
        return True
    is_pointed = compared.claim.form or (
        "plain" in signs and (compared.kind == "file" or {"subject", "defined"} <= signs)
    )
    return compared.kind in NAMING and bool(is_pointed) and is_unexcused(signs)


def may_be_unstaged(compared: Compared) -> bool:
    """Whether the words are a plain enough report for an unstaged edit to settle it."""
    is_a_report = compared.found.signs.isdisjoint(("not_a_report", "aside", "series", "cited", "negated"))
    return is_a_report and (compared.wording.reliability >= PLAIN or "plain" in compared.found.signs)
