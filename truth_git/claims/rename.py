"""Claims that one name or wording became another: renamed, replaced, "A → B", "B instead of A"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.claims.moves import judge_moved_file, judge_moved_name
from truth_git.claims.verdicts import Proof, Span, against, span_over, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.names import Trace, split_qualified
from truth_git.evidence.namesakes import is_shorthand, misspelt_from, namesake_of
from truth_git.evidence.swaps import Flow, swap_in_place, swaps_between
from truth_git.message.identifiers import looks_like_code
from truth_git.message.reader import Message
from truth_git.message.shifts import key_token
from truth_git.message.statement import Shift
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import noun_of


class Reading(NamedTuple):
    """One guess at how the two ends of a shift are written in the diff."""

    old: Flow
    new: Flow
    span: Span
    #: Whether both ends are names, paths or quotations, and not words picked from a phrase.
    is_exact: bool


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        for shift in clause.shifts:
            if shift.old:
                yield _judge_shift(message, shift, facts.change)
        if clause.op == "move":
            yield judge_moved_name(message, clause, facts.change)
            targets = [mention.token for mention in clause.having("to") if mention.token.kind == "path"]
            for mention in clause.having("object") if len(targets) == 1 else ():
                if mention.token.kind == "path" and mention.head:
                    yield judge_moved_file(message, clause, mention.token, targets[0], facts.change)


def _judge_shift(message: Message, shift: Shift, change: Change) -> Finding | None:
    old, new = key_token(shift.old, nearest=-1), key_token(shift.new, nearest=0)
    kinds = {token.kind if token else None for token in (old, new)}
    if old and new and kinds == {"path"} and (found := judge_moved_file(message, shift.clause, old, new, change)):
        return found
    # Numbers are the concern of the kinds that know units, unless the verb leaves no doubt.
    if kinds <= {"number", "version"} and shift.clause.op != "replace":
        return None
    readings = list(_readings(message, shift, old, new, change))
    for reading in readings:
        if swap := swaps_between(reading.old, reading.new)[0]:
            if not reading.is_exact and not (len(shift.old) + len(shift.new) <= 4 and swap_in_place(*reading[:2])):
                return None
            reason = f"{reading.old.text} gives way to {reading.new.text}"
            return supported(reading.span, "renamed", reason, swap.removed.cite(), swap.added.cite())
    found = next(filter(None, (_reversed(message, shift, reading) for reading in readings)), None)
    if not found and new and new.kind in ("name", "flag") and shift.clause.firm:
        found = _new_name_absent(message, shift, old, new, change)
    return found or (_old_name_stays(message, shift, old, new, change) if old and new else None)


def _readings(
    message: Message, shift: Shift, old: Token | None, new: Token | None, change: Change
) -> Iterator[Reading]:
    """From the most exact to the loosest."""
    guesses: dict[tuple[str, str], tuple[Span, bool]] = {}
    if old and new:
        whole = tuple(message.text[token.start : token.end].strip("`\"'") for token in (old, new))
        is_exact = (old.kind in MENTIONS and new.kind in MENTIONS) or shift.clause.op == "rename"
        # Without "rename", `a()` → `b()` is about calls, and not about variables of those names.
        mark = "(" if old.called and new.called and shift.clause.op != "rename" else ""
        for before, after in (whole, (_bare(old) + mark, _bare(new) + mark), (_core(old) + mark, _core(new) + mark)):
            guesses.setdefault((before, after), (span_over(old, new), is_exact))
    ends = [[_bare(token) for token in end if not noun_of(token.low)] for end in (shift.old, shift.new)]
    for before in (word for word in ends[0] if word not in ends[1]):
        for after in (word for word in ends[1] if word not in ends[0]):
            guesses.setdefault((before, after), (span_over(*shift.old, *shift.new), False))
    for (before, after), (span, is_exact) in guesses.items():
        if before and after and before != after:
            yield Reading(Flow(change, before, after), Flow(change, after, before), span, is_exact)


def _bare(token: Token) -> str:
    return token.text.removeprefix("~/").strip("/") if token.kind == "path" else token.text


def _core(token: Token) -> str:
    if token.kind == "assignment":
        return token.text.rpartition("=")[2].strip(" \"'")
    return split_qualified(token.text)[-1] if token.kind == "name" else token.text.lstrip("-@")


def _reversed(message: Message, shift: Shift, reading: Reading) -> Finding | None:
    """Arrows and "from ... to" mostly tell how data flows, so it takes a line that is rewritten just the other way."""
    clause, (old, new, span, is_exact) = shift.clause, reading
    if old.text.lower() == new.text.lower() or {old.text.lower(), new.text.lower()} & {"true", "false"}:
        return None
    is_strict = not old.on("old") or not new.on("new")
    is_direct = clause.op in ("rename", "replace") and not any(
        token.grammar == "preposition" and token.low != "from" for token in shift.topic
    )
    # Values are converted and migrated at run time too.
    is_direct &= clause.verb is not None and (
        clause.verb.lemma not in ("convert", "migrate")
        or (clause.tokens[0].start == clause.sentence.start and bool(swap_in_place(new, old)))
    )
    if (shift.is_contrast and not is_exact) or clause.words.count("→") > len(clause.shifts):
        return None
    is_changed = clause.verb is not None and clause.verb.lemma in ("change", "update", "correct")
    is_order = is_direct or is_changed or clause.op in ("set", "raise", "lower") or shift.is_contrast
    swap = swap_in_place(new, old)
    if is_exact and is_direct and not old.on("old") and not new.on("new"):
        swap = swap or swaps_between(old, new)[1]
    if not swap or not swaps_between(old, new)[1] or not (is_order or (is_strict and is_exact and clause.firm)):
        return None
    before = clause.words[: clause.tokens.index(shift.new[0])]
    proof: Proof = "outright" if is_exact and (is_strict or clause.op == "rename") else "witness"
    if before.count("(") > before.count(")") and not clause.op:
        proof = "doubt"
    elif before.count("(") > before.count(")") and not is_order:
        return None
    reason = f"{new.text} gives way to {old.text}, not the other way"
    return against(message, clause, proof, span, "rename-reversed", reason, swap.removed.cite(), swap.added.cite())


def _old_name_stays(message: Message, shift: Shift, old: Token, new: Token, change: Change) -> Finding | None:
    """What is renamed or replaced is on no changed line."""
    clause, trace = shift.clause, Trace(change, old.text)
    is_named = old.kind == "word" and any(noun_of(token.low) in ("function", "type") for token in shift.old)
    is_code = (old.kind in ("name", "flag") and looks_like_code(old)) or (is_named and clause.op == "rename")
    is_direct = clause.op in ("rename", "replace") and all(token.grammar != "preposition" for token in shift.topic)
    if not (is_code and is_direct and trace.is_on_no_changed_line):
        return None
    if trace.is_absent:
        twin = namesake_of(change, trace.name, message.text, removed=True)
        is_proved = twin and Flow(change, _core(new)).on("new") and not is_shorthand(trace.name, twin.name)
        reason = f"{trace.written} is in neither tree"
        return against(
            message,
            clause,
            "witness" if is_proved else "doubt",
            span_over(old),
            "rename-absent",
            reason,
            trace.cite_absence(),
        )
    found = trace.untouched_definition or next(iter(trace.uses_in_tree or ()), None)
    if found is None or (trace.edit_inside and clause.op == "replace"):
        return None
    reason = f"{trace.written} is on no changed line"
    return against(
        message,
        clause,
        "witness" if clause.op == "rename" else "doubt",
        span_over(old),
        "symbol-remains",
        reason,
        found.cite(),
    )


def _new_name_absent(message: Message, shift: Shift, old: Token | None, new: Token, change: Change) -> Finding | None:
    clause, trace = shift.clause, Trace(change, new.text)
    is_order = clause.op in ("rename", "replace", "edit", "fix") or shift.is_contrast
    old_went = bool(old and Flow(change, _core(old)).on("old"))
    if not (is_order or old_went) or not looks_like_code(new, "function" if old_went else None) or not trace.is_absent:
        return None
    twin = namesake_of(change, trace.name, message.text)
    if (twin and is_shorthand(trace.name, twin.name)) or not (is_order or twin):
        return None
    is_proved = (
        clause.op == "rename"
        or (old_went and not misspelt_from(change, trace.name))
        or (clause.op == "replace" and bool(twin))
    )
    reason, hint = f"{trace.written} is in neither tree", f"did you mean {twin.name}?" if twin else None
    proof: Proof = "outcome" if is_proved else "doubt"
    return against(message, clause, proof, span_over(new), "rename-absent", reason, trace.cite_absence(), hint=hint)
