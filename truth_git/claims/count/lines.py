"""How many lines a file has, or a change adds and removes."""

from __future__ import annotations

from posixpath import basename

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Side
from truth_git.evidence.places import changed_file_named
from truth_git.evidence.totals import cite_size, lengths_of, line_totals
from truth_git.message.counts import Count
from truth_git.message.quantities import shifted_quantities
from truth_git.report import Evidence


def judge_count(claim: Claim, count: Count, change: Change) -> Finding | None:
    clause, is_signed = count.clause, bool(count.quantity.sign)
    if change.unreadable:
        return None
    if count.noun != "line":
        return _summary_line(claim, count, change)
    file = changed_file_named(change, count.path_before)
    if count.is_shifted:
        return _resized(claim, count, file) if file and file.status == "edited" else None
    beside = {*clause.words[max(0, count.at - 2) : count.at], count.word_after}
    if is_signed and ("net" in beside or (count.at == 0 and clause.previous and "net" in clause.previous.words)):
        return _net(claim, count, change)
    if is_signed or count.modifiers:
        return None
    if count.is_object and clause.op in ("add", "remove"):
        return _added_or_removed(claim, count, change)
    is_in_brackets = (
        count.word_before == "(" and count.word_after in (")", ",") and clause.tokens[count.at - 2].kind == "path"
    )
    return _length(claim, count, file, change) if file and is_in_brackets else None


def _is_near(said: float, known: list[int], share: float) -> bool:
    return any(abs(said - each) <= share * abs(each) + 2 for each in known)


def _has_moves(change: Change) -> bool:
    return any(file.status == "moved" for file in change.files)


def _summary_line(claim: Claim, count: Count, change: Change) -> Finding | None:
    """Git's own, pasted. Another diff algorithm shifts its figures a little."""
    if count.modifiers or "insertion" not in count.clause.sentence.text:
        return None
    totals = line_totals(change, "new" if count.noun == "insertion" else "old")
    reason = f"there are {totals[0]} {count.noun}s"
    if count.number == totals[0]:
        return claim.supported("lines-counted", reason, cite_size(change))
    if _is_near(count.number, totals, 0.03) or _has_moves(change):
        return None
    proof = proof_if(count.number > totals[0])
    return claim.against(proof, "lines-miscounted", reason, cite_size(change), hint=f"write {totals[0]}")


def _length(claim: Claim, count: Count, file: FileChange, change: Change) -> Finding | None:
    """ "docs/guide.md (313 lines)". Of an edited file, that may be the lines that change."""
    side: Side = "old" if file.status == "deleted" else "new"
    lengths = lengths_of(file, side)
    reason, evidence = f"{file.path} has {lengths[0]} lines", Evidence(file.path, side="old" if side == "old" else None)
    if count.number in lengths[:2]:
        return claim.supported("lines-counted", reason, evidence)
    if file.status not in ("added", "deleted") or file.entry.patch is None or _is_near(count.number, lengths, 0.05):
        return None
    # A file may be counted together with its tests.
    stem = basename(file.path).partition(".")[0]
    kin = [each for each in change.files if each.status == file.status and stem in each.path]
    is_a_sum = _is_near(count.number, [sum(lengths_of(each, side)[0] for each in kin)], 0.05)
    proof = proof_if(count.number > 1.1 * lengths[0] and not is_a_sum, "outcome")
    return claim.against(proof, "lines-miscounted", reason, evidence, hint=f"write {lengths[0]}")


def _added_or_removed(claim: Claim, count: Count, change: Change) -> Finding | None:
    adds = count.clause.op == "add"
    total = line_totals(change, "new" if adds else "old")[0]
    reason = f"{total} lines are {'added' if adds else 'removed'}"
    if count.number == total:
        return claim.supported("lines-counted", reason, cite_size(change))
    # The lines may be those of the program's output.
    is_far_more = count.number > 1.2 * total + 5 and total > 0.3 * count.number and not _has_moves(change)
    return claim.against("witness", "lines-miscounted", reason, cite_size(change)) if is_far_more else None


def _net(claim: Claim, count: Count, change: Change) -> Finding | None:
    said = -count.number if count.quantity.sign == "-" else count.number
    nets = [
        added - removed for added, removed in zip(line_totals(change, "new"), line_totals(change, "old"), strict=True)
    ]
    reason = f"the change nets {nets[0]:+} lines"
    if said == nets[0]:
        return claim.supported("lines-counted", reason, cite_size(change))
    # Under a lead-in, the figure may be of one file.
    nets += [len(file.added) - len(file.removed) for file in change.files if count.clause.lead]
    return None if _is_near(said, nets, 0.1) else claim.against("doubt", "lines-miscounted", reason, cite_size(change))


def _resized(claim: Claim, count: Count, file: FileChange) -> Finding | None:
    """ "parser.py from 557 to 153 lines"."""
    clause = count.clause
    shift = next((shift for shift in clause.shifts if shift.new[0] is clause.tokens[count.at]), None)
    old, new = shifted_quantities(shift.old, shift.new, clause.tokens) if shift else (None, None)
    if not old or not new or old.rough:
        return None
    before, after = lengths_of(file, "old"), lengths_of(file, "new")
    claim, reason = claim.at((old.start, new.end)), f"{file.path} goes from {before[0]} to {after[0]} lines"
    if old.value in before[:2] and new.value in after[:2]:
        return claim.supported("lines-counted", reason, Evidence(file.path))
    if not _is_near(old.value, before, 0.02) or _is_near(new.value, after, 0.05):
        return None
    return claim.against("outcome", "lines-miscounted", reason, Evidence(file.path), hint=f"write {after[0]}")
