"""Whether a file, or something in one, moves where it is said to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import dirname

from truth_git.claims.claim import Claim, did_you_mean, proof_if, to_stage
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange
from truth_git.evidence.moved import lines_moved
from truth_git.evidence.names import Trace
from truth_git.evidence.places import Place
from truth_git.evidence.slips import is_shorthand
from truth_git.evidence.spelling import fold
from truth_git.message.identifiers import is_placeholder
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Clause
from truth_git.message.tokens import Token, span_over

#: In lines.
_LEAST_MOVED = 3


def judge_move(message: Message, clause: Clause, change: Change) -> Iterator[Finding | None]:
    sources, targets = _ends(clause, ("from",)), _ends(clause, ("to", "into"))
    # "...from a.md to a new section in b.md".
    targets = targets or (_ends(clause, ("in",)) if sources and "to" in clause.words else [])
    if len(targets) != 1:
        return
    target = Place(change, targets[0].text)
    if len(sources) == 1:
        claim, source = Claim(message, clause, span_over(*sources, *targets)), Place(change, sources[0].text)
        yield _between_folders(claim, source, target) or (
            _backwards(claim, clause, source, target) if sources[0].kind == targets[0].kind == "path" else None
        )
    if targets[0].kind != "path":
        return
    claim, objects = Claim(message, clause, targets[0].span), [each for each in clause.having("object") if each.head]
    for mention in objects:
        if mention.token.kind == "path":
            yield judge_moved_file(message, clause, mention.token, targets[0], change)
        elif mention.token.kind == "name" and target.is_file:
            yield _lands_elsewhere(claim, Trace(change, mention.text), target)
    yield _into_no_folder(claim, target) if clause.op == "move" else None


def _ends(clause: Clause, prepositions: tuple[str, ...]) -> list[Token]:
    """The paths after one of these words, or else the one word that ends its phrase, which may name a folder."""
    paths = [each.token for each in clause.having(*PLACES) if each.role in prepositions and each.token.kind == "path"]
    tokens = clause.tokens
    return paths or [
        token
        for at, token in enumerate(tokens[1:], 1)
        if (tokens[at - 1].low in prepositions or (token.low == "root" and tokens[at - 2].low in prepositions))
        and token.kind in ("word", "name")
        and all(each.grammar or each.kind == "mark" for each in tokens[at + 1 : at + 2])
    ]


def _between_folders(claim: Claim, source: Place, target: Place) -> Finding | None:
    moved = [file for file in source.change.files if file.status == "moved"]
    forward, backward = (
        [file for file in moved if _goes(file, *ends)] for ends in ((source, target), (target, source))
    )
    if forward:
        return claim.supported("file-moved", f"{forward[0].old_path} moves to {forward[0].path}", forward[0].cite())
    reason = f"files move from {target.path} to {source.path}, not the other way"
    return claim.against("witness", "rename-reversed", reason, backward[0].cite()) if backward else None


def _goes(file: FileChange, source: Place, target: Place) -> bool:
    """One of the folders may lie within the other."""
    is_there = _lies_in(file.old_path, source) and _lies_in(file.new_path, target)
    return is_there and not (_lies_in(file.new_path, source) and _lies_in(file.old_path, target))


def _lies_in(path: str | None, folder: Place) -> bool:
    return folder.holds(path) or (folder.path == "root" and "/" not in (path or "/"))


def _lands_elsewhere(claim: Claim, trace: Trace, target: Place) -> Finding | None:
    """ "Move `f` to a.py", where a.py changes but it is another file that gets `f`."""
    come = trace.definition_only_on("new") if len(target.changed) == 1 else None
    if not come or come.sort not in ("function", "type") or target.changed[0].definitions("new", trace.name):
        return None
    reason, hint = f"{trace.written} is in {come.file.path}, not {target.path}", did_you_mean(come.file.path)
    is_read = target.changed[0].is_complete("new")
    return claim.against("witness", "moved-elsewhere", reason, come.cite(), hint=hint) if is_read else None


def _into_no_folder(claim: Claim, target: Place) -> Finding | None:
    """Files do move, and no folder has the name that they are said to move to."""
    change = target.change
    arrival = next((file for file in change.files if file.status in ("moved", "added")), None)
    if not arrival or target.is_file or target.changed or not re.fullmatch(r"\w[\w./-]*", target.path):
        return None
    # Of a path, only the whole need be missing. One word may stand for any folder that holds it.
    wanted = "/".join(target.path.split("/")[-2:])
    if change.tree_paths is None or fold(wanted) in fold("\n".join(change.tree_paths)) or change.lines_holding(wanted):
        return None
    # Some of its folders may be left out.
    if is_placeholder(target.path) or any(is_shorthand(target.path, file.path) for file in change.files):
        return None
    reason, hint = f"the new tree has no {target.path}", did_you_mean(dirname(arrival.path))
    return claim.against("outcome", "moved-elsewhere", reason, arrival.cite(), target.cite_absence(), hint=hint)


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
    back = lines_moved(target.changed, source.changed)
    goes_back = len(back) >= _LEAST_MOVED and not lines_moved(source.changed, target.changed)
    reason, evidence = (
        f"it is {target.path} that loses, and {source.path} that gains",
        (back or source.changed)[0].cite(),
    )
    return claim.against("witness", "rename-reversed", reason, evidence) if (gains and loses) or goes_back else None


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
    # An arrow in a remark may be a symbolic link.
    is_a_link = not clause.op and "(" in clause.words and "→" in clause.words
    if not left and not arrived and target.departures and source.arrivals and not is_a_link:
        reason = f"{target.path} moves to {source.path}, not the other way"
        return claim.against("outright", "rename-reversed", reason, source.arrivals[0].cite())
    is_plain = clause.op in ("rename", "move")
    if (
        file
        and file.status == "moved"
        and (is_plain or target.is_file or new.text.endswith("/"))
        and not target.resembles(file.path)
    ):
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
        return claim.against(proof, "moved-elsewhere", reason, file.cite(), hint=to_stage(target.staging_hint()))
    if not source.is_file or not source.in_tree or source.changed or source.lookalike:
        return None
    is_data = bool(source.written_on) or source.handled_by_code
    if is_data and (target.in_tree != [] or target.changed):
        return None
    reason = f"{source.in_tree[0]} does not move"
    return claim.against(proof_if(not is_data), "file-untouched", reason, source.cite_absence())
