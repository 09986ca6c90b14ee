"""A value that is named in plain words: "raise the timeout from 10s to 30s", "a 50 ms delay"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES
from truth_git.evidence.paths import is_test
from truth_git.message.quantities import Quantity, quantity_at, shifted_quantities
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, Clause, claim_over
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, UNRELATED, Candidate, holds, mismatch
from truth_git.text.languages import english
from truth_git.text.spelling import stem, stems_of
from truth_git.text.units import unit_named

if TYPE_CHECKING:
    from truth_git.evidence.numbers import Edit, Written

_SETTINGS = {stem(word): group for group, words in english.SETTINGS.items() for word in words.split()}
_HINT = "write the value that is staged"


class Amounts(NamedTuple):
    old: Quantity | None
    new: Quantity


def claims(message: Message) -> Iterator[Claim[Amounts]]:
    for clause in message.clauses:
        for shift in clause.shifts:
            old, new = shifted_quantities(shift.old, shift.new, clause.tokens)
            if new and shift.new[0].kind == "number":
                span = min(new.start, (old or new).start), max(new.end, (old or new).end)
                yield claim_over(clause, span, "shift" if old else "to", Amounts(old, new))
        for mention in (each for each in clause.mentions if each.token.kind == "number"):
            quantity = None if mention.token in clause.shifted else quantity_at(clause.tokens, mention.index)
            if quantity and not quantity.sign:
                yield claim_over(clause, (quantity.start, quantity.end), "", Amounts(None, quantity))


def compare(claim: Claim[Amounts], message: Message, change: Change) -> Candidate | None:
    (old, new), topics = claim.detail, _topics_near(claim.clause, claim.span)
    if claim.form:
        edits = sorted(change.numbers.edits, key=lambda edit: -len(topics & _topics(edit.came.stems)))
        if found := _by_the_edits(old, new, topics, edits, change):
            reached = next((edit for edit in edits if _is(edit.came, new) and edit.is_in_place), None)
            if reached and not old and claim.clause.op == ("lower" if reached.rises else "raise"):
                return mismatch("opposite", "value-reversed", str(reached), *found.evidence, in_place=True)
            return found
    found = _by_the_new_lines(new, topics, claim.clause, change)
    is_set = claim.form and claim.clause.op in ("set", "raise", "lower") and not topics.isdisjoint(english.SETTINGS)
    if found is UNRELATED and is_set and change.is_small and not change.lines_holding(f"{new.value:g}"):
        reason, searched = "no changed line has that value", Evidence(search=f"{new.value:g} on the changed lines")
        return mismatch("absent", "work-absent", reason, searched, its_words=any(map(change.has_word, topics)))
    return found


def _topics(stems: Iterable[str]) -> set[str]:
    """Words for one sort of setting stand for each other: a message says "cap" where the code says "max"."""
    return {_SETTINGS.get(word, word) for word in stems}


def _topics_near(clause: Clause, span: tuple[int, int]) -> set[str]:
    before = [token for token in clause.passage if token.end <= span[0]][-8:]
    after = [token for token in clause.tokens if token.start >= span[0]][:6]
    said = (each for each in (*before, *after) if not each.grammar and each.kind not in ("mark", "link"))
    stems = (each for token in said if token is not clause.word for each in stems_of(token.low or token.text))
    found = _topics(each for each in stems if len(each) > 2 and not (each.isdigit() or unit_named(each)))
    return found | (_topics([stem(clause.lemma)]) & set(english.SETTINGS))


def _is(written: Written, quantity: Quantity) -> bool:
    return written.amount.equals(quantity.value, quantity.unit)


def _by_the_edits(
    old: Quantity | None, new: Quantity, topics: set[str], edits: list[Edit], change: Change
) -> Candidate | None:
    """Numbers that give way to others on lines that are otherwise alike."""
    for edit in edits:
        if _is(edit.came, new) and (not old or _is(edit.went, old)):
            # One figure alone may be that of another setting.
            is_its_own = old or topics & _topics(edit.came.stems | edit.came.remark)
            return holds("value-set", str(edit), edit.went.line.cite(), edit.came.line.cite()) if is_its_own else FITS
    for edit in edits:
        is_named, is_all = topics & _topics(edit.came.stems), change.numbers.are_all_that_changes
        found = _against_an_edit(old, new, edit) if old or is_named or is_all else None
        if found and (is_named or is_all or (old and (old.unit or old.value >= 20))):
            is_old_end = found.rule == "value-was-different"
            said, others = old if old and is_old_end else new, change.numbers.on("old" if is_old_end else "new")
            return found.with_signs(
                in_place=edit.is_in_place,
                its_topic=is_named,
                sole=is_all,
                in_prose=not edit.came.line.file.is_code,
                written=found.outcome != "opposite" and any(_is(each, said) for each in others),
                rough=new.rough,
            )
    return None


def _against_an_edit(old: Quantity | None, new: Quantity, edit: Edit) -> Candidate | None:
    went, came = edit.went.line.cite(), edit.came.line.cite()
    if old and _is(edit.went, new) and _is(edit.came, old):
        return mismatch("opposite", "value-reversed", f"{edit}, not the other way", went, came)
    if old and _is(edit.came, new):
        return mismatch("differs", "value-was-different", str(edit), went, other_end=True).at((old.start, old.end))
    if (old and not _is(edit.went, old)) or edit.came.amount.may_be(new.value, new.unit):
        return None
    return (
        mismatch("differs", "value-differs", str(edit), came, other_end=old).at((new.start, new.end)).with_hint(_HINT)
    )


def _by_the_new_lines(quantity: Quantity, topics: set[str], clause: Clause, change: Change) -> Candidate:
    """Most numbers in a message are measurements. One is held only against a line that has the same words."""
    cues = topics | {word for word, group in _SETTINGS.items() if group in topics}
    cued = (each for each in change.numbers.new_with_words if not cues.isdisjoint(each[1]))
    shared = {each: topics & _topics(words) for each, words in cued if _is_of_its_dimension(each, quantity)}
    related = sorted((each for each in shared if shared[each]), key=lambda each: (-len(shared[each]), not each.setting))
    if same := [each for each in related if _is(each, quantity)]:
        best = next((each for each in same if each.is_code and (len(shared[each]) > 1 or each.setting)), None)
        is_new = best and not any(_is(each, quantity) and each.stems & best.stems for each in change.numbers.on("old"))
        return holds("value-set", f"the change writes {best.amount}", best.line.cite()) if best and is_new else FITS
    said = [found for at in range(len(clause.passage)) if (found := quantity_at(clause.passage, at))]
    rivals = [
        each for each in related if each.amount.value not in (0, 1) and not any(_is(each, other) for other in said)
    ]
    if not rivals:
        alike = (each for each in change.numbers.on("new") if _is_of_its_dimension(each, quantity))
        return FITS if any(_is(each, quantity) for each in alike) else UNRELATED
    rival = rivals[0]
    ratio = rival.amount.ratio_to(quantity.value, quantity.unit)
    return mismatch(
        "differs",
        "value-differs" if rival.is_code else "value-retold",
        f"the change writes {rival.amount} beside the same words",
        rival.line.cite(),
        its_topic=len(shared[rival]) > 1,
        many_words=len(shared[rival]) > 2,
        exact=rival.setting and shared[rival] & set(english.SETTINGS),
        defined=rival.setting,
        in_place=any(edit.came == rival for edit in change.numbers.edits),
        same_unit=quantity.unit and rival.amount.unit,
        same_noun=quantity.noun and rival.is_before(quantity.noun),
        same_size=ratio <= 5,
        written=any(each.amount.may_be(quantity.value, quantity.unit) for each in related),
        its_words=any(_is(each, quantity) for side in SIDES for each in change.numbers.on(side)),
        several=len({each.amount.value for each in rivals if len(shared[each]) == len(shared[rival])}) > 1,
        in_tests=is_test(rival.line.file.path),
        rough=quantity.rough or quantity.step >= 1000,
        few=quantity.value < 5 and not quantity.unit,
    ).with_hint(_HINT)


def _is_of_its_dimension(written: Written, quantity: Quantity) -> bool:
    unit = written.amount.unit
    return not unit or not quantity.unit or unit.dimension == quantity.dimension
