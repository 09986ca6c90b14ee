"""Claims that one file, name or wording became another: renamed, moved, replaced, "A → B"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, Span, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Line
from truth_git.evidence.names import Trace, split_qualified
from truth_git.evidence.namesakes import is_shorthand, namesake_of
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import column_of
from truth_git.message.identifiers import looks_like_code
from truth_git.message.reader import Message
from truth_git.message.shifts import key_token
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token

_NUMERIC = ("number", "version")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        if clause.op != "revert":
            for old, new in _pairs_in(clause):
                yield _judge_pair(message, clause, old, new, facts.change)
            if clause.op == "move":
                yield _moved_between_files(message, clause, facts.change)


def _pairs_in(clause: Clause) -> Iterator[tuple[Token, Token]]:
    for shift in clause.shifts:
        old, new = key_token(shift.old, nearest=-1), key_token(shift.new, nearest=0)
        if old and new and old.text != new.text and not (old.kind in _NUMERIC and new.kind in _NUMERIC):
            yield old, new
    targets = [mention.token for mention in clause.having("to") if mention.token.kind == "path"]
    if clause.op == "move" and len(targets) == 1:
        for mention in clause.having("object"):
            if mention.token.kind == "path" and mention.head:
                yield mention.token, targets[0]


def _judge_pair(message: Message, clause: Clause, old: Token, new: Token, change: Change) -> Finding | None:
    span = min(old.start, new.start), max(old.end, new.end)
    if old.kind == "path" and new.kind == "path":
        source, target = Place(change, old.text), Place(change, new.text)
        if source.changed or target.changed or not (source.written_on or target.written_on) or clause.op == "rename":
            found = _moved_file(message, clause, span, source, target)
            if found:
                return found
    return _reworded(message, clause, span, old, new, change)


def _left(place: Place) -> list[str]:
    return [
        file.old_path or ""
        for file in place.changed
        if place.covers(file.old_path) and file.status in ("deleted", "moved")
    ]


def _arrived(place: Place) -> list[str]:
    return [file.path for file in place.changed if place.covers(file.new_path) and file.status in ("added", "moved")]


def _moved_file(message: Message, clause: Clause, span: Span, source: Place, target: Place) -> Finding | None:
    left, arrived = _left(source), _arrived(target)
    if left and source.is_file and not any(target.names(path) for path in arrived):
        moved_to = [file.new_path for file in source.changed if file.status == "moved"]
        arrived = [path for path in arrived if path in moved_to or path.endswith("/" + source.name)]
    if left and arrived:
        evidence = source.changed[0].cite(), target.changed[0].cite()
        return supported(span, "file-moved", f"{left[0]} is gone and {arrived[0]} is new", *evidence)
    if not left and not arrived and _left(target) and _arrived(source):
        reason = f"{target.path} moves to {source.path}, not the other way"
        return against(message, clause, "outright", span, "rename-reversed", reason, source.changed[0].cite())
    is_one_file = len(source.changed) == 1 and source.names(source.changed[0].old_path)
    if clause.op not in ("rename", "move") or not (source.is_file or is_one_file):
        return None
    if left and not arrived and is_one_file:
        file = source.changed[0]
        if file.status == "moved" and target.resembles(file.path):
            return None
        if file.status == "moved":
            reason, hint = f"{left[0]} moves to {file.path}", f"did you mean {file.path}?"
            return against(message, clause, "outcome", span, "moved-elsewhere", reason, file.cite(), hint=hint)
        if not target.changed and not target.lookalike:
            reason = f"{left[0]} is deleted, and nothing arrives at {target.path}"
            proof: Proof = "doubt" if target.in_tree else "outcome"
            return against(
                message, clause, proof, span, "moved-elsewhere", reason, file.cite(), hint=target.staging_hint()
            )
    if not source.changed and not target.changed and source.in_tree and not source.lookalike:
        if (source.written_on or source.handled_by_code) and target.in_tree != []:
            return None
        proof = "doubt" if source.written_on or source.handled_by_code else "witness"
        reason = f"{source.in_tree[0]} does not move"
        return against(message, clause, proof, span, "file-untouched", reason, source.cite_absence())
    return None


def _wording(token: Token) -> str:
    if token.kind == "assignment":
        return token.text.rpartition("=")[2].strip(" \"'")
    if token.kind == "path":
        return token.text.removeprefix("~/").strip("/")
    return split_qualified(token.text)[-1] if token.kind == "name" else token.text


def _holding(change: Change, text: str, other: str) -> tuple[list[Line], list[Line]]:
    """Removed and added lines that hold `text`, leaving aside where it is only a part of `other`."""
    inside_other = column_of(text, other) >= 0
    lines = [
        line
        for line in change.lines_holding(text)
        if column_of(text, line.text.replace(other, " ") if inside_other else line.text) >= 0
    ]
    return [line for line in lines if line.side == "old"], [line for line in lines if line.side == "new"]


def _swap(removed: list[Line], added: list[Line]) -> tuple[Line, Line] | None:
    """A removed and an added line of one hunk, or failing that of one file."""
    for key in (lambda line: (line.file, line.hunk), lambda line: line.file):
        by_place = {key(line): line for line in reversed(removed)}
        for line in added:
            if key(line) in by_place:
                return by_place[key(line)], line
    return None


def _reworded(message: Message, clause: Clause, span: Span, old: Token, new: Token, change: Change) -> Finding | None:
    before, after = _wording(old), _wording(new)
    if before == after:
        before, after = old.text, new.text
    if not before or not after:
        return None
    if old.kind == new.kind == "flag" and not change.lines_holding(before):
        before, after = before.lstrip("-"), after.lstrip("-")
    old_went, old_came = _holding(change, before, after)
    new_went, new_came = _holding(change, after, before)
    forward, backward = _swap(old_went, new_came), _swap(new_went, old_came)
    if forward and len(old_went) + len(new_came) > len(old_came) + len(new_went):
        return supported(span, "renamed", f"{before} gives way to {after}", forward[0].cite(), forward[1].cite())
    code_only = [[line for line in lines if line.file.is_code and line.code] for lines in (old_went, new_came)]
    if (
        backward
        and before.lower() != after.lower()
        and not (all(code_only) or (forward and not backward[0].file.is_code))
    ):
        strict = not old_went and not new_came
        names_it = clause.op in ("rename", "replace", "edit", "set") or (
            strict and backward[0].hunk == backward[1].hunk
        )
        if names_it and len(new_went) > len(new_came) and len(old_came) > len(old_went):
            reason = f"{after} gives way to {before}, not the other way"
            evidence = backward[0].cite(), backward[1].cite()
            proof: Proof = "outright" if strict or clause.op == "rename" else "witness"
            if not clause.op and "(" in clause.words[: clause.tokens.index(old)]:
                proof = "doubt"
            if clause.firm or clause.op in ("rename", "replace"):
                return against(message, clause, proof, span, "rename-reversed", reason, *evidence)
    if new.kind in ("name", "flag") and looks_like_code(new, "function" if old_went else None) and clause.firm:
        return _new_name_absent(message, clause, span, Trace(change, new.text), old_went)
    return None


def _new_name_absent(
    message: Message, clause: Clause, span: Span, trace: Trace, old_went: list[Line]
) -> Finding | None:
    if not (clause.op == "rename" or (old_went and clause.op in ("replace", "edit"))) or not trace.is_absent:
        return None
    twin = namesake_of(trace.change, trace.name, message.text)
    if twin and is_shorthand(trace.name, twin.name):
        return None
    hint = f"did you mean {twin.name}?" if twin and twin.likeness >= 0.4 else None
    proof: Proof = "outcome" if clause.op == "rename" or hint else "doubt"
    reason = f"{trace.written} is in neither tree"
    return against(message, clause, proof, span, "rename-absent", reason, trace.cite_absence(), hint=hint)


def _moved_between_files(message: Message, clause: Clause, change: Change) -> Finding | None:
    """ "Move X from a.py to b.py": the name must leave the one and reach the other."""
    ends = [[m for m in clause.having(role) if m.token.kind == "path"] for role in ("from", "to")]
    names = [m for m in clause.having("object") if m.token.kind == "name" and m.head]
    if not (len(ends[0]) == len(ends[1]) == 1 and names):
        return None
    source, target = (Place(change, end[0].text) for end in ends)
    trace = Trace(change, names[0].text)
    gone, come = trace.definition_only_on("old"), trace.definition_only_on("new")
    if not gone or not come:
        return None
    span = ends[0][0].token.start, ends[1][0].token.end
    span = min(span), max(span)
    if (
        target.covers(gone.file.old_path)
        and source.covers(come.file.new_path)
        and not source.covers(gone.file.old_path)
    ):
        reason = f"{trace.written} moves from {gone.file.old_path} to {come.file.path}"
        return against(message, clause, "outright", span, "rename-reversed", reason, gone.cite(), come.cite())
    return None
