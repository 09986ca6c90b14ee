"""One quantity among plain words: "a 50 ms delay", "a queue of 256 batches".

Most numbers in a message are measurements, which no code holds. So one is held only against a setting that the change
writes, that is named in the same words, and whose value the sentence does not mention.
"""

from __future__ import annotations

import re

from truth_git.claims.amount.matching import (
    HINT,
    KNOBS,
    SETTERS,
    is_in_another_unit,
    is_written_as,
    may_be_on,
    topics_in,
    topics_of,
)
from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.names import split_qualified
from truth_git.evidence.numbers import Numbers, Written
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import stem, stems_of
from truth_git.message.languages import english
from truth_git.message.quantities import Quantity, is_only_a_part, quantity_at
from truth_git.message.statement import Clause

_MEASURED = frozenset(english.MEASURED.split())
_MOST_RIVALS = 20
#: How many signs it takes that a number in the code is the one meant: to doubt, and to block.
_LIKELY, _SURE = 2, 3
_NAMED = 5


def judge_lone(claim: Claim, clause: Clause, quantity: Quantity, numbers: Numbers) -> Finding | None:
    at = next(index for index, token in enumerate(clause.tokens) if token.start == quantity.start)
    # In "(default 20, was 5)", which of the two is written tells nothing by itself.
    if clause.words[at - 1] == "was":
        return None
    topics = topics_in(clause.tokens[max(0, at - 8) : at + 4], clause)
    if _is_a_default(clause, at) and clause.previous and not clause.word:
        topics |= topics_in(clause.previous.tokens[:3], clause)
    if not topics or not _MEASURED.isdisjoint((*clause.words, *re.findall(r"\w+", clause.sentence.heading))):
        return None
    related = [
        each for each in numbers.in_new_code if _fits(each, quantity) and topics & topics_of(each.stems | each.remark)
    ]
    related.sort(key=lambda each: is_test(each.line.file.path))
    key = _key_of(clause, at)
    related = [each for each in related if key and _is_given_to(key, each)] or related
    for each in related[: 5 * _MOST_RIVALS]:
        is_near = quantity.rough and quantity.unit and each.amount.may_be(quantity.value, quantity.unit)
        is_meant = is_written_as(each, quantity) or is_near
        if is_meant and (_share_a_knob(each, topics) or _signs(each, quantity, topics, numbers) >= _LIKELY):
            return claim.supported("value-set", f"the change writes {each.amount}", each.line.cite())
    if not _is_a_setting(clause, at, quantity):
        return None
    rivals = {
        each: _NAMED if key and _is_given_to(key, each) else _signs(each, quantity, topics, numbers)
        for each in _rivals(claim, related, numbers)
    }
    best = max(rivals.values(), default=0)
    if best < _LIKELY or _may_be_standing(quantity, topics, numbers, list(rivals)):
        return None
    found, *others = (each for each, signs in rivals.items() if signs == best)
    if may_be_on("new", numbers, quantity, topics, found) and best < _NAMED:
        return None
    is_sole = all(each.amount.value == found.amount.value for each in others) or (best >= _SURE and quantity.unit)
    reason = f"the change writes {found.amount}, and this value nowhere"
    is_order = clause.op in (*SETTERS, "add") and clause.leads and bool(quantity.unit)
    # A default may come from a constant that was there before.
    is_sole = is_sole and (best == _NAMED or not _is_a_default(clause, at))
    # A bare number may be a count, an index or a serial number.
    before = clause.tokens[at - 1]
    is_a_quantity = (
        bool(quantity.unit or quantity.noun or before.grammar or stem(before.low) in KNOBS) or best == _NAMED
    )
    proof = proof_if(is_sole and is_a_quantity and best >= (_LIKELY if is_order else _SURE), "outcome")
    # An item of a list needs no verb.
    claim = claim.in_any_clause() if clause.firm and (clause.siblings or best == _NAMED) else claim
    return claim.against(proof, "value-differs", reason, found.line.cite(), hint=HINT)


def _is_a_default(clause: Clause, at: int) -> bool:
    return not {"default", "defaults"}.isdisjoint(clause.words[max(0, at - 2) : at])


def _key_of(clause: Clause, at: int) -> str | None:
    """The name in "`MAX_SIZE` (10 MB)" and in "`MAX_SIZE`: the largest upload (default 10 MB)"."""
    if at > 1 and clause.words[at - 1] == "(" and clause.tokens[at - 2].kind == "name":
        return split_qualified(clause.tokens[at - 2].text)[-1]
    mentions = (*clause.mentions, *(clause.previous or clause).mentions)
    keys = {each.text for each in mentions if each.token.kind == "name"}
    return keys.pop() if len(keys) == 1 and _is_a_default(clause, at) else None


def _is_given_to(key: str, written: Written) -> bool:
    is_looked_up = re.search(rf"""["']{re.escape(key)}["'], ?["']?\d""", written.line.code)
    return written.setting == key or bool(is_looked_up)


