"""Proving that a change leaves the program the same, up to renames and moves of whole definitions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from posixpath import basename, dirname
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange
from truth_git.evidence.leftovers import files_naming
from truth_git.evidence.paths import is_project_page, is_source, is_test
from truth_git.evidence.syntax.code import MOST_FILES, Token, leaves, node_at, tokens_of
from truth_git.evidence.syntax.idioms import idioms_of

#: Nodes whose place in a file does not matter. What a decorator or an attribute registers may depend on it.
_MOVABLE = re.compile(r"(?:function|method|class|type)_(?:definition|declaration)|method|function_item")
_RENAMABLE = ("function", "method", "class", "type", "constant", "variable", "macro")
_MOST_NAMES, _MOST_UNITS = 8, 1000


class Unit:
    """A statement or definition at the top of a file."""

    def __init__(self, file: FileChange, tokens: Sequence[Token]) -> None:
        self.file, self.tokens = file, tokens
        self.folder, self.module = dirname(file.path), basename(file.path).partition(".")[0]
        self.form = tuple("" if token.kind == "name" else token.text for token in tokens)
        self.names = [token.text for token in tokens if token.kind == "name"]
        self.words = set(re.findall(r"\w+", " ".join(token.text for token in leaves(tokens))))
        self.is_import = tokens[0].kind == "import" or tokens[0].text == "package_clause"
        head = [token.text for token in tokens[:3] if token.kind == "open"]
        self.is_movable = any(map(_MOVABLE.fullmatch, head)) and not any("decorat" in each for each in head)


Pair = tuple[Unit, Unit]


class Sameness(NamedTuple):
    renames: dict[str, str]
    moved: list[str]


def prove_same(change: Change) -> Sameness | None:
    """Of all but the project's pages and the tests. Where no other source changes, the claim is about the tests."""
    files = [file for file in change.files if not (file.is_prose and is_project_page(file.path))]
    if any(is_source(file.path) and not is_test(file.path) for file in files):
        files = [file for file in files if not is_test(file.path)]
    if len(files) > MOST_FILES or not all(map(_stays, files)):
        return None
    files = [file for file in files if not _keeps_its_tree(file)]
    streams = {
        (side, file): tokens_of(file, side) if idioms_of(file.path) else None for file in files for side in SIDES
    }
    if None in streams.values():
        return None
    old, new = ([unit for file in files for unit in _units(file, streams[side, file] or [])] for side in SIDES)
    pairs = _paired(*([unit for unit in side if not unit.is_import] for side in (old, new)))
    if pairs is None or (renames := _renames(pairs, old, change)) is None:
        return None
    moves = [(before, after) for before, after in pairs if before.file is not after.file]
    is_sound = _moves_resolve(moves, pairs, old, new, change) if moves else _imports(old, renames) == _imports(new, {})
    return Sameness(renames, [after.names[0] for _, after in moves]) if is_sound else None


def _stays(file: FileChange) -> bool:
    return file.status == "added" or (file.status == "edited" and file.entry.old_mode == file.entry.new_mode)


def _keeps_its_tree(file: FileChange) -> bool:
    before, after = map(file.shape, SIDES)
    return bool(before and after and before.code == after.code)


def _units(file: FileChange, tokens: list[Token]) -> Iterator[Unit]:
    at = 1
    while at < len(tokens) - 1:
        yield Unit(file, node := node_at(tokens, at))
        at += len(node)


def _paired(old: list[Unit], new: list[Unit]) -> list[Pair] | None:
    """Each unit goes with one of the same form, and of those with the one that is most like it."""
    if len(old) != len(new) or len(old) > _MOST_UNITS:
        return None
    spare: dict[tuple[str, ...], list[Unit]] = {}
    for unit in new:
        spare.setdefault(unit.form, []).append(unit)
    pairs = []
    for unit in old:
        if not (alike := spare.get(unit.form)):
            return None
        choice = alike if unit.is_movable else alike[:1]
        best = max(choice, key=lambda each: (each.names == unit.names, each.file is unit.file))
        alike.remove(best)
        pairs.append((unit, best))
    fixed = [[(unit.file, unit.form) for unit in side if not unit.is_movable] for side in (old, new)]
    is_in_order = fixed[0] == fixed[1] and all(_keeps_its_place(a, b, old, new) for a, b in pairs if a.is_movable)
    return pairs if is_in_order else None


