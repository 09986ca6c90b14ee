"""Claims that one name or wording became another: renamed, replaced, "A → B", "B instead of A"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.moves import judge_moved_file, judge_moved_name
from truth_git.claims.verdicts import Proof, Span, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.names import Trace, split_qualified
from truth_git.evidence.namesakes import is_shorthand, namesake_of
from truth_git.evidence.swaps import Flow, swaps_between
from truth_git.message.identifiers import looks_like_code
from truth_git.message.reader import Message
from truth_git.message.shifts import key_token
from truth_git.message.statement import Shift
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import noun_of


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        if clause.op == "revert":
            continue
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
    is_move = old and new and old.kind == new.kind == "path"
    if old and new and is_move and (found := judge_moved_file(message, shift.clause, old, new, change)):
        return found
    # A bare number is the concern of the kinds that know units, unless the verb leaves no doubt.
    if old and new and old.kind == new.kind == "number" and shift.clause.op != "replace":
        return None
    for before, after, span in _spellings(message, shift, old, new):
        if found := _reworded(message, shift, span, Flow(change, before, after), Flow(change, after, before)):
            return found
    found = (
        _new_name_absent(message, shift, old, new, change)
        if new and new.kind in ("name", "flag") and shift.clause.firm
        else None
    )
    return found or (_old_name_stays(message, shift, old, new, change) if old and new else None)


def _span(*tokens: Token) -> Span:
    return min(token.start for token in tokens), max(token.end for token in tokens)


def _spellings(message: Message, shift: Shift, old: Token | None, new: Token | None) -> Iterator[tuple[str, str, Span]]:
    """What may stand in the diff for each end, from the most exact to the loosest."""
    pairs: list[tuple[str, str, Span]] = []
    if old and new:
        for spell in (lambda token: message.text[token.start : token.end].strip("`\"'"), _bare, _core):
            pairs.append((spell(old), spell(new), _span(old, new)))
    ends = [[token for token in end if not noun_of(token.low)] for end in (shift.old, shift.new)]
    own = [
        [token for token in end if token.text not in [each.text for each in other]] for end, other in (ends, ends[::-1])
    ]
    pairs += [(_bare(first), _bare(second), _span(*shift.old, *shift.new)) for first in own[0] for second in own[1]]
    yield from (pair for pair in dict.fromkeys(pairs) if pair[0] and pair[1] and pair[0] != pair[1])


def _bare(token: Token) -> str:
    return token.text.removeprefix("~/").strip("/") if token.kind == "path" else token.text


def _core(token: Token) -> str:
    if token.kind == "assignment":
        return token.text.rpartition("=")[2].strip(" \"'")
    return split_qualified(token.text)[-1] if token.kind == "name" else token.text.lstrip("-@").removeprefix("v")


def _reworded(message: Message, shift: Shift, span: Span, old: Flow, new: Flow) -> Finding | None:
    clause = shift.clause
    forward, backward = swaps_between(old, new)
    if forward:
        is_whole = len(shift.old) + len(shift.new) <= 4 or span != _span(*shift.old, *shift.new)
        reason = f"{old.text} gives way to {new.text}"
        return supported(span, "renamed", reason, forward.removed.cite(), forward.added.cite()) if is_whole else None
    if not backward or old.text.lower() == new.text.lower():
        return None
    # Nothing goes the way that the sentence says, on any line.
    is_strict = sum(old.counts[line] for line in old.on("old")) == 0 or not new.on("new")
    is_order = clause.op in ("rename", "replace", "edit", "set", "raise", "lower") or shift.is_contrast
    in_brackets = clause.words[: clause.tokens.index(shift.new[0])].count("(") > clause.words[
        : clause.tokens.index(shift.new[0])
    ].count(")")
    is_named = all(any(token.kind in MENTIONS for token in end) for end in (shift.old, shift.new))
    same_hunk = (backward.removed.file, backward.removed.hunk) == (backward.added.file, backward.added.hunk)
    if not (is_order or (is_strict and same_hunk)) or not (is_named or same_hunk):
        return None
    proof: Proof = (
        "doubt" if in_brackets and not clause.op else "outright" if is_strict or clause.op == "rename" else "witness"
    )
    if proof == "outright" and not (clause.firm or is_order):
        return None
    reason = f"{new.text} gives way to {old.text}, not the other way"
    return against(
        message, clause, proof, span, "rename-reversed", reason, backward.removed.cite(), backward.added.cite()
    )


def _old_name_stays(message: Message, shift: Shift, old: Token, new: Token, change: Change) -> Finding | None:
    """What is renamed or replaced is on no changed line."""
    clause, is_named = shift.clause, any(noun_of(token.low) in ("function", "type") for token in shift.old)
    is_code = old.kind in ("name", "flag") and looks_like_code(old)
    if clause.op not in ("rename", "replace") or not (
        is_code or (is_named and clause.op == "rename" and old.kind == "word")
    ):
        return None
    trace = Trace(change, old.text)
    if trace.nearby or trace.names_a_changed_path or change.unreadable:
        return None
    if trace.is_absent:
        came = Flow(change, _core(new)).on("new")
        twin = namesake_of(change, trace.name, message.text, removed=True)
        proof: Proof = "witness" if twin and came and not is_shorthand(trace.name, twin.name) else "doubt"
        return against(
            message,
            clause,
            proof,
            _span(old),
            "rename-absent",
            f"{trace.written} is in neither tree",
            trace.cite_absence(),
        )
    uses = trace.uses_in_tree
    found = trace.untouched_definition or (uses[0] if uses else None)
    if found is None or (trace.edit_inside and clause.op == "replace"):
        return None
    proof = "witness" if clause.op == "rename" or trace.files else "doubt"
    return against(
        message, clause, proof, _span(old), "symbol-remains", f"{trace.written} is on no changed line", found.cite()
    )


def _new_name_absent(message: Message, shift: Shift, old: Token | None, new: Token, change: Change) -> Finding | None:
    clause, trace = shift.clause, Trace(change, new.text)
    old_went = bool(old and Flow(change, _core(old)).on("old"))
    if not looks_like_code(new, "function" if old_went else None) or not trace.is_absent:
        return None
    twin = namesake_of(change, trace.name, message.text)
    if twin and is_shorthand(trace.name, twin.name):
        return None
    is_order = clause.op in ("replace", "edit", "fix") or shift.is_contrast
    proof: Proof = "outcome" if clause.op == "rename" or (old_went and (is_order or twin)) else "doubt"
    if proof == "doubt" and not (is_order or twin):
        return None
    reason, hint = f"{trace.written} is in neither tree", f"did you mean {twin.name}?" if twin else None
    return against(message, clause, proof, _span(new), "rename-absent", reason, trace.cite_absence(), hint=hint)
