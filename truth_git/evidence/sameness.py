"""Proving that a change leaves the program the same, up to renames or to moves of whole definitions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from posixpath import basename, dirname

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange
from truth_git.evidence.leftovers import files_naming, is_gone
from truth_git.evidence.paths import is_project_page
from truth_git.evidence.syntax.code import MOST_FILES, Token, changed_code, leaves, node_at, spelled, tokens_of
from truth_git.evidence.syntax.idioms import idioms_of

_DEFINITION = r"(?:function|method|class|type)_(?:definition|declaration)|method|function_item"
_RENAMABLE = {"function", "method", "class", "type", "constant", "variable", "macro"}
_LAYOUT = frozenset("from import package ( ) , ; . |".split())
_MOST_NAMES, _MOST_UNITS = 8, 500


class Unit:
    """A statement or definition at the top of a file."""

    def __init__(self, file: FileChange, tokens: Sequence[Token], *, is_decorated: bool) -> None:
        self.file, self.tokens, self.module = file, tokens, basename(file.path).partition(".")[0]
        self.code = tuple(token.text for token in tokens)
        self.form = tuple("" if token.kind == "name" else token.text for token in tokens)
        self.names = [token.text for token in tokens if token.kind == "name"]
        self.words = set(re.findall(r"\w+", spelled(tokens, strings=True)))
        self.is_import = tokens[0].kind == "import" or self.code[0] == "package_clause"
        self.is_movable = bool(self.names and re.fullmatch(_DEFINITION, self.code[0])) and not is_decorated


def prove_same(change: Change) -> str | None:
    """All that differs outside the project's pages, such as "renaming a". Empty for comments and layout alone."""
    files = [file for file in change.files if not (file.is_prose and is_project_page(file.path))]
    if len(files) > MOST_FILES or not all(map(_stays, files)):
        return None
    # Only in a program can something be renamed or moved.
    programs = [file for file in files if idioms_of(file.path)]
    if not all(_keeps_its_tree(file) for file in files if file not in programs) or not _keeps_its_marks(programs):
        return None
    files = [file for file in programs if not _keeps_its_tree(file)]
    streams = {(side, file): tokens_of(file, side) for file in files for side in SIDES}
    if None in streams.values() or not all(streams["new", file] for file in files):
        return None
    old, new = ([unit for file in files for unit in _units(file, list(streams[side, file] or ()))] for side in SIDES)
    if not files or len(old) > _MOST_UNITS:
        return None if files else ""
    return _renames(old, new, change) or _moves(old, new, change)


def _stays(file: FileChange) -> bool:
    return file.status == "added" or (file.status == "edited" and file.entry.old_mode == file.entry.new_mode)


def _keeps_its_marks(files: list[FileChange]) -> bool:
    """Renames and moves keep every keyword, operator and literal. Counting them spares a walk over whole files."""
    counts = {side: Counter[str]() for side in SIDES}
    for line, tokens in changed_code(files).items():
        counts[line.side].update(each.text for each in tokens if each.kind in ("mark", "literal"))
    return _LAYOUT.issuperset((counts["old"] - counts["new"]) + (counts["new"] - counts["old"]))


def _keeps_its_tree(file: FileChange) -> bool:
    before = file.shape("old")
    return bool(before and (after := file.shape("new")) and before.code == after.code)


def _units(file: FileChange, tokens: list[Token]) -> Iterator[Unit]:
    at, is_decorated = 1, False
    while at < len(tokens) - 1:
        yield Unit(file, node := node_at(tokens, at), is_decorated=is_decorated)
        at, is_decorated = at + len(node), node[0].text.startswith(("attribute", "//"))


def _renames(old: list[Unit], new: list[Unit], change: Change) -> str | None:
    if [(unit.file, unit.form) for unit in old] != [(unit.file, unit.form) for unit in new]:
        return None
    local, shared = set[tuple[str, str]](), set[tuple[str, str]]()
    for before, after in zip(old, new, strict=True):
        pairs = {(was, now) for was, now in zip(before.names, after.names, strict=True) if was != now}
        if not _is_one_to_one(pairs) or any(was in after.words or now in before.words for was, now in pairs):
            return None
        for pair in pairs:
            (local if _is_local(pair[0], before) else shared).add(pair)
    is_sound = (
        len(shared) <= _MOST_NAMES and _is_one_to_one(shared) and all(_is_whole(*each, old, change) for each in shared)
    )
    return _told("renaming", [was for was, _ in local | shared]) if is_sound else None


def _is_one_to_one(pairs: set[tuple[str, str]]) -> bool:
    return len(pairs) == len(dict(pairs)) == len({now for _, now in pairs})


def _is_local(name: str, unit: Unit) -> bool:
    code = leaves(unit.tokens)
    inside = [each for each in unit.file.definitions("old", name) if code[0].line <= each.line <= code[-1].line]
    is_shared = any(a.text in (".", "->", "::", "global") and b.text == name for a, b in pairwise(code))
    are_variables = {(each.kind, bool(each.parents)) for each in inside} == {("variable", True)}
    return are_variables and not is_shared and "sh" not in unit.file.suffix


