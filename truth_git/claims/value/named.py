"""Holding what is said of a named setting against the values that the change gives that name."""

from __future__ import annotations

import re

from truth_git.claims.claim import Claim, Proof, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.bindings import Binding, bindings_of, standing_bindings
from truth_git.evidence.files import Line
from truth_git.evidence.literals import switch_in, unquoted
from truth_git.evidence.names import Trace
from truth_git.evidence.paths import is_test
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import fold, parts_of
from truth_git.message.languages import english
from truth_git.message.statement import Clause
from truth_git.message.values import Setting, Value


def _equals(value: Value, binding: Binding) -> bool:
    if value.quantity:
        return len(binding.amounts) == 1 and binding.amounts[0].equals(value.quantity.value, value.quantity.unit)
    said, written = switch_in(value.text), switch_in(binding.value)
    if said is not None and written is not None:
        return said == written
    return binding.text.lower() == unquoted(value.text).lower()


def _may_be(value: Value, binding: Binding) -> bool:
    """Whether any reading makes the two alike, or they cannot be compared."""
    if _equals(value, binding) or not value.is_exact or not binding.is_literal:
        return True
    has_unit = bool(value.quantity and (value.quantity.unit or not value.text.isdigit()))
    if has_unit and not set(english.OTHER_UNITS.split()).isdisjoint(parts_of(binding.name)):
        return True
    if quantity := value.quantity:
        # A small bare number means just itself. Any other may be in another unit.
        scaled = (amount for amount in binding.amounts if quantity.unit or amount.value > 100 or 1 < amount.value < 2)
        return not binding.amounts or any(amount.may_be(quantity.value, quantity.unit) for amount in scaled)
    if switch_in(value.text) is not None:
        return switch_in(binding.value) is None
    said, written = fold(unquoted(value.text)), fold(binding.text)
    return said in written or written in said or (bool(binding.amounts) and not re.search(r"\d", said))


def _is_written(value: Value, lines: list[Line]) -> bool:
    """Whether the value stands in code with the name, or on the line after an unfinished one."""
    text = f"{value.quantity.value:.12g}" if value.quantity else unquoted(value.text)
    for line in lines:
        runs_on = line.code.rstrip().endswith(("(", "=", ":", "[", "{", "\\"))
        code = line.code + (line.file.line("new", line.number + 1).code if runs_on else "")
        if (
            line.side == "new"
            and line.file.is_code
            and re.search(rf"(?<![\w.])(?<!== .){re.escape(text)}(?![\d.])", code, re.I)
        ):
            return True
    return False


def judge_setting(claim: Claim, setting: Setting, trace: Trace) -> Finding | None:
    name, old, new = setting.name, setting.old, setting.new
    after, before = bindings_of(trace, "new"), bindings_of(trace, "old") if old else []
    lines = trace.nearby
    # Tests try out other values than the default.
    if setting.is_a_default:
        after = [binding for binding in after if not is_test(binding.line.file.path)]
        lines = [line for line in lines if not is_test(line.file.path)]
    if reached := next((binding for binding in after if _equals(new, binding)), None):
        reason = f"{name} is {reached.text}"
        if not old or any(_equals(old, binding) for binding in before):
            return claim.supported("value-set", reason, reached.line.cite())
        if not before or any(_may_be(old, binding) for binding in before):
            return claim.at(new.span).supported("value-set", reason, reached.line.cite())
        reason, hint = f"{name} was {before[0].text}", f"write from {before[0].text}"
        return claim.at(old.span).against("witness", "value-was-different", reason, before[0].line.cite(), hint=hint)
    if not after:
        return _unchanged(claim, setting, trace) if setting.is_plain_order else None
    # "Add --mode=fast" offers a choice, and says nothing of the default.
    is_offered = name.startswith("-") and any(each.name == name for each in after[0].line.file.surface("new"))
    is_a_choice = is_offered and setting.clause.op == "add" and "default" not in setting.clause.sentence.text
    if is_a_choice or any(_may_be(new, binding) for binding in after) or _is_written(new, lines):
        return None
    if old and _equals(old, after[0]) and any(_equals(new, binding) for binding in before):
        reason = f"{name} goes from {new.text} to {old.text}, not the other way"
        return claim.against("outright", "value-reversed", reason, after[0].line.cite())
    # An ordinary word is taken for a key only where the change gives that key a new value.
    is_key = not setting.is_plain_word or bool(bindings_of(trace, "old"))
    # "Set X to false to opt out" tells how to use a new setting.
    after_value = [token.low for token in setting.clause.tokens if token.start >= new.span[1]]
    is_switched = setting.clause.lemma == "set" and switch_in(new.text) is not None
    if is_switched and after_value[:1] == ["to"] and not (setting.clause.is_in_subject or bindings_of(trace, "old")):
        return None
    # If neither end fits, the text counts in another way: cores for millicores, releases for API levels.
    is_rescaled = old and before and not any(_may_be(old, binding) for binding in before)
    # "...to 1 after an error", "...to False instead of deleting": a step that the program takes.
    following = setting.clause.following
    is_a_step = setting.clause.has_condition or (following and following.words[0] in ("instead", "rather"))
    proof = proof_if(not is_rescaled and not (is_a_step and not bindings_of(trace, "old")), "outcome")
    return _differs(claim, name, after[0], proof) if setting.is_order and is_key else None


def _differs(claim: Claim, name: str, found: Binding, proof: Proof) -> Finding | None:
    hint = f"write {found.text}, or stage the edit"
    return claim.against(proof, "value-differs", f"{name} is {found.text}", found.line.cite(), hint=hint)


def _unchanged(claim: Claim, setting: Setting, trace: Trace) -> Finding | None:
    """ "Set X to 3" where no line of code with X changes: the one value that X has decides."""
    change, new = trace.change, setting.new
    if change.unreadable or any(line.file.is_code and fold(trace.name) in fold(line.code) for line in trace.nearby):
        return None
    standing = standing_bindings(trace)
    if not standing or any(_may_be(new, binding) for binding in standing):
        return None
    written = change.lines_holding(unquoted(new.text), change.code_files)
    is_set_elsewhere = any(line.side == "new" and new.text in line.code for line in written)
    # A body may tell what a new script or test does to the setting.
    is_a_step = not setting.clause.is_in_subject and all(
        file.status == "added" or is_test(file.path) for file in change.code_files
    )
    is_a_step &= bool(change.code_files)
    is_unstaged = is_a_step and Place(change, standing[0].line.file.path).staging_hint()
    is_proved = len(standing) == 1 and not is_set_elsewhere and (is_unstaged or not is_a_step)
    return _differs(claim, setting.name, standing[0], proof_if(is_proved, "outcome"))


def judge_direction(claim: Claim, clause: Clause, trace: Trace) -> Finding | None:
    """ "Increase MAX_RETRIES", with no number."""
    before, after = bindings_of(trace, "old"), bindings_of(trace, "new")
    if not (len(before) == len(after) == 1 and before[0].is_literal and after[0].is_literal):
        return None
    old, new = before[0].amounts, after[0].amounts
    if not (len(old) == len(new) == 1 and old[0].unit == new[0].unit and 0 < old[0].value != new[0].value > 0):
        return None
    reason, evidence = f"{trace.written} goes from {before[0].text} to {after[0].text}", after[0].line.cite()
    if (new[0].value > old[0].value) == (clause.op == "raise"):
        return claim.supported("value-set", reason, evidence)
    # A priority or a level may rise as its number falls.
    is_scale = re.search(r"(?i)prior|level|nice|rank|order", trace.name)
    return None if is_scale else claim.against("witness", "value-reversed", reason, evidence)
