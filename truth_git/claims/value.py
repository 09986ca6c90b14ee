"""Claims that a named setting has a value: "set MAX_RETRIES to 3", "`debug=false`", "port from 80 to 8080"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.literals import (
    Binding,
    amounts_in,
    bindings_of,
    is_literal,
    standing_bindings,
    switch_in,
    unquoted,
)
from truth_git.evidence.names import Trace
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.values import Setting, Value, settings_in


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        for setting in settings_in(clause):
            yield _judge_setting(message, setting, facts.change)


def _equals(value: Value, binding: Binding, name: str) -> bool:
    if value.quantity:
        amounts = amounts_in(binding.value, name)
        return len(amounts) == 1 and amounts[0].equals(value.quantity.value, value.quantity.unit)
    said, written = switch_in(value.text), switch_in(binding.value)
    if said is not None and written is not None:
        return said == written
    return unquoted(binding.value).lower() == unquoted(value.text).lower()


def _may_be(value: Value, binding: Binding, name: str) -> bool:
    if _equals(value, binding, name):
        return True
    if quantity := value.quantity:
        amounts = amounts_in(binding.value, name)
        exact = [
            amount.may_be(quantity.value, quantity.unit) for amount in amounts if quantity.unit or amount.value > 100
        ]
        return not amounts or not is_literal(binding.value) or quantity.rough or any(exact)
    if switch_in(value.text) is not None:
        return switch_in(binding.value) is None
    is_bare_word = binding.line.file.suffix in ("yml", "yaml", "toml", "ini", "cfg", "env") and "$" not in binding.value
    overlaps = fold(unquoted(value.text)) in fold(binding.value) or fold(unquoted(binding.value)) in fold(value.text)
    return overlaps or not value.is_exact or not (is_literal(binding.value) or is_bare_word)


def _is_written(value: Value, trace: Trace) -> bool:
    """Whether the value stands in code with the name, or on the line after an unfinished one."""
    text = f"{value.quantity.value:.12g}" if value.quantity else unquoted(value.text)
    pattern = re.compile(rf"(?<![\w.]){re.escape(text)}(?![\d.])", re.I)
    for line in trace.nearby:
        runs_on = line.code.rstrip().endswith(("(", "=", ":", "[", "{", "\\"))
        code = line.code + (line.file.line("new", line.number + 1).code if runs_on else "")
        if line.side == "new" and line.file.is_code and pattern.search(code):
            return True
    return False


def _judge_setting(message: Message, setting: Setting, change: Change) -> Finding | None:
    clause, name, old, new, span = setting
    trace = Trace(change, name)
    after = bindings_of(trace, "new")
    before = bindings_of(trace, "old") if old else []
    reached = [binding for binding in after if _equals(new, binding, trace.name)]
    if reached and (not old or any(_equals(old, binding, trace.name) for binding in before)):
        return supported(span, "value-set", f"{name} is {unquoted(reached[0].value)}", reached[0].line.cite())
    if reached and old:
        if before and not any(_may_be(old, binding, trace.name) for binding in before):
            reason, hint = f"{name} was {unquoted(before[0].value)}", f"write from {unquoted(before[0].value)}"
            evidence = before[0].line.cite()
            return against(message, clause, "witness", old.span, "value-was-different", reason, evidence, hint=hint)
        return supported(new.span, "value-set", f"{name} is {unquoted(reached[0].value)}", reached[0].line.cite())
    if not after:
        return _unchanged(message, setting, trace) if setting.is_plain_order else None
    if any(_may_be(new, binding, trace.name) for binding in after) or _is_written(new, trace):
        return None
    found = after[0]
    if old and _equals(old, found, trace.name) and any(_equals(new, binding, trace.name) for binding in before):
        reason = f"{name} goes from {new.text} to {old.text}, not the other way"
        return against(message, clause, "outright", span, "value-reversed", reason, found.line.cite())
    return _differs(message, setting, found, "outcome") if setting.is_order else None


def _differs(message: Message, setting: Setting, found: Binding, proof: Proof) -> Finding | None:
    actual = unquoted(found.value)
    hint = f"write {actual}, or stage the edit"
    reason = f"{setting.name} is {actual}"
    return against(message, setting.clause, proof, setting.span, "value-differs", reason, found.line.cite(), hint=hint)


def _unchanged(message: Message, setting: Setting, trace: Trace) -> Finding | None:
    """ "Set X to 3" where no line with X changes: the one value that X has decides."""
    if trace.change.unreadable or any(
        line.file.is_code and fold(trace.name) in fold(line.code) for line in trace.nearby
    ):
        return None
    standing = standing_bindings(trace.change, trace)
    if not standing:
        return None
    if any(_may_be(setting.new, binding, trace.name) for binding in standing):
        return None
    written = trace.change.lines_holding(unquoted(setting.new.text), trace.change.code_files)
    is_sole = len(standing) == 1 and not any(line.side == "new" and setting.new.text in line.code for line in written)
    return _differs(message, setting, standing[0], "outcome" if is_sole else "doubt")
