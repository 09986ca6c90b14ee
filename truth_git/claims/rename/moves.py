"""Whether a file, or something in one, moves where it is said to."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.claim import Claim, did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange
from truth_git.evidence.names import Trace
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token, span_over


def judge_move(message: Message, clause: Clause, change: Change) -> Iterator[Finding | None]:
    sources, targets = (
        [each.token for each in clause.having(role) if each.token.kind == "path"] for role in ("from", "to")
    )
    if len(sources) == len(targets) == 1:
        claim = Claim(message, clause, span_over(*sources, *targets))
        yield _backwards(claim, clause, Place(change, sources[0].text), Place(change, targets[0].text))
    for mention in clause.having("object") if len(targets) == 1 else ():
        if mention.token.kind == "path" and mention.head:
            yield judge_moved_file(message, clause, mention.token, targets[0], change)


def _backwards(claim: Claim, clause: Clause, source: Place, target: Place) -> Finding | None:
    """ "Move X from a.py to b.py", where it is b.py that loses it."""
    if not source.changed or not target.changed:
        return None
    for mention in clause.having("object"):
        trace = Trace(source.change, mention.text) if mention.token.kind == "name" and mention.head else None
        gone, come = (trace.definition_only_on("old"), trace.definition_only_on("new")) if trace else (None, None)
        if (
            gone
            and come
            and gone.file in target.changed
            and come.file in source.changed
            and gone.file not in source.changed
        ):
            reason = f"{mention.text} moves from {gone.file.old_path} to {come.file.path}"
            return claim.against("outright", "rename-reversed", reason, gone.cite(), come.cite())
    gains = all(file in source.arrivals or (file.added and not file.removed) for file in source.changed)
    loses = all(file in target.departures or len(file.removed) > 2 * len(file.added) for file in target.changed)
    reason = f"it is {target.path} that loses, and {source.path} that gains"
    return claim.against("witness", "rename-reversed", reason, source.changed[0].cite()) if gains and loses else None


def judge_moved_file(message: Message, clause: Clause, old: Token, new: Token, change: Change) -> Finding | None:
    claim = Claim(message, clause, span_over(old, new))
    source, target = Place(change, old.text), Place(change, new.text)
    # A bare name fits the file at both ends of its move.
    left = source.departures or [
        file for file in source.changed if file.status == "moved" and source.names(file.old_path)
    ]
    arrived = target.arrivals
    file = left[0] if len(source.changed) == len(left) == 1 and source.names(left[0].old_path) else None
    if file and not any(target.names(each.path) for each in arrived):
        # Of all that arrives in a folder, only this file counts.
        arrived = [each for each in arrived if each is file or each.path.endswith("/" + source.name)]
    is_merged = len(clause.having("object")) > 1 and target.is_file
    if len(arrived) == 1 and not is_merged and _comes_from_elsewhere(arrived[0], source, target):
        reason, hint = f"{arrived[0].path} comes from {arrived[0].old_path}", did_you_mean(arrived[0].old_path)
        return claim.against("witness", "moved-elsewhere", reason, arrived[0].cite(), hint=hint)
    if left and arrived:
        reason = f"{left[0].old_path} is gone and {arrived[0].path} is new"
        return claim.supported("file-moved", reason, left[0].cite(), arrived[0].cite())
    if not left and not arrived and target.departures and source.arrivals:
        reason = f"{target.path} moves to {source.path}, not the other way"
        return claim.against("outright", "rename-reversed", reason, source.arrivals[0].cite())
    is_plain = clause.op in ("rename", "move")
    if file and file.status == "moved" and (is_plain or target.is_file) and not target.resembles(file.path):
        reason = f"{file.old_path} moves to {file.path}"
        return claim.against("outcome", "moved-elsewhere", reason, file.cite(), hint=did_you_mean(file.path))
    return _does_not_arrive(claim, file, source, target) if is_plain else None


def _comes_from_elsewhere(arrival: FileChange, source: Place, target: Place) -> bool:
    """Git pairs the new file with another old one, and the one that is named stays or goes elsewhere."""
    if not (source.is_file and target.is_file) or arrival.status != "moved" or source.covers(arrival.old_path):
        return False
    return source.changed[0].status == "moved" if source.changed else bool(source.in_tree)


def _does_not_arrive(claim: Claim, file: FileChange | None, source: Place, target: Place) -> Finding | None:
    if file and file.status == "deleted" and not target.changed and not target.lookalike:
        reason = f"{file.old_path} is deleted, and nothing arrives at {target.path}"
        proof = proof_if(not target.in_tree, "outcome")
        return claim.against(proof, "moved-elsewhere", reason, file.cite(), hint=target.staging_hint())
    if not source.is_file or not source.in_tree or source.changed or source.lookalike:
        return None
    is_data = bool(source.written_on) or source.handled_by_code
    if is_data and (target.in_tree != [] or target.changed):
        return None
    reason = f"{source.in_tree[0]} does not move"
    return claim.against(proof_if(not is_data), "file-untouched", reason, source.cite_absence())
