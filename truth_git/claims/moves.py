"""Whether a file, or a definition, moves where it is said to."""

from __future__ import annotations

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, span_over, supported
from truth_git.evidence.change import Change
from truth_git.evidence.names import Trace
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token


def _left(place: Place) -> list[str]:
    gone = (file.old_path for file in place.changed if file.status in ("deleted", "moved"))
    return [path for path in gone if path and place.covers(path)]


def _arrived(place: Place) -> list[str]:
    return [file.path for file in place.changed if place.covers(file.new_path) and file.status in ("added", "moved")]


def judge_moved_file(message: Message, clause: Clause, old: Token, new: Token, change: Change) -> Finding | None:
    span = span_over(old, new)
    source, target = Place(change, old.text), Place(change, new.text)
    left, arrived = _left(source), _arrived(target)
    is_one_file = len(source.changed) == 1 and source.names(source.changed[0].old_path)
    if is_one_file and not any(map(target.names, arrived)):
        arrived = [path for path in arrived if path == source.changed[0].new_path or path.endswith("/" + source.name)]
    came = [file for file in target.changed if file.path in arrived]
    if (
        len(came) == 1
        and target.is_file
        and source.is_file
        and came[0].status == "moved"
        and not source.covers(came[0].old_path)
    ):
        is_paired = not source.changed or source.changed[0].status == "moved"
        if (is_paired and source.in_tree != []) or (source.changed and is_paired):
            reason, hint = f"{came[0].path} comes from {came[0].old_path}", f"did you mean {came[0].old_path}?"
            return against(message, clause, "witness", span, "moved-elsewhere", reason, came[0].cite(), hint=hint)
    if left and arrived:
        evidence = source.changed[0].cite(), target.changed[0].cite()
        return supported(span, "file-moved", f"{left[0]} is gone and {arrived[0]} is new", *evidence)
    if not left and not arrived and _left(target) and _arrived(source):
        reason = f"{target.path} moves to {source.path}, not the other way"
        return against(message, clause, "outright", span, "rename-reversed", reason, source.changed[0].cite())
    file = source.changed[0] if is_one_file and left else None
    if (
        file
        and file.status == "moved"
        and not target.resembles(file.path)
        and (clause.op in ("rename", "move") or target.is_file)
    ):
        reason, hint = f"{left[0]} moves to {file.path}", f"did you mean {file.path}?"
        return against(message, clause, "outcome", span, "moved-elsewhere", reason, file.cite(), hint=hint)
    if clause.op not in ("rename", "move"):
        return None
    if file and file.status == "deleted" and not target.changed and not target.lookalike:
        reason = f"{left[0]} is deleted, and nothing arrives at {target.path}"
        proof: Proof = "doubt" if target.in_tree else "outcome"
        return against(message, clause, proof, span, "moved-elsewhere", reason, file.cite(), hint=target.staging_hint())
    if source.is_file and source.in_tree and not (source.changed or source.lookalike):
        is_data = bool(source.written_on) or source.handled_by_code
        if not (is_data and (target.in_tree != [] or target.changed)):
            reason = f"{source.in_tree[0]} does not move"
            proof = "doubt" if is_data else "witness"
            return against(message, clause, proof, span, "file-untouched", reason, source.cite_absence())
    return None


def judge_moved_name(message: Message, clause: Clause, change: Change) -> Finding | None:
    """ "Move X from a.py to b.py": the definition must not go from b.py to a.py."""
    sources, targets = ([each for each in clause.having(role) if each.token.kind == "path"] for role in ("from", "to"))
    names = [each for each in clause.having("object") if each.token.kind == "name" and each.head]
    if not (len(sources) == len(targets) == 1 and names):
        return None
    source, target, trace = Place(change, sources[0].text), Place(change, targets[0].text), Trace(change, names[0].text)
    gone, come = trace.definition_only_on("old"), trace.definition_only_on("new")
    if not (gone and come) or source.covers(gone.file.old_path):
        return None
    if not (target.covers(gone.file.old_path) and source.covers(come.file.new_path)):
        return None
    span = span_over(sources[0].token, targets[0].token)
    reason = f"{trace.written} moves from {gone.file.old_path} to {come.file.path}"
    return against(message, clause, "outright", span, "rename-reversed", reason, gone.cite(), come.cite())