def _is_whole(was: str, now: str, old: list[Unit], change: Change) -> bool:
    """Whether the change defines the name, gives it one that was free, and leaves no use behind."""
    files = {unit.file for unit in old}
    found = [each for file in files for each in file.definitions("old", was)]
    # What nothing here uses is called from outside, by its name: `main`, a handler, an override.
    is_used = 0 < len(found) < sum(unit.names.count(was) for unit in old) and not was.startswith("__")
    if not is_used or any(each.kind not in _RENAMABLE for each in found) or any(now in unit.words for unit in old):
        return False
    users = files_naming(now, change)
    return users is not None and files.issuperset(users) and is_gone(was, change)


def _moves(old: list[Unit], new: list[Unit], change: Change) -> str | None:
    had, has = ([unit for unit in side if not unit.is_import] for side in (old, new))
    statements = [[(unit.file, unit.code) for unit in side if not unit.is_movable] for side in (had, has)]
    if statements[0] != statements[1] or Counter(unit.code for unit in had) != Counter(unit.code for unit in has):
        return None
    pairs = list(zip(*(sorted(side, key=lambda unit: unit.code) for side in (had, has)), strict=True))
    moves = [(a, b) for a, b in pairs if a.file is not b.file]
    if len(moves) > _MOST_NAMES or not _imports_follow(old, new, moves):
        return None
    left, come = ([move[end] for move in moves] for end in (0, 1))
    for a, b in pairs:
        (meant, earlier, passed), (means, above, passes) = _setting(a, old, left), _setting(b, new, come)
        if meant != means or not earlier <= above or (a.file is b.file and passed != passes):
            return None
    moved = [unit.names[0] for unit in come] or [b.names[0] for a, b in pairs if had.index(a) > has.index(b)]
    return _told("moving", moved) if all(_is_found(*move, new, change) for move in moves) else None


def _setting(unit: Unit, side: list[Unit], moved: list[Unit]) -> tuple[object, set[str], int]:
    """What its names stand for, which of them must be bound before it, and how many statements run before it."""
    meanings: dict[str, list[object]] = {}
    earlier, passed = set[str](), 0
    # All files of a Go package share their definitions.
    for other in (each for each in side if each.file is unit.file and (each.is_import or each.file.suffix != "go")):
        names = unit.words.intersection(other.words if other.is_import else other.names[: other.is_movable or None]) - {
            "import"
        }
        for name in names:
            home: list[object] = [each.code for each in moved if each.names[0] == name and each.module in other.words]
            meanings.setdefault(name, []).append(
                (home[0] if home else _source(other, name)) if other.is_import else other.code
            )
        if other.tokens[0].line < unit.tokens[0].line:
            earlier |= set() if other.code[0].startswith("function") else names
            passed += not (other.is_import or other.is_movable)
    return meanings, earlier, passed


def _source(statement: Unit, name: str) -> object:
    """Where an import takes a name from."""
    text = spelled(statement.tokens, strings=True)
    if statement.file.suffix == "go":
        return [each for each in statement.code if each.strip('"').rpartition("/")[2] == name] or text
    return dirname(statement.file.path) * ("from." in text), text if " as " in text else text.partition(" import ")[0]


def _imports_follow(old: list[Unit], new: list[Unit], moves: list[tuple[Unit, Unit]]) -> bool:
    """Loading a module may do something, so imports may differ only by leading to what has moved."""
    had, has = ([(unit.file, unit.code) for unit in side if unit.is_import] for side in (old, new))
    before, after = ({word for unit in side if unit.is_import for word in unit.words} for side in (old, new))
    free = {word for move in moves for unit in move for word in (*re.findall(r"\w+", unit.file.path), unit.names[0])}
    return before ^ after <= free | {"from", "import"} if moves else had == has


def _is_found(before: Unit, after: Unit, new: list[Unit], change: Change) -> bool:
    """Whether its users find it in its new file."""
    suffixes, name = {before.file.suffix, after.file.suffix}, after.names[0]
    if suffixes == {"go"}:
        # An ending such as _linux, or a build tag, confines a file to some builds.
        is_confined = "_" in before.module + after.module or "go:build" in before.file.text("old") + after.file.text(
            "new"
        )
        return dirname(before.file.path) == dirname(after.file.path) and not is_confined
    if suffixes != {"py"} or after.words & {"global", "globals", "__file__", "__name__"}:
        return False
    importers = {unit.file for unit in new if unit.is_import and {name, after.module} <= unit.words}
    users = [] if before.file in importers else files_naming(name, change)
    return users is not None and importers.union([after.file]).issuperset(users)


def _told(way: str, names: list[str]) -> str | None:
    return f"{way} {', '.join(sorted(set(names))[:3])}" if names else None
