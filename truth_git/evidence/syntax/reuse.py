"""Most of a file is the same before and after a commit, so the work done on one version is kept for the next."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from tree_sitter import Parser, Tree

T = TypeVar("T")


class Recent(Generic[T]):
    """What was used last, up to a total size."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._entries: dict[Hashable, tuple[T, int]] = {}

    def take(self, key: Hashable) -> T | None:
        if entry := self._entries.pop(key, None):
            self._room += entry[1]
        return entry[0] if entry else None

    def keep(self, key: Hashable, value: T, size: int) -> None:
        self.take(key)
        self._entries[key] = value, size
        self._room -= size
        if self._room < 0:
            # Several at a time: finding a dict's oldest key is slow after many removals.
            for oldest in list(self._entries):
                self.take(oldest)
                if self._room >= 64 * 1024:
                    break


# The last two versions of each file, which share most of their nodes. A tree is some twenty-five times its source.
_trees: Recent[dict[bytes, Tree]] = Recent(800 * 1024)


def reparse(parser: Parser, path: str, source: bytes) -> Tree:
    versions = _trees.take((parser, path)) or {}
    tree = versions.pop(source, None) or _parse_beside(parser, source, versions)
    _trees.keep((parser, path), dict([*versions.items(), (source, tree)][-2:]), len(source))
    return tree


def _parse_beside(parser: Parser, source: bytes, versions: dict[bytes, Tree]) -> Tree:
    # How a parser recovers from an error depends on what it reuses, and a file must always give the same facts.
    earlier = next((each for each in reversed(versions) if not versions[each].root_node.has_error), None)
    if earlier is None:
        return parser.parse(source)
    edited = versions[earlier].copy()
    for start, row, removed, added in _edits(earlier, source):
        old_end, new_end = start + sum(map(len, removed)), start + sum(map(len, added))
        points = (row, 0), (row + len(removed), 0), (row + len(added), 0)
        edited.edit(start, old_end + len(removed), new_end + len(added), *points)
    tree = parser.parse(source, edited)
    return parser.parse(source) if tree.root_node.has_error else tree


def _edits(before: bytes, after: bytes) -> Iterator[tuple[int, int, list[bytes], list[bytes]]]:
    """Offset, row, and the lines removed and added there. Not the shortest diff, but found in one pass."""
    old, new = before.split(b"\n")[:-1], after.split(b"\n")[:-1]
    last = dict(zip(old, range(len(old)), strict=True))
    first = dict(zip(reversed(old), reversed(range(len(old))), strict=True))
    at = row = offset = 0
    while at < len(old) or row < len(new):
        if at < len(old) and row < len(new) and old[at] == new[row]:
            offset, at, row = offset + len(new[row]) + 1, at + 1, row + 1
            continue
        unique = (each for each in range(row, len(new)) if at <= last.get(new[each], -1) == first[new[each]])
        end = next(unique, len(new))
        resume = last[new[end]] if end < len(new) else len(old)
        yield offset, row, old[at:resume], new[row:end]
        offset, at, row = offset + sum(map(len, new[row:end])) + end - row, resume, end
