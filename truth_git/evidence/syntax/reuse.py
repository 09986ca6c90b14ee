"""Most of a file is the same before and after a commit, so the tree of one version helps to parse the next."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Parser, Tree

#: In bytes of source. A tree is some twenty-five times as large.
_ROOM = 400 * 1024
_MOST_FILES = 40
#: The last two versions of each recent file, which share most of their nodes. The file that was used last comes last.
_trees: dict[tuple[Parser, str], dict[bytes, Tree]] = {}


def reparse(parser: Parser, path: str, source: bytes) -> Tree:
    versions = _trees.pop((parser, path), {})
    tree = versions.pop(source, None) or _parse_beside(parser, source, versions)
    size = len(source)
    for newer, key in enumerate(reversed(list(_trees)), 1):
        size += max(map(len, _trees[key]))
        if size > _ROOM or newer == _MOST_FILES:
            del _trees[key]
    _trees[parser, path] = dict([*versions.items(), (source, tree)][-2:])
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
