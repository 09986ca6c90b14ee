"""One walk over a syntax tree, which finds its definitions and comments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from tree_sitter import Node

from truth_git.evidence.syntax.focus import Focus
from truth_git.evidence.syntax.paths import Step, compiled, name_of
from truth_git.evidence.syntax.spelling import LONGEST_VALUE, shortened
from truth_git.evidence.syntax.table import Defines, Table

Names = tuple[str, ...]
#: The fields of Definition. Only plain tuples can go down the pipe.
Found = tuple[str, str, Names, int, int, int, str | None, bool]
Values = Sequence[Node | None]
Comment = tuple[int, int, int, int]

_HOLDS_MEMBERS = frozenset(("class", "type", "extension"))
_HOLDS_CODE = frozenset(("function", "method", "case"))
_INSIDE_A_LINE = frozenset(("parameter", "argument", "key"))
_has_mark = re.compile(rb"[:{#/]|(?<![=!])=(?!=)|\) ?->").search


@cache
def _rows(table: Table, node_type: str) -> list[tuple[Step, Step, Defines]]:
    return [(compiled(table, row.name), compiled(table, row.value), row) for row in table.defines.get(node_type, ())]


def defined_by(table: Table, node: Node, node_type: str) -> tuple[Defines, Sequence[Node], Values] | None:
    """The row that fits a node, with the names that it defines, and a value for each or for none."""
    for find_names, find_values, row in _rows(table, node_type):
        if names := find_names(node):
            values = find_values(node) if row.value else ()
            return row, names, values if not values or len(values) == len(names) else _own_values(names, values)
    return None


def _own_values(names: Sequence[Node], values: Sequence[Node]) -> Values:
    """In `int a, b = 2` only one name has a value, and the two share a parent that holds no other name."""
    parents = [name.parent for name in names]
    by_parent = {value.parent: value for value in values}
    return [by_parent.get(parent) if parents.count(parent) == 1 else None for parent in parents]


def is_docstring(table: Table, node: Node, parent_type: str) -> bool:
    if parent_type not in table.docstrings or node.type not in table.strings:
        return False
    return all(child.type != "interpolation" for child in node.children)


def _refined(kind: str, name: str, kinds: Names) -> str:
    """What a definition is depends on where it stands, in the same way in every language."""
    in_class = bool(kinds) and kinds[-1] in _HOLDS_MEMBERS
    if kind == "function":
        return "method" if in_class else kind
    if kind not in ("variable", "constant"):
        return kind
    if len(name) > 1 and name.isupper():
        return "constant"
    if kind == "variable":
        return "field" if in_class else kind
    return kind if _HOLDS_CODE.isdisjoint(kinds) else "variable"


class Walk:
    def __init__(self, table: Table, source: bytes, in_test_file: bool, focus: Focus | None) -> None:
        self.definitions: list[Found] = []
        self.comments: list[Comment] = []
        self._table = table
        self._source = source
        self._focus = focus
        self._finds_tests = in_test_file or not table.tests_need_test_file
        #: For a row with comments or attributes right above it, the row where they begin.
        self._preamble: dict[int, int] = {}
        self._notable = {*table.defines, *table.comments, *table.attributes, *table.docstrings, *table.strings}

    def visit(self, node: Node, parents: Names, kinds: Names) -> None:
        notable, expressions = self._notable, self._table.expressions
        for child in self._focus.children_of(node) if self._focus else node.named_children:
            if (node_type := child.type) in notable:
                self._inspect(child, node_type, node, parents, kinds)
            elif node_type in expressions:
                if _has_mark(self._source, child.start_byte, child.end_byte):
                    self.visit(child, parents, kinds)
            elif child.named_child_count:
                self.visit(child, parents, kinds)

    def _inspect(self, node: Node, node_type: str, parent: Node, parents: Names, kinds: Names) -> None:
        table = self._table
        if node_type in table.strings:
            if table.docstrings and is_docstring(table, node, parent.type):
                self.comments.append((node.start_point[0] + 1, node.start_point[1], *self._end(node)))
        elif node_type in table.comments:
            self.comments.append((node.start_point[0] + 1, node.start_point[1], *self._end(node)))
            self._note_preamble(node)
        elif found := defined_by(table, node, node_type):
            self.visit(node, *self._define(node, *found, parents, kinds))
        else:
            if node_type in table.attributes:
                self._note_preamble(node)
            self.visit(node, parents, kinds)

    def _define(
        self, node: Node, row: Defines, names: Sequence[Node], values: Values, parents: Names, kinds: Names
    ) -> tuple[Names, Names]:
        """Record the names, and return the parents and their kinds for whatever is inside the node."""
        outer, outer_kinds = parents, kinds
        if row.member:
            depth = max((at + 1 for at, kind in enumerate(kinds) if kind in _HOLDS_MEMBERS), default=len(kinds))
            outer, outer_kinds = parents[:depth], kinds[:depth]
        if row.owner:
            owners = tuple(map(name_of, compiled(self._table, row.owner)(node)))
            outer, outer_kinds = outer + owners, outer_kinds + ("type",) * len(owners)
        is_test = bool(row.test and self._finds_tests and compiled(self._table, row.test)(node))
        lines = None if row.lists else self._lines(node, row.kind)
        for at, name_node in enumerate(names):
            name = name_of(name_node)
            if name in ("", "_"):
                continue
            kind = _refined(row.kind, name, outer_kinds)
            value = values[at] if values else None
            first, last = lines or self._lines(name_node, kind)
            if value and row.lists:
                last = self._end(value)[0]
            line = name_node.start_point[0] + 1
            self.definitions.append(
                (name, kind, outer, line, first, last, self._value(value) if value else None, is_test)
            )
            if len(names) == 1 and not row.lists:
                return (*outer, name), (*outer_kinds, kind)
        return parents, kinds

    def _value(self, node: Node) -> str:
        start, end = node.byte_range
        end = self._last_code(node).end_byte if node.type == "block_sequence" else end
        text = self._source[start : min(end, start + 4 * LONGEST_VALUE + 4)].decode(errors="replace")
        if node.type == "preproc_arg":
            text = split_macro_body(text)[0]
        return shortened(text.strip())

    def _lines(self, node: Node, kind: str) -> tuple[int, int]:
        first = node.start_point[0]
        if first in self._preamble and (kind not in _INSIDE_A_LINE or self._starts_line(node)):
            first = self._preamble.pop(first)
        return first + 1, self._end(self._last_code(node))[0]

    def _last_code(self, node: Node) -> Node:
        """Where layout ends a block, the grammar counts the comments after it as part of it."""
        end = node.end_byte
        if self._source.find(b"#", max(node.start_byte, end - 300), end) >= 0:
            while inner := [child for child in node.children if child.type not in self._table.comments]:
                if node.type in self._table.strings or node.type in self._table.opaque:
                    break
                node = inner[-1]
        return node

    def _note_preamble(self, node: Node) -> None:
        if self._starts_line(node):
            first, below = node.start_point[0], self._end(node)[0]
            line_end = self._source.find(b"\n", node.end_byte - 1)
            rest = self._source[node.end_byte : line_end].strip()
            if not rest or rest.startswith((b"#", b"//")):
                self._preamble[below] = self._preamble.pop(first, first)

    def _starts_line(self, node: Node) -> bool:
        column = node.start_point[1]
        return column < 200 and not self._source[node.start_byte - column : node.start_byte].strip(b" \t\xef\xbb\xbf")

    def _end(self, node: Node) -> tuple[int, int]:
        """The last line that holds any of the node, and the column after it. Some nodes take in line ends."""
        row, column = node.end_point
        if column:
            return row + 1, column
        end = node.end_byte
        while end > node.start_byte and self._source[end - 1] == 10:
            end, row = end - 1, row - 1
        return row + 1, end - self._source.rfind(b"\n", 0, end) - 1


def split_macro_body(text: str) -> tuple[str, str]:
    """C's grammar leaves a `//` comment inside the body of a macro."""
    at = text.find("//")
    while at >= 0 and text.count('"', 0, at) % 2:
        at = text.find("//", at + 2)
    return (text, "") if at < 0 else (text[:at], text[at:])
