"""What a project's targets and scripts run, read from its files without running anything."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from truth_git.text.shell import LONGEST_SCRIPT

_FILES = {"make": ("GNUmakefile", "makefile", "Makefile"), "just": ("justfile", "Justfile", ".justfile")}


def read_text(path: str) -> str:
    """Empty for a file that is absent, special or too long to be a script."""
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > 5 * LONGEST_SCRIPT:
            return ""
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read()
    except (OSError, ValueError):
        return ""


def package_script(folder: str, top: str, name: str) -> tuple[str, str] | None:
    """The folder of the nearest package.json, and what its script of that name runs."""
    import json

    while not (text := read_text(os.path.join(folder, "package.json"))) and folder.startswith(top + os.sep):
        folder = os.path.dirname(folder)
    try:
        scripts = json.loads(text)["scripts"]
        return folder, " && ".join([*filter(None, [scripts.get("pre" + name)]), scripts[name]])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


class Line(NamedTuple):
    text: str
    #: The file that it makes, if make may find that up to date and so not run the line.
    unless: str = ""


class Recipes:
    """The targets of a Makefile or a justfile."""

    def __init__(self, program: str, folder: str, file: str, variables: dict[str, str]) -> None:
        names = (file,) if file else _FILES[program]
        text = next(filter(None, (read_text(os.path.join(folder, name)) for name in names)), "")
        self._folder = folder if program == "make" else ""
        self._text = text
        self._variables = {"MAKE": "make"}
        self._needs: dict[str, list[str]] = {}
        self._lines: dict[str, list[str]] = {}
        #: Whether make ignores failures, or runs a recipe as one script.
        self.hides_status = ".IGNORE" in text or ".ONESHELL" in text
        targets: list[str] = []
        for line in text.replace("\\\n", " ").split("\n"):
            if line.startswith("\t" if program == "make" else (" ", "\t")):
                for target in targets:
                    self._lines[target].append(line.strip())
            elif setting := re.match(r"(?:export +)?(\w+) *(?:[:?]?=|::=) *(.*)", line):
                self._variables[setting[1]] = setting[2].strip("\"'") if program == "just" else setting[2]
            elif rule := re.match(r"@?([^\s:#][^:#]*):+([^#;]*);?([^#]*)", line):
                targets = self._expanded(rule[1]).split()[: 1 if program == "just" else None]
                for target in targets:
                    self._needs.setdefault(target, []).extend(rule[2].split() if "=" not in rule[2] else ())
                    self._lines.setdefault(target, []).extend(filter(None, [rule[3].strip()]))
        self._variables |= variables

    @property
    def default(self) -> str:
        first = next((target for target in self._lines if not target.startswith(".")), "all")
        return "all" if "." in first or "$" in first else first

    def reads(self, variable: str) -> bool:
        """Whether a variable of the environment may change a recipe."""
        is_used = re.search(rf"\$[({{$]?{re.escape(variable)}\b", self._text)
        return bool(is_used) and not re.search(rf"(?m)^{re.escape(variable)} *:*=", self._text)

    def lines(self, target: str) -> list[Line] | None:
        """The lines that a target runs, those of its prerequisites first. None if it is not defined here."""
        if target not in self._lines:
            return None
        order: list[str] = []
        self._visit(target, order, set())
        always = set(self._needed_by(".PHONY"))
        for name in order:
            exists = self._folder and os.path.exists(os.path.join(self._folder, name))
            if not exists or not always.isdisjoint(self._needed_by(name)):
                always.add(name)
        return [
            Line(self._expanded(line), "" if name in always else os.path.join(self._folder, name))
            for name in order
            for line in self._lines[name]
        ]

    def _needed_by(self, target: str) -> list[str]:
        return self._expanded(" ".join(self._needs.get(target, ()))).split()

    def _visit(self, target: str, order: list[str], seen: set[str]) -> None:
        if target in self._lines and target not in seen and len(seen) < 100:
            seen.add(target)
            for need in self._needed_by(target):
                self._visit(need, order, seen)
            order.append(target)

    def _expanded(self, line: str) -> str:
        for _ in range(4):
            line = re.sub(
                r"(?<!\$)\$[({](\w+)[)}]|\{\{ *(\w+) *\}\}",
                lambda used: self._variables.get(used[1] or used[2], "cc" if used[1] in ("CC", "CXX") else "")[:1000],
                line[:4000],
            )
        return line.replace("$$", "$")
