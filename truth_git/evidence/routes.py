"""The HTTP routes of the changed files."""

import re
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Line, Side, opposite
from truth_git.evidence.paths import is_source, is_test
from truth_git.report import Evidence

_MOST_FILES = 12
Segments = tuple[str, ...]


def segments_of(path: str) -> Segments:
    """Parameters are "*", however they are written: {id}, :id, <int:id>, $id, ID, 42."""
    parts = [part for part in path.partition("?")[0].strip("^$").split("/") if part]
    return tuple("*" if re.search(r"[{:<*(\[$]", part) or part.isupper() or part.isdigit() else part for part in parts)


class Route(NamedTuple):
    segments: Segments
    #: Empty if it takes any.
    methods: tuple[str, ...]
    line: Line

    def __str__(self) -> str:
        return f"{'|'.join(self.methods)} /{'/'.join(self.segments)}".strip()

    def cite(self) -> Evidence:
        return self.line.cite()

    def is_at(self, said: Segments) -> bool:
        """A prefix may be mounted in another file, or left out of the message."""
        shared = min(len(said), len(self.segments))
        return shared > 0 and said[-shared:] == self.segments[-shared:] and set(said[-shared:]) != {"*"}

    def takes(self, method: str) -> bool:
        return not method or not self.methods or method in self.methods


def is_in_a_path(segment: str, text: str) -> bool:
    return bool(re.search(rf"""["'`/]{re.escape(segment)}["'`/?]""", text))


def _may_bear_on(file: FileChange, segment: str) -> bool:
    changes_a_path = re.search(r"""\(\s*r?["'`]\^?/|\bpath\(|@\w+Mapping""", file.patch) or "routes" in file.path
    return bool(changes_a_path) or (bool(segment) and is_in_a_path(segment, file.text("new") + file.patch))


class Routes:
    """Those of the files whose changed lines hold this segment of a path, or else of any that may bear on it."""

    def __init__(self, change: Change, segment: str) -> None:
        files = [file for file in change.files if is_source(file.path) and not is_test(file.path)]
        holding = [file for file in files if segment and is_in_a_path(segment, file.patch)]
        chosen = (holding or [file for file in files if _may_bear_on(file, segment)])[:_MOST_FILES]
        self.on = {side: [route for file in chosen for route in _routes_in(file, side)] for side in SIDES}

    def only_on(self, side: Side) -> list[Route]:
        kept = {route[:2] for route in self.on[opposite(side)]}
        return [route for route in self.on[side] if route[:2] not in kept]


def _routes_in(file: FileChange, side: Side) -> list[Route]:
    entries = [entry for entry in file.surface(side) if entry.kind == "route"]
    return [Route(segments_of(entry.name), entry.methods, file.line(side, entry.line)) for entry in entries]
