"""A named setting and its value: "set MAX_RETRIES to 3", "`debug=false`", "port from 80 to 8080", "enable X"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from truth_git.evidence.bindings import Binding, bindings_of, standing_bindings
from truth_git.evidence.change import Change
from truth_git.evidence.literals import switch_in, unquoted
from truth_git.evidence.names import Name
from truth_git.evidence.paths import is_test
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, claim_over
from truth_git.message.values import Setting, Value, settings_in
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch
from truth_git.text.spelling import fold

_WAYS = {"raise": "more", "lower": "less"}


def claims(message: Message) -> Iterator[Claim[Setting]]:
    for clause in message.clauses:
        for setting in settings_in(clause):
            form = "shift" if setting.old else "number" if setting.new.quantity else "word"
            yield claim_over(clause, setting.span, form, setting)


def compare(claim: Claim[Setting], message: Message, change: Change) -> Candidate | None:
    setting = claim.detail
    old, new, name = setting.old, setting.new, Name(change, setting.name)
    after = bindings_of(name, "new")
    # Tests try out other values.
    after = [each for each in after if not is_test(each.line.file.path)] or after
    if not after:
        is_written = any(fold(name.text) in fold(line.code) for line in name.nearby if line.file.is_code)
        return None if is_written or setting.is_plain_word else _unchanged(setting, name)
    before = bindings_of(name, "old")
    if new.text in ("more", "less"):
        return _direction(setting, before, after)
    if reached := next((each for each in after if _equals(new, each)), None):
        found = holds("value-set", f"{setting.name} is {reached.text}", reached.line.cite())
        way = _WAYS.get(claim.clause.op) if not old else None
        moved = way and _direction(setting._replace(new=new._replace(text=way)), before, after)
        if moved and moved.is_mismatch:
            return moved._replace(signs=moved.signs - {"exact"})
        if not old or not before or any(_may_be(old, each) for each in before):
            return found if not old or any(_equals(old, each) for each in before) else found.at(new.span)
        reason, hint = f"{setting.name} was {before[0].text}", f"write from {before[0].text}"
        return mismatch("differs", "value-was-different", reason, before[0].line.cite()).at(old.span).with_hint(hint)
    if old and _equals(old, after[0]) and any(_equals(new, each) for each in before):
        reason = f"{setting.name} goes from {new.text} to {old.text}, not the other way"
        return mismatch("opposite", "value-reversed", reason, after[0].line.cite(), exact=True, in_place=True)
    if any(_may_be(new, each) or each.text == setting.name for each in after):
        return FITS if all(each.is_literal for each in after) else None
    return _differs(setting, name, after[0]).with_signs(
        in_place=before,
        converted=new.quantity and new.quantity.unit and not any(each.unit for each in after[0].amounts),
        other_end=old and any(_equals(old, each) for each in before),
        written=any(line.side == "new" and _holds_value(new, line.text) for line in name.nearby),
        in_tests=is_test(after[0].line.file.path),
        several=len({each.text for each in after}) > 1,
        told=_holds_value(Value(after[0].text, None, True, new.span), message.text) and not old,
    )


def _differs(setting: Setting, name: Name, found: Binding) -> Candidate:
    def unstaged() -> str | None:
        from truth_git.evidence.unstaged import unstaged_word

        return unstaged_word(name.change, name.text)

    reason, hint = f"{setting.name} is {found.text}", f"write {found.text}, or stage the edit"
    differs = mismatch("differs", "value-differs", reason, found.line.cite(), exact=not setting.is_plain_word)
    return differs._replace(hint=hint, unstaged=unstaged)


def _unchanged(setting: Setting, name: Name) -> Candidate:
    """No changed line of code has the name, so the values that it has in the tree decide."""
    found = mismatch("untouched", "value-differs", "", exact=True)
    outcomes = found._replace(rule=""), found.with_signs(written=_is_written(setting, name))
    return found._replace(prove=partial(_standing, setting, name), foresee=lambda: outcomes)


def _is_written(setting: Setting, name: Name) -> bool:
    return any(line.side == "new" and line.code for line in name.change.lines_holding(unquoted(setting.new.text)))


def _standing(setting: Setting, name: Name) -> Candidate | None:
    standing = [each for each in standing_bindings(name) if each.is_literal and not is_test(each.line.file.path)]
    if not standing or setting.new.text in ("more", "less") or any(_may_be(setting.new, each) for each in standing):
        return None
    found = _differs(setting, name, standing[0])._replace(outcome="untouched")
    return found.with_signs(several=len(standing) > 1, written=_is_written(setting, name))


def _direction(setting: Setting, before: list[Binding], after: list[Binding]) -> Candidate | None:
    """ "Increase MAX_RETRIES", with no number."""
    old, new = ([amount for each in side for amount in each.amounts] for side in (before, after))
    if not (len(old) == len(new) == 1 and old[0].unit == new[0].unit and 0 < old[0].value != new[0].value > 0):
        return None
    reason, evidence = f"{setting.name} goes from {before[0].text} to {after[0].text}", after[0].line.cite()
    if (new[0].value > old[0].value) == (setting.new.text == "more"):
        return holds("value-set", reason, evidence)
    return mismatch("opposite", "value-reversed", reason, evidence, in_place=True, exact=not setting.is_plain_word)


def _equals(value: Value, binding: Binding) -> bool:
    if value.quantity:
        return len(binding.amounts) == 1 and binding.amounts[0].equals(value.quantity.value, value.quantity.unit)
    said, written = switch_in(value.text), switch_in(binding.value)
    if said is not None and written is not None:
        return said == written
    return binding.text.lower() == unquoted(value.text).lower()


def _may_be(value: Value, binding: Binding) -> bool:
    """Whether any reading makes the two alike, or they cannot be compared."""
    # In YAML, a value may start on the next line.
    if _equals(value, binding) or not (value.is_exact and binding.is_literal) or binding.text.strip("|>+-") == "":
        return True
    if quantity := value.quantity:
        # A small bare number means just itself. Any other may be in another unit.
        scaled = (amount for amount in binding.amounts if quantity.unit or amount.value > 100 or 1 < amount.value < 2)
        return not binding.amounts or any(amount.may_be(quantity.value, quantity.unit) for amount in scaled)
    if switch_in(value.text) is not None:
        return switch_in(binding.value) is None
    said, written = fold(unquoted(value.text)), fold(binding.text)
    return said in written or written in said or (bool(binding.amounts) and not re.search(r"\d", said))


def _holds_value(value: Value, line: str) -> bool:
    text = f"{value.quantity.value:.12g}" if value.quantity else unquoted(value.text)
    return bool(re.search(rf"(?<![\w.]){re.escape(text)}(?![\d.])", line, re.I))
