"""What a tree says of the project as a whole: its programs, packages and manifests."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from posixpath import basename, dirname
from typing import Any, Concatenate, ParamSpec, TypeVar

from truth_git.audit.selection import is_auxiliary, is_code, is_own_source
from truth_git.audit.tree import Line, Tree
from truth_git.evidence.manifests import is_manifest, read_manifest
from truth_git.evidence.outline import Manifest, Surface
from truth_git.evidence.paths import is_source

P = ParamSpec("P")
T = TypeVar("T")

_NAME = r"[A-Za-z][\w.-]*"
#: For each file that names programs: where it does so, and the names in that place.
_PROGRAMS = {
    "pyproject.toml": (
        r"(?m)^\[(?:project|tool\.poetry)\.scripts\]\s*\n((?:[^\[\n].*\n?|\n)*)",
        rf"(?m)^\W?({_NAME})\W? *=",
    ),
    "setup.cfg": (r"console_scripts *=(.*\n(?:[ \t]+.*\n?)*)", rf"({_NAME}) *= *[\w.]+:"),
    "setup.py": (r"console_scripts\W{1,20}\[([^\]]*)", rf"({_NAME}) *= *[\w.]+:"),
    "package.json": (r'"bin"\s*:\s*\{([^}]*)', rf'"({_NAME})"\s*:'),
    "Cargo.toml": (r"\[\[bin\]\]([^\[]*)", rf'name *= *"({_NAME})"'),
    "Makefile.am": (r"(?m)^bin_PROGRAMS *\+?=(.*)", rf"(?<![\w$(])({_NAME})"),
    "CMakeLists.txt": (r"install\(\s*TARGETS([^)]*)RUNTIME", r"(?<![\w{])([a-z][\w-]*)"),
}
_IN_PATH = re.compile(r"(?:^|/)cmd/([\w-]+)/main\.go$|^(?:bin|exe)/([\w-]+)$|(?:^|/)src/bin/([\w-]+)(?:/main)?\.rs$")
_DECLARES = {
    "flag": re.compile(
        rb"(?:[oO]ption|[aA]rgument|Arg::|arg\(|clap|getopt|\.on\(|Name:|Var|\.(?:Bool|String|U?[iI]nt|Float|Duration|Count))"
    ),
    "subcommand": re.compile(rb"[cC]ommand|add_parser|add_typer|\.group|Use:|Name:|desc "),
}
_TOOLS = frozenset("git sh bash python node npm go cargo make docker setup console test dev rails rake bundle".split())


def remembered(work: Callable[Concatenate[Project, P], T]) -> Callable[Concatenate[Project, P], T]:
    """Works each answer out once for a project, since docs name the same thing again and again."""

    def once(project: Project, /, *args: P.args, **named: P.kwargs) -> T:
        key = (work, *args, *named.items())
        if key not in project.memory:
            project.memory[key] = work(project, *args, **named)
        answer: T = project.memory[key]
        return answer

    return once


class Project:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.memory: dict[tuple[object, ...], Any] = {}

    def _own(self, name: str) -> list[str]:
        return [path for path in self.tree.named.get(name, ()) if is_code(path) and not is_auxiliary(path)]

    @cached_property
    def manifests(self) -> dict[str, Manifest]:
        """Those that may state the project's name or the runtime that it needs."""
        names = ("pyproject.toml", "setup.cfg", "package.json", "Cargo.toml", "go.mod", "pom.xml")
        paths = [
            path for name in names for path in self.tree.named.get(name, ()) if is_code(path) and is_manifest(path)
        ]
        read = {path: read_manifest(path, self.tree.content(path) or b"") for path in paths}
        return {path: manifest for path, manifest in read.items() if manifest}

    @cached_property
    def packages(self) -> dict[str, str]:
        """The manifest of each package that the project publishes, by the package's name."""
        return {each.own.name: path for path, each in self.manifests.items() if each.own and not is_auxiliary(path)}

    @cached_property
    def modules(self) -> dict[str, list[str]]:
        """The folders of each top-level Python package."""
        folders = {dirname(path) for path in self._own("__init__.py")}
        homes = {dirname(path) for name in ("pyproject.toml", "setup.py", "setup.cfg") for path in self._own(name)}
        found: dict[str, list[str]] = {}
        for folder in sorted(folders - {""}):
            if re.sub(r"(?:^|/)(?:src|lib)$", "", dirname(folder)) in {"", *homes} - folders:
                found.setdefault(basename(folder), []).append(folder)
        return found

    @cached_property
    def programs(self) -> frozenset[str]:
        return frozenset(self._programs()) - _TOOLS

    def _programs(self) -> Iterator[str]:
        tree = self.tree
        for name, (place, program) in _PROGRAMS.items():
            for path in self._own(name):
                for section in re.findall(place, tree.text(path).replace("\r", "")):
                    yield from re.findall(program, section)
        for path in tree.files:
            if (found := _IN_PATH.search(path)) and is_code(path) and not is_auxiliary(path):
                yield found[found.lastindex or 0]
        for name, path in self.packages.items():
            home = path.removesuffix(basename(path))
            entry = {"Cargo.toml": "src/main.rs", "go.mod": "main.go"}.get(basename(path))
            if home + entry in tree.files if entry else re.search(r'"bin"\s*:\s*"', tree.text(path)):
                yield basename(re.sub(r"/v\d+$", "", name))

    @remembered
    def offered(self, kind: str, name: str) -> list[tuple[Line, Surface]]:
        """Where the parser saw this flag, subcommand or variable declared."""
        tree = self.tree
        return [
            (tree.line(path, each.line), each)
            for path in tree.holding(name)
            if is_source(path) and _may_offer(tree, path, kind, name.lstrip("-"))
            for each in tree.outline(path).surface
            if each.kind == kind and each.name == name
        ]

    @remembered
    def quoted(self, name: str) -> list[Line]:
        """Lines of code on which the name is a whole string."""
        paths = self.tree.holding(name)
        forms = [f"{mark}{name}{end}" for mark in "\"'" for end in (mark, *(["="] if name.startswith("-") else []))]
        lines = [line for form in forms for line in self.tree.lines_with(form, paths) if not line.is_comment]
        return sorted(lines, key=lambda line: (is_auxiliary(line.path), not is_source(line.path)))

    @remembered
    def uses(self, *words: str) -> Line | None:
        """A line of the product's own source with one of these in its code, or as a string of its own."""
        lines = (line for word in words for line in self.tree.lines_with(word) if not _in_sentence(line, word))
        return next((line for line in lines if is_own_source(line.path) and not line.is_comment), None)

    def mostly_own(self, names: tuple[str, ...], least: int = 2) -> bool:
        """Whether the code holds at least two in three of these."""
        held = sum(bool(self.tree.holding(name)) for name in names)
        return held >= least and 3 * held >= 2 * len(names)


def _may_offer(tree: Tree, path: str, kind: str, name: str) -> bool:
    """A common word stands in hundreds of files, and few of them are worth parsing."""
    content = tree.content(path) or b""
    if kind == "env":
        return name.encode() in content
    if not path.endswith((".go", ".js", ".ts", ".mjs", ".java", ".rb")):
        return bool(_DECLARES[kind].search(content)) and (
            not path.endswith(".rs") or b"clap" in content or b"#[arg" in content or b"Subcommand" in content
        )
    if not any(mark + name.encode() in content for mark in (b'"', b"'", b"`", b"-")) and path.endswith(".go"):
        return False
    for line in tree.lines_with(name, [path]):
        if re.search(rf"""(?:["'`-]|^\s*){re.escape(name)}\b""", line.text):
            opening = " ".join(tree.lines(path)[max(line.number - 2, 0) : line.number])
            if _DECLARES[kind].search(opening.rpartition(name)[0].encode()):
                return True
    return False


def _in_sentence(line: Line, word: str) -> bool:
    before, _, after = line.text.partition(word)
    return bool(before.count('"') % 2) and " " in (before[-1:], after[:1])
