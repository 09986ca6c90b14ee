"""Versions that a change writes: of dependencies, of tools, and of the project itself."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Line, Side
from truth_git.evidence.paths import is_lock
from truth_git.evidence.spelling import fold

if TYPE_CHECKING:
    from truth_git.evidence.outline import Dependency

VERSION = re.compile(r"(?<![\d.])(?:(?<![A-Za-z])v\d+(?:\.\d+)*|\d+(?:\.\d+)+)(?![\d])")
_MOST_MANIFESTS = 12


def numbers_of(version: str) -> tuple[int, ...]:
    found = re.search(r"\d{1,14}(?:\.\d{1,14})*", version)
    return tuple(map(int, found[0].split("."))) if found else ()


def same_version(said: str, written: str) -> bool:
    """3.1 names 3.1.0 and 3.1.4, but 3.1.4 does not name 3.1."""
    ours, theirs = numbers_of(said), numbers_of(written)
    return bool(ours) and (*theirs, 0, 0)[: len(ours)] == ours


def may_be_version(said: str, written: str) -> bool:
    return same_version(said, written) or same_version(written, said)


def versions_in(text: str) -> list[str]:
    return VERSION.findall(text[:600])


class Pin(NamedTuple):
    """The versions that one place gives to one thing."""

    line: Line
    versions: tuple[str, ...]
    #: Whether the pin is an id, and the versions come from a comment that may be stale.
    by_remark: bool = False

    def admits(self, version: str) -> bool:
        """Whether the pin is a range that lets this version in."""
        bounds = sorted(map(numbers_of, self.versions))
        is_range = bool(re.search(r"[<>^~]=? ?v?\d", self.line.code))
        is_capped = len(bounds) > 1 and numbers_of(version) > bounds[-1]
        return is_range and bool(bounds) and bounds[0] <= numbers_of(version) and not is_capped


def _is_named(dependency: Dependency, name: str) -> bool:
    ours, theirs = fold(name), fold(dependency.name).removesuffix(".git")
    return (
        ours == theirs
        or theirs.endswith((f"/{ours}", f":{ours}"))
        or (theirs.startswith(f"{ours}/") and "/" in ours)
        or ours.endswith(f"/{theirs}")
    )


class Pins:
    """Where a named thing is given a version, on each side of the change."""

    def __init__(self, change: Change, name: str) -> None:
        self.change = change
        self.name = name

    @cached_property
    def declared(self) -> dict[Side, list[Pin]]:
        """Every entry for it in the changed manifests, whether the entry changes or not."""
        from truth_git.evidence.manifests import is_manifest

        short = fold(self.name.rpartition("/")[2])
        files = [file for file in self.change.files if is_manifest(file.path) and short in file.folded_text]
        files = [file for file in files if not is_lock(file.path)] or files
        return {side: [pin for file in files[:_MOST_MANIFESTS] for pin in self._in(file, side)] for side in SIDES}

    def _in(self, file: FileChange, side: Side) -> list[Pin]:
        manifest = file.manifest(side)
        pins = []
        for entry in manifest.dependencies if manifest else ():
            if _is_named(entry, self.name):
                version = entry.version or ""
                by_id = bool(re.fullmatch(r"[0-9a-f]{40}", version))
                written = versions_in(entry.remark or "") if by_id else re.findall(r"\d+(?:\.\d+)*", version)
                pins.append(Pin(file.line(side, entry.line), tuple(written), by_id))
        return pins

    @cached_property
    def written(self) -> dict[Side, list[Pin]]:
        """Changed lines with a version that hold its name, or stand just below a line that does."""
        wanted = fold(self.name.rpartition("/")[2])
        pins: dict[Side, list[Pin]] = {"old": [], "new": []}
        for file in self.change.code_files:
            if is_lock(file.path) or wanted not in file.folded_text:
                continue
            for side in SIDES:
                rows = fold(file.text(side)).split("\n")
                for line in file.changed(side):
                    versions = versions_in(line.text)
                    above = 4 if re.search(r"(?i)version|rev\b|tag\b", line.text) else 0
                    if (
                        versions
                        and line.code
                        and any(wanted in row for row in rows[max(0, line.number - 1 - above) : line.number])
                    ):
                        pins[side].append(Pin(line, tuple(versions), bool(re.search(r"[0-9a-f]{40}", line.code))))
        return pins

    def moved(self, side: Side) -> list[Pin]:
        """The pins of one side that the other side lacks."""
        other: Side = "old" if side == "new" else "new"
        kept = [(pin.line.file, pin.versions, pin.line.text) for pin in self.declared[other]]
        moved = []
        for pin in self.declared[side]:
            key = (pin.line.file, pin.versions, pin.line.text)
            kept.remove(key) if key in kept else moved.append(pin)
        return moved if self.declared["old"] or self.declared["new"] else self.written[side]


def own_version_lines(change: Change, side: Side) -> list[Pin]:
    """Changed lines that give the project itself a version."""
    pins = []
    for file in change.code_files:
        if "version" in file.folded_patch + file.path.lower() and not is_lock(file.path):
            for line in file.changed(side):
                if (versions := versions_in(line.code)) and _OWN.match(line.code):
                    manifest = file.manifest(side)
                    if (
                        not manifest
                        or not manifest.own
                        or (manifest.own.version or "") in line.text
                        or line.number == manifest.own.line
                    ):
                        pins.append(Pin(line, tuple(versions)))
    return pins


_OWN = re.compile(
    r"""(?i)\s*(?:(?:const|var|let|export|static|pub|#define)\s+)*[<"']?_*version_*["'>]?\s*[:=]?[^=]{0,12}?=?\s*["']?v?\d|v?\d+\.\d+\S*$"""
)
