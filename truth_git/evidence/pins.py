"""The entries of manifests and lock files, before and after a change."""

import re
from functools import cached_property
from typing import NamedTuple, Self

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Line, Side, opposite
from truth_git.evidence.outline import Dependency
from truth_git.evidence.paths import is_lock
from truth_git.evidence.versions import Step, numbers_of, same_version, versions_in
from truth_git.text.spelling import fold

_MOST_MANIFESTS = 12
_OWN_MANIFESTS = ("pyproject.toml", "package.json", "Cargo.toml", "pom.xml", "setup.cfg")


class Pin(NamedTuple):
    """The versions that one entry gives."""

    line: Line
    versions: tuple[str, ...]

    @classmethod
    def on(cls, line: Line) -> Self:
        return cls(
            line, tuple(re.findall(r"(?<=[<>=^~] )\d[\d.]*|(?<=[<>=^~])\d[\d.]*", line.code) or versions_in(line.code))
        )

    def has(self, version: str) -> bool:
        return any(same_version(version, each) for each in self.versions)

    @property
    def is_by_id(self) -> bool:
        return bool(re.search(r"@[0-9a-f]{40}\b", self.line.code))

    @property
    def is_ceiling(self) -> bool:
        return len(self.versions) == 1 and bool(re.search(r"<=? ?v?\d", self.line.code))

    def admits(self, version: str) -> bool:
        """Whether the pin is a range that lets this version in."""
        bounds, said = sorted(map(numbers_of, self.versions)), numbers_of(version)
        if not bounds or not re.search(r"[<>^~]=? ?v?\d", self.line.code):
            return False
        return said <= bounds[0] if self.is_ceiling else bounds[0] <= said and (len(bounds) == 1 or said <= bounds[-1])


def _is_named(dependency: Dependency, name: str) -> bool:
    ours, theirs = fold(name), fold(dependency.name).removesuffix(".git")
    is_part = "/" in ours and theirs.startswith(f"{ours}/")
    return (
        ours == theirs
        or theirs.endswith((f"/{ours}", f":{ours}"))
        or ours.endswith((f"/{theirs}", f":{theirs}"))
        or is_part
    )


def _pin(file: FileChange, side: Side, entry: Dependency) -> Pin:
    by_id = re.fullmatch(r"[0-9a-f]{40}", entry.version or "")
    return Pin(
        file.line(side, entry.line),
        tuple(re.findall(r"\d+(?:\.\d+)*(?:(?:a|b|rc)\d+)?", (entry.remark if by_id else entry.version) or "")),
    )


def _pins_in(file: FileChange, side: Side, name: str) -> list[Pin]:
    manifest = file.manifest(side)
    # A lock file has thousands of entries, so a cheap test comes first.
    letters = max(re.findall(r"[a-z0-9]+", name.lower().rpartition("/")[2]), key=len, default="")
    entries = manifest.dependencies if manifest else ()
    return [_pin(file, side, entry) for entry in entries if letters in entry.name.lower() and _is_named(entry, name)]


class Pins:
    """The entries for one package in the changed manifests and lock files."""

    def __init__(self, change: Change, name: str) -> None:
        self.change = change
        self.name = name

    @cached_property
    def declared(self) -> dict[Side, list[Pin]]:
        """Every entry, whether it changes or not. Those of lock files come last."""
        short = fold(self.name.rpartition("/")[2])
        files = sorted(
            (file for file in self.change.manifests if file.holds(short)), key=lambda file: is_lock(file.path)
        )
        return {
            side: [pin for file in files[:_MOST_MANIFESTS] for pin in _pins_in(file, side, self.name)] for side in SIDES
        }

    def listed(self, side: Side) -> list[Pin]:
        return [pin for pin in self.declared[side] if not is_lock(pin.line.file.path)]

    def moved(self, side: Side) -> list[Pin]:
        """The entries of one side that the other side lacks."""
        kept = [(pin.line.file, pin.line.text) for pin in self.declared[opposite(side)]]
        moved = []
        for pin in self.declared[side]:
            if (pin.line.file, pin.line.text) in kept:
                kept.remove((pin.line.file, pin.line.text))
            else:
                moved.append(pin)
        return moved

    @cached_property
    def fate(self) -> str:
        before, after = len(self.listed("old")), len(self.listed("new"))
        if before != after:
            return "added" if after > before else "removed"
        return "bumped" if self.moved("old") or self.moved("new") else "unchanged"

    def steps_among(self, steps: list[Step]) -> list[Step]:
        """The steps that its entries take."""
        before, after = ([pin for pin in self.moved(side) if pin.versions] for side in SIDES)
        lines = {(pin.line.file, pin.line.number) for pin in after}
        own = [step for step in steps if (step.came.file, step.came.number) in lines]
        if own or not (before and after) or before[0].versions == after[0].versions:
            return own
        return [Step(before[0].versions[0], after[0].versions[0], before[0].line, after[0].line)]

    def is_near(self, step: Step) -> bool:
        """Whether the name stands on the line of a step, or just above it."""
        rows = step.came.file.rows("new")[max(0, step.came.number - 5) : step.came.number]
        own = rows if re.search(r"(?i)version|rev\b|tag\b", step.came.text) else rows[-1:]
        return fold(re.split("[/:]", self.name)[-1]) in fold(" ".join((*own, step.came.file.path)))


def packages_moved(change: Change, fate: str) -> list[str]:
    """Those that are "added", "removed" or "bumped"."""
    found: list[str] = []
    for file in [file for file in change.manifests if not is_lock(file.path)][:_MOST_MANIFESTS]:
        old, new = (
            {each.name: each.version for each in listed.dependencies} if (listed := file.manifest(side)) else {}
            for side in SIDES
        )
        bumped = {name for name in old.keys() & new.keys() if old[name] != new[name]}
        found += sorted({"added": new.keys() - old.keys(), "removed": old.keys() - new.keys()}.get(fate, bumped))
    return found


def standing_pins(change: Change, name: str) -> list[Pin]:
    """The entries for a package anywhere in the new tree. With no name, the project's own version at its root."""
    if name:
        paths = dict.fromkeys(match.path for match in change.search(name))
        return [pin for path in list(paths)[:200] for pin in _pins_in(change.unchanged_file(path), "new", name)]
    manifests = ((file, file.manifest("new")) for file in map(change.unchanged_file, _OWN_MANIFESTS))
    return [_pin(file, "new", manifest.own) for file, manifest in manifests if manifest and manifest.own]
