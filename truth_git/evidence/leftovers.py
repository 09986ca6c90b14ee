"""Where the old name of something that was renamed is still used."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname, normpath
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Line
from truth_git.evidence.outline import Definition
from truth_git.evidence.paths import DATA_SUFFIXES, is_prose, is_text
from truth_git.evidence.syntax.code import MOST_FILES, Token, imports_in, leaves, spelled, tokens_of
from truth_git.evidence.syntax.idioms import idioms_of
from truth_git.evidence.syntax.worker import DEADLINE
from truth_git.git.search import grep
from truth_git.text.spelling import column_of, parts_of

_SHARED = ("function", "method", "class", "type", "constant", "macro", "field", "variant")
_MOST_MATCHES = 1500
#: With one of these, a file has names that it does not spell out.
_ANY_NAME = (
    r"\ndef __getattr__|method_missing|(?:import|export) \*(?! as)|\n(?:pub )?use (?!super::\*).*::\*|globals\(\)"
)


class Leftover(NamedTuple):
    line: Line
    #: Whether the name there can only mean what was renamed.
    is_certain: bool


def files_naming(name: str, change: Change) -> list[FileChange] | None:
    """The files of the new tree, other than prose, with `name` as a whole word. None if they cannot all be found."""
    gaps = len(change.gaps)
    matches = change.search(name)
    paths = [path for path in dict.fromkeys(match.path for match in matches) if not is_prose(path)]
    changed = {file.new_path: file for file in change.files}
    files = [changed.get(path) or change.unchanged_file(path) for path in paths[: 5 * MOST_FILES]]
    if len(change.gaps) > gaps or len(matches) > _MOST_MATCHES or len(files) < len(paths):
        return None
    return [file for file in files if file.content("new") is None or column_of(name, file.text("new")) >= 0]


def is_gone(name: str, change: Change) -> bool:
    """Whether no file but prose has it. In a partial clone, a search that finds something passes over missing files."""
    found = files_naming(name, change) == [] and grep(change.repo, change.pair.tree, {name}, DATA_SUFFIXES, DEADLINE)
    return bool(found and not any(map(is_text, found.unread)))


def renamed(old: str, new: str, change: Change) -> tuple[FileChange, Definition] | None:
    """The one definition of `old` that the change turns into one of `new`."""
    files = [file for file in change.code_files if old in file.patch and new in file.patch and idioms_of(file.path)]
    found = [
        (file, each)
        for file in files[:MOST_FILES]
        for each in file.definitions("old", old)
        if (each.kind in _SHARED or not each.parents) and any(line.number == each.line for line in file.removed)
    ]
    return next(((file, each) for file, each in found if file.definitions("new", new)), None)


def leftovers(home: FileChange, definition: Definition, files: list[FileChange]) -> list[Leftover]:
    """None of them if the old name may still be defined, as an alias is, where its users could find it."""
    name, family = definition.name, getattr(idioms_of(home.path), "family", None)
    related = [file for file in files if getattr(idioms_of(file.path), "family", None) == family]
    if len(related) > MOST_FILES or _binds(home, name, home) or _imports(home, name):
        return []
    binding = [file for file in related if _binds(file, name, home)]
    # Another file of a Go package, or a module of the same name, may be the one that is meant.
    place = dirname if family == "go" else basename
    if any(place(file.path) == place(home.path) for file in binding):
        return []
    # A name of one word, or one that is defined elsewhere too, may well mean something else.
    is_distinct = len(parts_of(name)) > 1 and not binding
    uses = [use for file in related if file not in binding for use in _uses(file, home, definition, is_distinct)]
    return sorted(uses, key=lambda use: not use.is_certain)


def _binds(file: FileChange, name: str, home: FileChange) -> bool:
    """Whether it may give the name a meaning of its own."""
    uses = ("argument", "extension", "key") if file.suffix in ("go", "rs") else ("argument",)
    if not file.is_complete("new") or any(each.kind not in uses for each in file.definitions("new", name)):
        return True
    is_open = basename(file.path) == basename(home.path) and re.search(_ANY_NAME, file.text("new"))
    return bool(
        is_open
        or re.search(rf"\b(?:as|for|alias|alias_method) :?{name}\b(?! ?\{{)|\b{name}(?:, \w+)* :=", file.text("new"))
    )


def _imports(file: FileChange, name: str) -> list[list[Token]]:
    return [each for each in imports_in(tokens_of(file, "new") or []) if any(token.text == name for token in each)]


def _uses(file: FileChange, home: FileChange, definition: Definition, is_distinct: bool) -> Iterator[Leftover]:
    name, is_global = definition.name, not definition.parents
    if statements := _imports(file, name):
        for each in statements:
            is_tried = re.search("try|raises|suppress", file.line("new", each[0].line - 1).text)
            is_certain = _is_from(spelled(each, strings=True), file, home)
            if is_global and not is_tried and (is_certain or is_distinct):
                yield Leftover(file.line("new", next(token.line for token in each if token.text == name)), is_certain)
        return
    code, written = leaves(tokens_of(file, "new") or []), {line.number for line in file.added}
    # On a line that the change writes, it may be a built-in name that the old one hid.
    uses = [at for at, token in enumerate(code[:-1]) if token[:2] == ("name", name) and token.line not in written]
    is_near = file.path == home.path or (home.suffix == "go" and dirname(file.path) == dirname(home.path))
    are_calls = all(code[at + 1].text == "(" and code[at - 1].text not in (".", "?.", "::") for at in uses)
    # In other languages a bare call may be of a method, or of an overload.
    is_certain = is_global and is_near and are_calls and home.suffix in ("py", "go", "js", "ts", "rs")
    module = basename(dirname(home.path) if home.suffix == "go" else home.path).partition(".")[0]
    owners = (definition.parents[-1], *("self", "this") * is_near) if definition.parents else (module,)
    for at in uses:
        owner = code[at - 2].text if code[at - 1].text in (".", "::", "->") else None
        # After another owner, as in `io.LimitReader`, it is no top-level name of this module.
        if is_certain or owner in owners or (is_distinct and not (owner and is_global)):
            yield Leftover(file.line("new", code[at].line), is_certain)


def _is_from(statement: str, file: FileChange, home: FileChange) -> bool:
    """Whether an import takes names from the module `home`, by a path that is relative or of several parts."""
    module = re.sub(r"(?:/(?:__init__|index|mod))?\.\w+$", "", home.path)
    if found := re.search(r"from\"(\.[^\"]*?)(?:\.[cm]?[jt]sx?)?\"", statement):
        return normpath(f"{dirname(file.path)}/{found[1]}") == module
    found = re.match(r"from ?(\.*)([\w.]+) import|(?:pub )?use (crate::)([\w:]+)::", statement)
    if not found:
        return False
    path = re.sub(r"\.|::", "/", found[2] or found[4])
    if found[1]:
        return normpath(f"{dirname(file.path) or '.'}/{'../' * (len(found[1]) - 1)}{path}") == module
    root = file.path.rpartition("src/")[0] + "src/" if found[3] else ""
    return module in (root + path, f"src/{path}") or ("/" in path and not root and module.endswith(f"/{path}"))
