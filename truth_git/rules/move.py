"""A file, or something in one, that moves from one place to another."""

from __future__ import annotations

from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Line
from truth_git.evidence.places import Place
from truth_git.rules.candidate import Candidate, did_you_mean, holds, mismatch

#: Shorter lines stand in any file, and fewer may be chance.
_SHORTEST_LINE, _FEWEST_LINES = 20, 3


def compare_move(old: str, new: str, change: Change) -> Candidate | None:
    source, target = Place(change, old), Place(change, new)
    if file := _file_moved(source, target):
        return holds("file-moved", f"{old} is gone and {file.path} is new", file.cite())
    if file := _file_moved(target, source):
        reason = f"{target.path} moves to {source.path}, not the other way"
        return mismatch("opposite", "rename-reversed", reason, file.cite(), exact=True, in_place=True, one_way=True)
    forward, backward = _lines_moved(source, target), _lines_moved(target, source)
    if len(forward) >= _FEWEST_LINES and len(forward) > len(backward):
        return holds("file-moved", f"lines move from {source.path} to {target.path}", forward[0].cite())
    if len(backward) >= _FEWEST_LINES and not forward:
        reason = f"lines move from {target.path} to {source.path}, not the other way"
        return mismatch("opposite", "rename-reversed", reason, backward[0].cite(), exact=True, one_way=True)
    return _moved_elsewhere(source, target)


def _file_moved(source: Place, target: Place) -> FileChange | None:
    """Git pairs the two ends only if they are alike enough. One of two folders may lie within the other."""
    for file in source.change.files:
        if file.status == "moved" and source.covers(file.old_path) and target.covers(file.new_path):
            return None if source.covers(file.new_path) and target.covers(file.old_path) else file
    is_gone = any(file.status == "deleted" for file in source.departures)
    return next((file for file in target.arrivals if file.status == "added"), None) if is_gone else None


def _lines_moved(source: Place, target: Place) -> list[Line]:
    lost = {line.text.strip() for file in source.changed for line in file.removed}
    lost -= {line.text.strip() for file in source.changed for line in file.added}
    gained = (line for file in target.changed if file not in source.changed for line in file.added)
    return [line for line in gained if len(line.text.strip()) >= _SHORTEST_LINE and line.text.strip() in lost]


def _moved_elsewhere(source: Place, target: Place) -> Candidate | None:
    left = [file for file in source.changed if source.names(file.old_path) and file.status in ("moved", "deleted")]
    if len(left) != 1 or (left[0].status == "deleted" and target.changed):
        return None
    file = left[0]
    reason = f"{file.old_path} " + (f"moves to {file.path}" if file.new_path else "is deleted, and nothing arrives")
    found = mismatch("differs", "moved-elsewhere", reason, file.cite(), stand_in=file.new_path, exact=True)
    is_alike = target.resembles(file.path) if file.new_path else target.lookalike
    return found.with_signs(shorthand=is_alike).with_hint(did_you_mean(file.new_path))