def _keeps_its_place(before: Unit, after: Unit, old: list[Unit], new: list[Unit]) -> bool:
    """Whether it passes no statement, which may need it or be its attribute, and no definition of the same name."""

    def passed(unit: Unit, side: list[Unit]) -> list[tuple[str, ...]]:
        above = (each for each in side if each.file is unit.file and each.tokens[0].line < unit.tokens[0].line)
        return [each.form for each in above if not each.is_movable or each.names[:1] == unit.names[:1]]

    if before.file is after.file:
        return passed(before, old) == passed(after, new)
    return all("attribute_item" not in form[:1] for form in passed(before, old)[-1:] + passed(after, new)[-1:])


def _renames(pairs: list[Pair], old: list[Unit], change: Change) -> dict[str, str] | None:
    """Each must be of something that the change defines, to a name that was free, and leave no use behind."""
    shared: dict[str, str] = {}
    local: dict[str, str] = {}
    for before, after in pairs:
        mapping = set(zip(before.names, after.names, strict=True))
        for was, now in ((was, now) for was, now in mapping if was != now):
            if was in after.words or now in before.words or sum(was == a or now == b for a, b in mapping) > 1:
                return None
            if (local if _is_local(was, before) else shared).setdefault(was, now) != now and was in shared:
                return None
    taken = set().union(*(unit.words for unit in old)) if shared else set()
    if len(shared) > _MOST_NAMES or taken & set(shared.values()) or len(set(shared.values())) < len(shared):
        return None
    files = {unit.file for unit in old}
    for was in shared:
        kinds = {each.kind for file in files for each in file.definitions("old", was)}
        if not kinds or not kinds <= set(_RENAMABLE) or was.startswith("__") or files_naming(was, change) != []:
            return None
    return local | shared


def _is_local(name: str, unit: Unit) -> bool:
    code = leaves(unit.tokens)
    inside = [each for each in unit.file.definitions("old", name) if code[0].line <= each.line <= code[-1].line]
    is_member = any(a.text in (".", "->", "::", "global") and b.text == name for a, b in pairwise(code))
    return bool(inside) and not is_member and all(each.kind == "variable" and each.parents for each in inside)


def _imports(units: list[Unit], renames: dict[str, str]) -> list[tuple[FileChange, list[str]]]:
    imports = (unit for unit in units if unit.is_import)
    return [(unit.file, [renames.get(token.text, token.text) for token in leaves(unit.tokens)]) for unit in imports]


def _known(file: FileChange, units: list[Unit]) -> set[str]:
    """The names that a file imports, or defines at its top. In Go, all files of a folder share their definitions."""
    imported = {word for unit in units if unit.file is file and unit.is_import for word in unit.words}
    kin = (unit for unit in units if unit.file is file or (file.suffix == "go" and unit.folder == dirname(file.path)))
    return imported | {name for unit in kin if not unit.is_import for name in unit.names[:1]}


def _moves_resolve(moves: list[Pair], pairs: list[Pair], old: list[Unit], new: list[Unit], change: Change) -> bool:
    """Whether all code still finds what it uses, and imports differ only by leading to what has moved."""
    before, after = ({file: _known(file, side) for file in {unit.file for unit in side}} for side in (old, new))
    if len(moves) > _MOST_NAMES or not all(b.names and a.file.suffix == b.file.suffix for a, b in moves):
        return False
    if not all(a.names == b.names and before[a.file].intersection(a.names) <= after[b.file] for a, b in pairs):
        return False
    had, has = ([unit for unit in side if unit.is_import] for side in (old, new))
    free = {word for _, b in moves for word in (*re.findall(r"\w+", b.file.path), b.names[0], "from", "import", "js")}
    lost = set().union(*(unit.words for unit in had)).difference(*(unit.words for unit in has))
    if not all(unit.words <= free or any(unit.words <= each.words for each in had) for unit in has):
        return False
    return lost <= {a.module for a, _ in moves} and all(_is_found(*move, has, change) for move in moves)


def _is_found(before: Unit, after: Unit, imports: list[Unit], change: Change) -> bool:
    if after.file.suffix == "go":
        # A suffix such as _linux confines a file to some builds.
        return before.folder == after.folder and "_" not in before.module + after.module
    importers = {unit.file.path for unit in imports if {after.names[0], after.module} <= unit.words}
    if before.file.path in importers and after.file.suffix == "py":
        return True
    users = files_naming(after.names[0], change)
    return users is not None and {file.path for file in users} <= importers | {after.file.path}