def _fits(written: Written, quantity: Quantity) -> bool:
    unit = written.amount.unit
    return not is_in_another_unit(quantity, written) and (not unit or unit.dimension == quantity.dimension)


def _share_a_knob(written: Written, topics: set[str]) -> bool:
    return not (topics & topics_of(written.stems)).isdisjoint(KNOBS.values())


def _is_a_setting(clause: Clause, at: int, quantity: Quantity) -> bool:
    """As opposed to an estimate, a share, a count of things that the change does, or the value as it was."""
    token, before = clause.tokens[at], clause.words[at - 1] if at else ""
    is_estimate = quantity.step >= 1000 or token.text[0] in "~≈" or before in ("about", "around", "roughly")
    is_count = not quantity.unit and (before in ("", "all", ",", "and") or clause.tokens[at - 1] is clause.word)
    is_split = any(
        each.kind == "number" for each in (*clause.tokens[max(0, at - 1) : at], *clause.tokens[at + 1 :][:1])
    )
    # "(fixes the 400 from the store)", "(SDK 5)".
    is_in_brackets = clause.words[:at].count("(") > clause.words[:at].count(")")
    is_remark = is_in_brackets and not (quantity.unit or before in ("(", ":", "default") or stem(before) in KNOBS)
    if is_estimate or is_count or is_remark or is_split or is_only_a_part(token, clause.tokens):
        return False
    if quantity.dimension == "percent" or before in ("from", "vs") or clause.op in ("remove", "keep"):
        return False
    # Examples, and the terms of a series, are not written down.
    is_one_of_many = "e.g." in clause.words or sum(each.kind == "number" for each in clause.tokens) > 2
    if (
        not quantity.value
        or is_one_of_many
        or (before == "(" and (clause.op == "now" or clause.tokens[at - 2].kind == "number"))
    ):
        return False
    # In "lower the 9 s timeouts to 2 s", it is the old value.
    if any(shift.new[0].start > token.start for shift in clause.shifts):
        return False
    is_far = clause.word is not None and at - clause.tokens.index(clause.word) > 9 and before not in ("a", "an", "(")
    is_report = clause.op in (*SETTERS, "add", "now") or (clause.form != "ing" and clause.opens_with_verb)
    # "...with a 50 ms debounce".
    is_a_knob = (
        quantity.unit and any(stem(word) in KNOBS for word in clause.words[at + 1 : at + 3]) and "with" in clause.words
    )
    return bool(is_a_knob) or ((is_report or bool(clause.siblings) or _is_a_default(clause, at)) and not is_far)


def _rivals(claim: Claim, related: list[Written], numbers: Numbers) -> list[Written]:
    """Tests use all sorts of numbers, and 0 and 1 are seldom a setting."""
    is_test_only = all(is_test(file.path) for file in numbers.files)
    tokens = next(tokens for sentence, tokens in claim.message.passages if sentence.start == claim.sentence.start)
    said = [found for at in range(len(tokens)) if (found := quantity_at(tokens, at))]
    rivals = [
        each
        for each in related
        if (each.amount.value not in (0, 1) or (each.amount.value and each.amount.unit))
        and (is_test_only or not is_test(each.line.file.path))
        and not any(is_written_as(each, quantity) for quantity in said)
    ]
    return [each for each in rivals[:_MOST_RIVALS] if not each.line.file.in_comment(each.line, each.line.indent)]


def _signs(written: Written, quantity: Quantity, topics: set[str], numbers: Numbers) -> int:
    """Each shared word is one. So are a known sort of setting, a name of its own, and the same unit."""
    name = written.setting
    shared = topics & topics_of(stems_of(name) | written.remark if name else written.stems | written.remark)
    is_knob = not shared.isdisjoint(KNOBS.values())
    is_alike = bool(written.amount.unit and quantity.unit)
    is_echoed = _is_echoed(written, quantity, numbers)
    if not (shared and (name or is_echoed or (is_knob and quantity.unit))):
        return 0
    return min(2, len(shared)) + (is_knob or is_echoed) + bool(name and (is_alike or is_knob or is_echoed))


def _is_echoed(written: Written, quantity: Quantity, numbers: Numbers) -> bool:
    """Whether the change also writes that number in words, before the same unit or noun."""
    for each in numbers.on("new"):
        if each.line.file is written.line.file and each.amount.unit == quantity.unit:
            found = re.search(rf"(?<![\w.]){each.amount.value:g}\+?[ -]?([A-Za-z]+)", each.line.text[:300])
            is_same = found and (quantity.unit or stem(found[1].lower()) == stem(quantity.noun))
            if is_same and written.amount.equals(each.amount.value, each.amount.unit):
                return True
    return False


def _may_be_standing(quantity: Quantity, topics: set[str], numbers: Numbers, rivals: list[Written]) -> bool:
    """The value may be the old one, or one that the change leaves as it is."""
    standing = (each for file in {rival.line.file for rival in rivals} for each in numbers.standing_in(file))
    return any(is_written_as(each, quantity) and topics & topics_of(each.stems) for each in standing)
