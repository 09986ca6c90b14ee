"""Functions and files that a change leaves unwritten."""

import re
from collections.abc import Iterator, Sequence
from posixpath import basename
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Line
from truth_git.evidence.outline import Definition
from truth_git.evidence.paths import is_docs, is_test
from truth_git.evidence.syntax.code import MOST_FILES, Token, node_at, spelled, tokens_of
from truth_git.evidence.syntax.idioms import IDLE, UNWRITTEN, idioms_of
from truth_git.report import Evidence

_TODO = r"\b(?:TODO|FIXME)\b|(?i:not (?:yet )?implemented|implement (?:me|this|later)|(?:#|//) *(?:stub|placeholder))"
_SIGN = rf"{_TODO}|NotImplemented|unimplemented|todo|^\s*(?:pass|\.\.\.)\s*$"
_BODIES = "block statement_block compound_statement function_body body_statement arrow_expression_clause".split()
_ABSTRACT = r"(?i:abstract|overload|subclass|overrid)|ABC|Protocol|Base|Mixin"
#: Files that do their job by being there, and places for code that is not meant to run.
_MAY_BE_EMPTY = ("__init__.py", "mod.rs", "lib.rs", ".d.ts")
_SAMPLES = ("example", "template", "sample", "mock", "fake", "stub", "generated", ".pyi", ".pb.")
_LONGEST_STUB = 25


class Stub(NamedTuple):
    name: str
    evidence: Evidence
    #: Whether it says of itself that it is not finished. A bare `pass` may be meant.
    is_marked: bool = True


def program_files(change: Change) -> list[FileChange]:
    files = [file for file in change.code_files if file.new_path and not (is_test(file.path) or is_docs(file.path))]
    return [file for file in files if idioms_of(file.path) and not any(part in file.path.lower() for part in _SAMPLES)]


def stubs_in(change: Change) -> Iterator[Stub]:
    for file in program_files(change)[:MOST_FILES]:
        if _is_empty(file):
            yield Stub(basename(file.path), Evidence(file.path))
        signs = [line.number for line in file.added if re.search(_SIGN, line.text)]
        for each in file.definitions_on("new", {at - back for at in signs for back in range(min(at, _LONGEST_STUB))}):
            if each.kind in ("function", "method") and any(each.line <= at <= each.last_line for at in signs):
                yield from _as_stub(file, each)


def _is_empty(file: FileChange) -> bool:
    is_short = file.status == "added" and len(file.added) < 5 and not file.path.endswith(_MAY_BE_EMPTY)
    return is_short and tokens_of(file, "new") == []


def _as_stub(file: FileChange, function: Definition) -> Iterator[Stub]:
    body = _body(tokens_of(file, "new", range(function.line, function.last_line + 1)) or [], function, file)
    if body is None or function.is_test or not re.fullmatch(f"{UNWRITTEN}|{IDLE}", body):
        return
    rows = file.rows("new")
    # In a class, `raise NotImplementedError` is how a method is left to subclasses.
    says_so = re.fullmatch(UNWRITTEN, body) and not (function.kind == "method" and body.startswith("raise"))
    remarks = "\n".join(rows[function.line - 1 : function.last_line])
    is_marked = bool(says_so or re.search(r"\b(?:TODO|FIXME)\b" if body.startswith("raise") else _TODO, remarks))
    owners = [rows[each.line - 1] for name in function.parents for each in file.definitions("new", name)]
    if is_marked or not re.search(_ABSTRACT, "\n".join(owners + rows[function.first_line - 1 : function.last_line])):
        yield Stub(function.name, file.line("new", function.line).cite(), is_marked)


def _body(tokens: Sequence[Token], function: Definition, file: FileChange) -> str | None:
    named = next((at for at, token in enumerate(tokens) if token[1:] == (function.name, function.line)), None)
    if named is None:
        return None
    for at in range(named, len(tokens)):
        if tokens[at].kind == "open" and tokens[at].text in _BODIES:
            return re.sub(r"^(?:\{|=>|=)|;?\}?$", "", spelled(node_at(tokens, at), strings=True), count=2).rstrip(";")
    # Elsewhere a function with no body is a declaration.
    return "" if file.suffix in ("py", "rb") else None


def todos_in(change: Change) -> list[Line]:
    """Comments that the change adds, and does not only move, which begin with TODO or FIXME."""
    moved = {line.text.strip() for file in change.code_files for line in file.removed}
    lines = [line for file in program_files(change) for line in file.added if line.text.strip() not in moved]
    marks = ((line, re.search(r"(?:#|//|/\*) *(TODO|FIXME)\b", line.text)) for line in lines)
    return [line for line, mark in marks if mark and _is_comment(line, mark.start(1))]


def _is_comment(line: Line, column: int) -> bool:
    parsed = line.file.parsed("new")
    return bool(parsed and parsed.has_comment_at(line.number, len(line.text[:column].encode())))
