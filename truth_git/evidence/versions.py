"""Versions that a change writes: of dependencies, of tools, and of the project itself."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Line, Side
from truth_git.evidence.outline import Dependency
from truth_git.evidence.paths import is_lock, is_test
from truth_git.evidence.spelling import fold

_VERSION = re.compile(r"(?<![\d.])(?:(?<![A-Za-z])v\d+(?:\.\d+)*|\d+(?:\.\d+)+)(?!\d)")
_MOST_MANIFESTS = 12


def numbers_of(version: str) -> tuple[int, ...]:
    found = re.search(r"\d{1,14}(?:\.\d{1,14})*", version)
    return tuple(map(int, found[0].split("."))) if found else ()


def same_version(said: str, written: str) -> bool:
    """3.1 names 3.1.0 and 3.1.4, but 3.1.4 does not name 3.1."""
    ours, theirs = numbers_of(said), numbers_of(written)
    return bool(ours) and (*theirs, 0, 0)[: len(ours)] == ours


def versions_in(text: str) -> list[str]:
    return _VERSION.findall(text[:600])


def line_with_version(change: Change, side: Side, version: str, files: list[FileChange]) -> Line | None:
    digits = ".".join(map(str, numbers_of(version))).removesuffix(".0").removesuffix(".0")
    lines = (line for line in change.lines_holding(digits, files) if line.side == side)
    return next((line for line in lines if any(same_version(version, each) for each in versions_in(line.text))), None)


class Step(NamedTuple):
    """One version giving way to another, on lines that are otherwise alike."""

    old: str
    new: str
    went: Line
    came: Line

    @property
    def is_own(self) -> bool:
        """Whether it is the version of the project itself."""
        is_bare = bool(re.fullmatch(r"\s*v?\d\S*\s*", self.came.text))
        if is_lock(self.came.file.path) or not (is_bare or re.search(r"(?i)^[^=:]{0,40}version", self.came.code)):
            return False
        manifest = self.came.file.manifest("new")
        if manifest:
            return manifest.own is not None and manifest.own.line == self.came.number
        return "version" in self.came.file.path.lower() or bool(_OWN.match(self.came.code))


_OWN = re.compile(r"""(?i)\s*(?:(?:const|var|let|export|static|pub)\s+)*[<"']?_*version_*\b|#define \w+_VERSION\b""")


def _skeleton(line: Line) -> str:
    return re.sub(r"[0-9a-f]{7,}|v?\d[\w.+-]*|\s", "", line.text[:600])


def version_steps(change: Change) -> list[Step]:
    """Those of lock files count only where nothing else changes a version."""
    steps: list[Step] = []
    for file in change.code_files:
        for hunk in file.hunks if not is_test(file.path) or not steps else ():
            earlier = {_skeleton(line): line for line in hunk.removed}
            for line in hunk.added if earlier else ():
                if went := earlier.get(_skeleton(line)):
                    pairs = zip(versions_in(went.text), versions_in(line.text), strict=False)
                    steps += [Step(old, new, went, line) for old, new in pairs if old != new]
    return [step for step in steps if not is_lock(step.came.file.path)] or steps


class Pin(NamedTuple):
    """The versions that one entry of a manifest gives."""

    line: Line
    versions: tuple[str, ...]

    def admits(self, version: str) -> bool:
        """Whether the pin is a range that lets this version in."""
        bounds = sorted(map(numbers_of, self.versions))
        is_range = bool(re.search(r"[<>^~]=? ?v?\d", self.line.code))
        is_capped = len(bounds) > 1 and numbers_of(version) > bounds[-1]
        return is_range and bool(bounds) and bounds[0] <= numbers_of(version) and not is_capped


def _is_named(dependency: Dependency, name: str) -> bool:
    ours, theirs = fold(name), fold(dependency.name).removesuffix(".git")
    is_part = "/" in ours and theirs.startswith(f"{ours}/")
    return ours == theirs or theirs.endswith((f"/{ours}", f":{ours}")) or ours.endswith(f"/{theirs}") or is_part


class Pins:
    """The entries for one package in the changed manifests and lock files."""

    def __init__(self, change: Change, name: str) -> None:
        self.change = change
        self.name = name

    @cached_property
    def declared(self) -> dict[Side, list[Pin]]:
        """Every entry, whether it changes or not. Those of lock files come last."""
        from truth_git.evidence.manifests import is_manifest

        short = fold(self.name.rpartition("/")[2])
        files = [file for file in self.change.files if is_manifest(file.path) and short in file.folded_text]
        files.sort(key=lambda file: is_lock(file.path))
        return {side: [pin for file in files[:_MOST_MANIFESTS] for pin in self._in(file, side)] for side in SIDES}

    def _in(self, file: FileChange, side: Side) -> list[Pin]:
        manifest = file.manifest(side)
        pins = []
        letters = max(re.findall(r"[a-z0-9]+", self.name.lower().rpartition("/")[2]), key=len, default="")
        for entry in manifest.dependencies if manifest else ():
            if letters in entry.name.lower() and _is_named(entry, self.name):
                by_id = re.fullmatch(r"[0-9a-f]{40}", entry.version or "")
                written = re.findall(r"\d+(?:\.\d+)*", (entry.remark if by_id else entry.version) or "")
                pins.append(Pin(file.line(side, entry.line), tuple(written)))
        return pins

    def moved(self, side: Side) -> list[Pin]:
        """The entries of one side that the other side lacks."""
        kept = [(pin.line.file, pin.line.text) for pin in self.declared["old" if side == "new" else "new"]]
        moved = []
        for pin in self.declared[side]:
            if (pin.line.file, pin.line.text) in kept:
                kept.remove((pin.line.file, pin.line.text))
            else:
                moved.append(pin)
        return moved

    def is_near(self, step: Step) -> bool:
        """Whether the name stands on the line of a step, or just above it."""
        rows = step.came.file.text("new").split("\n")[max(0, step.came.number - 5) : step.came.number]
        own = rows if re.search(r"(?i)version|rev\b|tag\b", step.came.text) else rows[-1:]
        return fold(self.name.rpartition("/")[2]) in fold(" ".join((*own, step.came.file.path)))
