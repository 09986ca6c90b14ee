"""Whether one name or wording gives way to another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.claims.claim import Claim, Proof, did_you_mean, proof_if, to_stage
from truth_git.claims.finding import Finding
from truth_git.claims.rename.moves import judge_moved_file
from truth_git.evidence.change import Change
from truth_git.evidence.derived import brings_in_a_library, may_be_derived
from truth_git.evidence.files import Side
from truth_git.evidence.names import Trace, split_qualified
from truth_git.evidence.namesakes import namesake_of
from truth_git.evidence.slips import is_shorthand, meant_by
from truth_git.evidence.swaps import Flow, swap_between, swap_in_place
from truth_git.message.identifiers import is_placeholder, looks_like_code
from truth_git.message.languages import english
from truth_git.message.reader import Message
from truth_git.message.shifts import key_token
from truth_git.message.statement import Shift
from truth_git.message.tokens import MENTIONS, Span, Token, span_over
from truth_git.message.vocabulary import noun_of


class Reading(NamedTuple):
    """One guess at how the two ends of a shift are written in the diff."""

    old: Flow
    new: Flow
    span: Span
    #: Whether both ends are names, paths or quotations, and not words picked from a phrase.
    is_exact: bool


def judge_shift(message: Message, shift: Shift, change: Change) -> Finding | None:
    clause, old, new = shift.clause, key_token(shift.old, nearest=-1), key_token(shift.new, nearest=0)
    # In "rename A and B to C and D", B does not become C.
    if len(shift.topic) > 1 and shift.topic[-1].grammar == "and" and old and shift.topic[-2].kind == old.kind != "word":
        return None
    kinds = {token.kind if token else None for token in (old, new)}
    if old and new and kinds == {"path"} and (found := judge_moved_file(message, clause, old, new, change)):
        return found
    # Numbers are the concern of the kinds that know units, unless the verb leaves no doubt.
    if kinds <= {"number", "version"} and clause.op != "replace":
        return None
    claim = Claim(message, clause, span_over(*shift.old, *shift.new))
    readings = list(_readings(message, shift, old, new, change))
    for reading in readings:
        if swap := swap_between(reading.old, reading.new):
            is_sure = reading.is_exact or (len(shift.old + shift.new) <= 4 and swap_in_place(reading.old, reading.new))
            reason = f"{reading.old.text} gives way to {reading.new.text}"
            # A test for "false" makes true the default.
            is_sure = is_sure and reading.new.text.lower() not in ("true", "false")
            return claim.at(reading.span).supported("renamed", reason, *swap.cite()) if is_sure else None
    if "into" in clause.words and clause.lemma in english.ABSORBS.split():
        return _absorbed(claim, old, new, change) if old and new else None
    found = next(filter(None, (_reversed(claim.at(reading.span), shift, reading) for reading in readings)), None)
    if found or any(is_placeholder(token.text) for token in (*shift.old, *shift.new)):
        return found
    if old and new and new.kind in ("quote", "word") and clause.firm and _is_direct(shift):
        found = _new_wording_absent(claim.at(new.span), shift, old, new, change)
    elif new and new.kind in ("name", "flag") and (clause.firm or clause.op in ("rename", "replace")):
        found = _new_name_absent(claim.at(new.span).or_as_a_remark(), shift, old, new, change)
    return found or (_old_name_stays(claim.at(old.span), shift, old, new, change) if old and new else None)


def _readings(
    message: Message, shift: Shift, old: Token | None, new: Token | None, change: Change
) -> Iterator[Reading]:
    """From the most exact to the loosest."""
    guesses: dict[tuple[str, str], tuple[Span, bool]] = {}
    if old and new:
        renames = shift.clause.op == "rename"
        whole = [message.text[slice(*token.span)].strip("`\"'") for token in (old, new)]
        # Without "rename", `a()` → `b()` is about calls, and not about variables of those names.
        mark = "(" if old.called and new.called and not renames else ""
        for before, after in (whole, (_bare(old) + mark, _bare(new) + mark), (_core(old) + mark, _core(new) + mark)):
            guesses.setdefault((before, after), (span_over(old, new), renames or {old.kind, new.kind} <= MENTIONS))
    olds, news = ([_bare(token) for token in end if not noun_of(token.low)] for end in (shift.old, shift.new))
    for pair in ((before, after) for before in olds for after in news if before not in news and after not in olds):
        guesses.setdefault(pair, (span_over(*shift.old, *shift.new), False))
    for (before, after), (span, is_exact) in guesses.items():
        if before and after and before != after:
            yield Reading(Flow(change, before, after), Flow(change, after, before), span, is_exact)


def _bare(token: Token) -> str:
    return token.text.removeprefix("~/").strip("/") if token.kind == "path" else token.text


def _core(token: Token) -> str:
    if token.kind == "assignment":
        return token.text.rpartition("=")[2].strip(" \"'")
    return split_qualified(token.text)[-1] if token.kind == "name" else token.text.lstrip("-@")


def _is_direct(shift: Shift) -> bool:
    """ "Replace A with B", but not "replace the check in A with B". Values are converted at run time too."""
    clause = shift.clause
    is_converted = clause.lemma in ("convert", "migrate") and clause.tokens[0].start != clause.sentence.start
    has_place = any(token.grammar == "preposition" and token.low not in ("from", "to") for token in shift.topic)
    is_said = clause.op in ("rename", "replace") or not {"becomes", "became"}.isdisjoint(clause.words)
    is_said |= clause.words[1:3] == ["is", "now"] and len(clause.words) == 4
    return is_said and not has_place and not is_converted


def _reversed(claim: Claim, shift: Shift, reading: Reading) -> Finding | None:
    """Arrows and "from ... to" mostly tell how data flows, so it takes a line that is rewritten just the other way."""
    clause, (old, new, _, is_exact) = shift.clause, reading
    texts = {old.text.lower(), new.text.lower()}
    is_chain = clause.words.count("→") > len(clause.shifts)
    if (
        (len(texts) < 2 and clause.op != "rename")
        or texts & {"true", "false"}
        or is_chain
        or (shift.is_contrast and not is_exact and len(shift.old + shift.new) > 2)
    ):
        return None
    swap = swap_in_place(new, old)
    is_chosen = shift.is_contrast and clause.lemma == "use" and clause.object_phrase == list(shift.new)
    is_literal = is_chosen or (_is_direct(shift) and clause.lemma not in ("convert", "migrate"))
    if is_exact and is_literal and not (_in_code(old, "old") or _in_code(new, "new")):
        swap = swap or swap_between(new, old)
    if not (loose := swap_between(new, old)):
        return None
    reason = f"{new.text} gives way to {old.text}, not the other way"
    if not swap:
        is_suspect = is_exact and (_is_direct(shift) or shift.is_contrast) and loose.added.file.is_code
        return claim.against("doubt", "rename-reversed", reason, *loose.cite()) if is_suspect else None
    # Docs set two ways side by side, whichever they favour.
    if shift.is_contrast and swap.added.file.is_prose and "use" not in clause.words:
        return None
    is_one_way = not old.on("old") or not new.on("new")
    is_respelled = clause.op == "fix" and not {"name", "names", "typo", "spelling"}.isdisjoint(clause.words)
    is_changed = (
        clause.lemma in ("change", "update", "correct") or clause.op in ("set", "raise", "lower") or is_respelled
    )
    is_order = _is_direct(shift) or is_changed or shift.is_contrast
    lead = clause.previous if not clause.word else None
    is_detail = lead is not None and lead.firm and lead.is_a_change and lead.words[-1] == ":"
    is_arrow = (clause.firm or is_detail) and "→" in clause.words and (clause.is_a_change or not shift.is_aside)
    is_plain_pair = (
        len(shift.old) == 1 and (len(shift.new) == 1 or clause.op == "fix") and not (old.on("old") or new.on("new"))
    )
    if not (is_order or (is_one_way and (is_exact or is_plain_pair) and is_arrow)):
        return None
    # "Switch it to use B instead of A".
    is_choice = shift.is_contrast and clause.lemma in english.CHOOSES.split()
    if is_detail or (is_choice and clause.previous and clause.previous.is_a_change and clause.previous.firm):
        claim = claim.in_any_clause()
    proof: Proof = "outright" if is_exact and (is_one_way or clause.op == "rename") else "witness"
    return claim.against(proof, "rename-reversed", reason, *swap.cite())


def _in_code(flow: Flow, side: Side) -> bool:
    """A new comment may well name what is gone."""
    return any(flow.text in line.code for line in flow.on(side))


def _absorbed(claim: Claim, old: Token, new: Token, change: Change) -> Finding | None:
    """ "Fold A into B": it is A whose definition goes."""
    source, target = Trace(change, old.text), Trace(change, new.text)
    gone, other_gone = source.definition_only_on("old"), target.definition_only_on("old")
    if gone and not other_gone and target.definitions:
        return claim.supported("renamed", f"{old.text} is gone, and {new.text} is there", gone.cite())
    if other_gone and not gone and source.definitions and not target.definition_in_tree:
        return claim.against("witness", "rename-reversed", f"it is {new.text} that is gone", other_gone.cite())
    return None


def _old_name_stays(claim: Claim, shift: Shift, old: Token, new: Token, change: Change) -> Finding | None:
    """What is renamed or replaced is on no changed line."""
    renames = shift.clause.op == "rename"
    is_named = renames and old.kind == "word" and any(noun_of(token.low) in ("function", "type") for token in shift.old)
    if not (is_named or (old.kind in ("name", "flag") and looks_like_code(old))) or not _is_direct(shift):
        return None
    trace = Trace(change, old.text)
    if not trace.is_on_no_changed_line or trace.may_move_unseen:
        return None
    if trace.is_absent:
        twin = namesake_of(change, trace.name, claim.message.text, removed=True)
        reason, hint = f"{old.text} is in neither tree", did_you_mean(twin and twin.name)
        return claim.against("doubt", "rename-absent", reason, trace.cite_absence(), hint=hint)
    found = trace.untouched_definition or next(iter(trace.uses_in_tree or ()), None)
    if found is None or (trace.edit_inside and not renames):
        return None
    # A flag may take its name from a field, until it is given one of its own.
    is_overridden = old.kind == "flag" and change.lines_holding(new.text.lstrip("-"))
    return claim.against(
        proof_if(renames and not is_overridden), "symbol-remains", f"{old.text} is on no changed line", found.cite()
    )


def _new_wording_absent(claim: Claim, shift: Shift, old: Token, new: Token, change: Change) -> Finding | None:
    """Plain words are often paraphrased, but not what is quoted as a new name."""
    is_literal = new.kind == "quote" or (shift.clause.op == "rename" and len(shift.new) == 1)
    went = Flow(change, _core(old)).on("old") if is_literal and not change.unreadable else []
    words = re.findall(r"\w{3,}", new.text)
    if not went or all(Trace(change, word).names_a_changed_path or change.lines_holding(word) for word in words):
        return None
    is_exact = shift.clause.op == "rename" and (new.kind == old.kind == "quote" or "-" in new.text)
    is_proved = is_exact and not change.lines_holding(new.text) and change.search(new.text) == []
    return claim.against(
        proof_if(is_proved, "outcome"), "rename-absent", f"{new.text} is on no changed line", went[0].cite()
    )


def _new_name_absent(claim: Claim, shift: Shift, old: Token | None, new: Token, change: Change) -> Finding | None:
    op, trace = shift.clause.op, Trace(change, new.text)
    is_order = op in ("rename", "replace", "edit", "fix") or shift.is_contrast
    old_went = bool(old and Flow(change, _core(old)).on("old"))
    if not (is_order or old_went) or not looks_like_code(new, "function" if old_went else None) or not trace.is_absent:
        return None
    twin = namesake_of(change, trace.name, claim.message.text)
    if (twin and is_shorthand(trace.name, twin.name)) or not (is_order or twin):
        return None
    is_a_librarys = not twin and op != "rename" and new.text[0].isupper() and brings_in_a_library(change)
    # A special method is called through its operator.
    is_a_librarys |= op != "rename" and new.text.startswith("__")
    # Where the old name is in neither tree either, both may be another system's.
    is_ours = op == "rename" and not (old and Trace(change, old.text).is_absent)
    is_proved = (is_ours or (op in ("rename", "replace") and twin) or old_went) and not (
        is_a_librarys or meant_by(change, trace.name) or may_be_derived(change, trace.name)
    )
    reason, hint = (
        f"{new.text} is in neither tree",
        to_stage(change.unstaged_hint(trace.name)) or did_you_mean(twin and twin.name),
    )
    return claim.against(proof_if(is_proved, "outcome"), "rename-absent", reason, trace.cite_absence(), hint=hint)
