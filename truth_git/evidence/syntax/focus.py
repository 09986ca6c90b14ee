"""The part of a syntax tree that bears on a few lines."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from tree_sitter import Node

from truth_git.evidence.syntax.table import Table


class Focus:
    """The nodes on these lines, and the comments and attributes that lead up to them."""

    def __init__(self, table: Table, lines: Sequence[int]) -> None:
        self._rows = sorted(line - 1 for line in lines)
        self._preambles = table.comments | table.attributes
        #: Nodes just before one that is wanted. A block may end in the comment that belongs to the next definition.
        self._leading: set[int] = set()

    def children_of(self, node: Node) -> Iterable[Node]:
        wanted, leads = [], node.id in self._leading
        for child in reversed(node.named_children):
            is_on_a_row = self.is_on_a_row(child)
            if is_on_a_row or leads:
                wanted.append(child)
            if leads:
                self._leading.add(child.id)
            leads = is_on_a_row or (leads and child.type in self._preambles)
        return reversed(wanted)

    def is_on_a_row(self, node: Node) -> bool:
        at = bisect_left(self._rows, node.start_point[0])
        return at < len(self._rows) and self._rows[at] <= node.end_point[0]
