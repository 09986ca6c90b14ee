"""Routes, flags, subcommands and environment variables, from the calls that declare them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from truth_git.evidence.syntax.definitions import defined_by
from truth_git.evidence.syntax.paths import name_of, select, text_of
from truth_git.evidence.syntax.spelling import shortened
from truth_git.evidence.syntax.table import Offers, Prefixes, Table

_VERBS = "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT"
_WORD = frozenset(b"_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_COMPUTED = ("interpol", "substitution", "expansion", "variable_name")


def surface(table: Table, root: Node, source: bytes) -> list[tuple[object, ...]]:
    """Plain tuples with the fields of Surface."""
    file = _File(table, root, source)
    found: dict[tuple[object, ...], int] = {}
    for row in table.offers:
        if not row.needs or any(map(file.mentions, row.needs.split())):
            for call in file.calls(row.calls):
                found.update(dict.fromkeys(file.offered(row, call), call.start_byte))
    return sorted(found, key=found.__getitem__)


def _methods(nodes: Sequence[Node]) -> tuple[str, ...]:
    """Nothing, unless every item names a method: `"get"`, `http.MethodGet`, `GetMapping`."""
    items = [item for node in nodes for item in text_of(node).split(",") if re.search(r"\w", item)]
    found = [re.search(rf"(?i)(?:^|\W|Method|Http|Map|add_)({_VERBS})(?:Mapping)?\W*$", item[-80:]) for item in items]
    return tuple(dict.fromkeys(each[1].upper() for each in found if each)) if all(found) else ()


def _joined(prefix: str, path: str) -> str:
    return f"{prefix.rstrip('/')}/{path.lstrip('/')}" if path.strip("/") else prefix


def _holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


class _File:
    def __init__(self, table: Table, root: Node, source: bytes) -> None:
        self._table, self._root, self._source = table, root, source
        self._bindings: dict[bytes, list[tuple[Node, Node | None, Node]]] = {}
        self._mentions: dict[str, bool] = {}
        self._calls: dict[str, list[Node]] = {}
        self._prefixes: dict[int, list[str]] = {}

    def mentions(self, word: str) -> bool:
        if word not in self._mentions:
            self._mentions[word] = word.encode() in self._source
        return self._mentions[word]

    def calls(self, names: str) -> Iterator[Node]:
        for name in names.split():
            if name not in self._calls:
                around = self._around(name.encode(), self._table.calls)
                self._calls[name] = [node for word, node in around if word in select(self._table, "$NAME", node)]
            yield from self._calls[name]

    def _around(self, name: bytes, types: Container[str]) -> Iterator[tuple[Node, Node]]:
        """Each use of a word, with the nodes of these types close around it. Far quicker than a look at every node."""
        source, end = self._source, 0
        while name and (start := source.find(name, end)) >= 0:
            end = start + len(name)
            if name[0] in _WORD and (source[start - 1] in _WORD or source[end] in _WORD):
                continue
            node = word = self._root.descendant_for_byte_range(start, end)
            if word and word.byte_range == (start, end):
                for _ in range(3):
                    if node and (node := node.parent) and node.type in types:
                        yield word, node

    def _strings(self, path: str, call: Node) -> Iterator[tuple[str, Node]]:
        for node in select(self._table, path, call):
            if not any(word in child.type for child in node.named_children for word in _COMPUTED):
                yield name_of(node), node

    def offered(self, row: Offers, call: Node) -> Iterator[tuple[object, ...]]:
        table = self._table
        if (row.when and not select(table, row.when, call)) or select(table, row.unless, call):
            return
        default = next((shortened(text_of(node)) for node in select(table, row.default, call)), None)
        for text, node in self._strings(row.name, call):
            line = node.start_point[0] + 1
            for name in row.spell(text):
                if row.kind != "route":
                    if name:
                        yield row.kind, name, line, (), default
                    continue
                given = select(table, row.methods, call)
                methods = _methods(given) if given else row.implied
                if verb := re.match(rf"({_VERBS}) +", name):
                    methods, name = (verb[1],), name[verb.end() :]
                for prefix in self._prefixes_of(call):
                    yield row.kind, "/" + _joined(prefix, name).lstrip("/"), line, methods, None

    def _paths(self, row: Prefixes, call: Node) -> list[str]:
        return [path for text, _ in self._strings(row.path, call) for path in row.spell(text)]

    @cached_property
    def _routers(self) -> dict[int, list[str]]:
        """Calls whose result has a prefix of its own."""
        rows = [row for row in self._table.prefixes if not row.over]
        return {call.id: paths for row in rows for call in self.calls(row.calls) if (paths := self._paths(row, call))}

    @cached_property
    def _mounts(self) -> list[tuple[Node, Node, list[str], bool]]:
        """Code that is governed by a call, the call, its paths, and whether they replace the router's own."""
        found = []
        for row in self._table.prefixes:
            for call in self.calls(row.calls) if row.over else ():
                paths = self._paths(row, call)
                for code in select(self._table, row.over, call):
                    named = code if select(self._table, "$RECEIVER | $0", code) else self._callee(code)
                    binding = self._binding(named)
                    found.append((binding[0] if binding else code, call, paths or [""], row.replaces and bool(paths)))
        return found

    def _callee(self, node: Node) -> Node:
        return next(iter(select(self._table, "$NAME", node)), node)

    def _binding(self, name: Node) -> tuple[Node, Node | None] | None:
        """The definition that a name refers to: the last one before it that is in scope, or else a later one."""
        if name.child_count or not (text := name.text):
            return None
        if text not in self._bindings:
            self._bindings[text] = [
                (node, found[2][found[1].index(word)] if found[2] else None, _scope(node))
                for word, node in self._around(text, self._table.defines)
                if (found := defined_by(self._table, node, node.type))
                and word in found[1]
                and found[0].kind not in ("key", "argument")
            ]
        visible = [(node, value) for node, value, scope in self._bindings[text] if _holds(scope, name)]
        earlier = [each for each in visible if each[0].end_byte <= name.start_byte]
        later = [each for each in visible if each[0].start_byte >= name.end_byte]
        return earlier[-1] if earlier else later[0] if later else None

    def _prefixes_of(self, node: Node) -> list[str]:
        """The paths in front of a route that is declared by this call, or added to its result."""
        if node.id not in self._prefixes:
            # Routers may be mounted on each other in a ring.
            self._prefixes[node.id] = [""]
            self._prefixes[node.id] = list(dict.fromkeys(self._find_prefixes(node)))[:8]
        return self._prefixes[node.id]

    def _find_prefixes(self, node: Node) -> list[str]:
        own = self._routers.get(node.id, [""])
        source = next(iter(select(self._table, "$RECEIVER", node)), None)
        if source is None and node.type not in self._table.calls:
            source = (self._binding(node) or (None, None))[1]
        if source and (source.type in self._table.calls or (self._binding(source) or (None, None))[1]):
            return [_joined(outer, path) for outer in self._prefixes_of(source) for path in own]
        around = [mount for mount in self._mounts if mount[1] != node and _holds(mount[0], node)]
        nearest = min((code.end_byte - code.start_byte for code, *_ in around), default=0)
        return [
            _joined(_joined(outer, mounted), "" if replaces else path)
            for code, call, paths, replaces in around
            if code.end_byte - code.start_byte == nearest
            for outer in self._prefixes_of(call)
            for mounted in paths
            for path in own
        ] or own


def _scope(definition: Node) -> Node:
    node = definition
    while node.parent:
        node = node.parent
        if re.search("block|body|func|method|closure", node.type):
            break
    return node
