"""Versions that a change writes: of dependencies, of tools, and of the project itself."""

import re
from collections.abc import Callable
from typing import NamedTuple

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.paths import is_lock, is_test
from truth_git.report import Evidence

_VERSION = re.compile(
    r"(?<![\d.])(?:(?<![A-Za-z])v\d+(?:\.\d+)*|(?<=<version>)\d+(?=<)|\d+(?:\.\d+)+(?:(?:a|b|rc)\d+)?)(?!\d)"
)
_OWN = r"""(?i)\s*(?:(?:const|var|let|export|static|pub)\s+)*[<"']?_*version_*(?:name)?\b|#define \w+_VERSION\b"""


def numbers_of(version: str) -> tuple[int, ...]:
    found = re.search(r"\d{1,14}(?:\.\d{1,14})*", version)
    return tuple(map(int, found[0].split("."))) if found else ()


def same_version(said: str, written: str) -> bool:
    """3.1 names 3.1.0 and 3.1.4, but 3.1.4 does not name 3.1."""
    ours, theirs = numbers_of(said), numbers_of(written)
    previews = {found[0] for version in (said, written) if (found := re.search(r"(?<=\d)(?:a|b|rc)\d+$", version))}
    return bool(ours) and (*theirs, 0, 0)[: len(ours)] == ours and len(previews) < 2


def versions_in(text: str) -> list[str]:
    return _VERSION.findall(text[:600])


def line_with_version(lines_holding: Callable[[str], list[Line]], side: Side, version: str) -> Line | None:
    digits = ".".join(map(str, numbers_of(version))).removesuffix(".0").removesuffix(".0")
    lines = (line for line in lines_holding(digits) if line.side == side)
    return next((line for line in lines if any(same_version(version, each) for each in versions_in(line.text))), None)


class Step(NamedTuple):
    """One version giving way to another, on lines that are otherwise alike."""

    old: str
    new: str
    went: Line
    came: Line

    def __str__(self) -> str:
        return f"{self.old} gives way to {self.new}"

    def cite(self) -> tuple[Evidence, Evidence]:
        return self.went.cite(), self.came.cite()

    def is_contrary_to(self, verb: str) -> bool:
        old, new = numbers_of(self.old), numbers_of(self.new)
        return (verb == "downgrade" and new > old) or (verb == "upgrade" and new < old)

    @property
    def is_interim(self) -> bool:
        return bool(re.search(r"(?i)snapshot|\.dev|-next|-dev", self.came.text + self.went.text))

    @property
    def package(self) -> str | None:
        manifest = self.came.file.manifest("new")
        entries = manifest.dependencies if manifest else ()
        return next((entry.name for entry in entries if entry.line == self.came.number), None)

    @property
    def is_own(self) -> bool:
        """Whether it is the version of the project itself."""
        is_bare = bool(re.fullmatch(r"\s*v?\d\S*\s*", self.came.text))
        if is_lock(self.came.file.path) or not (is_bare or re.search(r"(?i)^[^=:]{0,40}version", self.came.code)):
            return False
        manifest = self.came.file.manifest("new")
        if manifest:
            return manifest.own is not None and manifest.own.line == self.came.number
        return "version" in self.came.file.path.lower() or bool(re.match(_OWN, self.came.code))


def _skeleton(line: Line) -> str:
    return re.sub(r"[0-9a-f]{7,}|v?\d[\w.+-]*|\s", "", line.text[:600])


def version_steps(code_files: list[FileChange]) -> list[Step]:
    """Those of lock files count only where nothing else changes a version."""
    steps: list[Step] = []
    for file in code_files:
        for hunk in file.hunks if not is_test(file.path) or not steps else ():
            versioned = [line for line in hunk.added if _VERSION.search(line.text[:600])] if hunk.removed else []
            earlier = {_skeleton(line): line for line in hunk.removed} if versioned else {}
            for line in versioned:
                if went := earlier.get(_skeleton(line)):
                    pairs = zip(versions_in(went.text), versions_in(line.text), strict=False)
                    steps += [Step(old, new, went, line) for old, new in pairs if old != new]
    return [step for step in steps if not is_lock(step.came.file.path)] or steps
