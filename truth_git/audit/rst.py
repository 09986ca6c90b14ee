"""reStructuredText as blocks. It is read by line, because docutils keeps no offsets and lacks Sphinx's directives."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from truth_git.audit.blocks import Block, Span, line_starts

_RULE = re.compile(r"([=\-~^\"'`#*+._:])\1{2,} *")
_DIRECTIVE = re.compile(r" *\.\. +(?:\|[^|]+\| +)?([\w:-]+?)::(?: +(.*))?")
_CODE = frozenset("code code-block sourcecode doctest testcode".split())
_TERMS = frozenset("option cmdoption envvar confval".split())
_PAST = frozenset("deprecated versionchanged versionremoved raw".split())
_BORDER = re.compile(r" *(?:\+[-=+]+\+|=+(?: +=+)+) *")
_ITEM = re.compile(r" *(?:[-*+]|\d+\.|#\.|:[\w -]+:|--\w\S*) ")


def read_rst(text: str) -> Iterator[Block]:
    lines, starts = [*text.split("\n"), ""], line_starts(text)
    underlines: list[str] = []
    at = group = 0
    while at < len(lines) - 1:
        line, first = lines[at], at
        at += 1
        directive = _DIRECTIVE.fullmatch(line.rstrip())
        if not line.strip() or _RULE.fullmatch(line):
            continue
        if _BORDER.fullmatch(line):
            at = next(row for row in range(at, len(lines)) if not lines[row].strip())
            yield from _table(text, line, [(starts[row], lines[row]) for row in range(first + 1, at)])
        elif directive and directive[1] in _CODE:
            at = _end_of_body(lines, first)
            yield Block("code", starts[first + 1], starts[at] - 1, info=directive[2] or "", group=starts[at])
        elif directive and directive[1] in _TERMS and directive[2]:
            yield Block("term", starts[first] + directive.start(2), starts[at] - 1, info=directive[1])
        elif directive[1] in _PAST if directive else re.match(r" *\.\.(?: +[^_\[ ]| *$)", line):
            at = _end_of_body(lines, first)
        elif _RULE.fullmatch(lines[at]) and len(lines[at].strip()) >= min(len(line.strip()), 4):
            underlines += [lines[at][0]] * (lines[at][0] not in underlines)
            yield Block("heading", starts[first], starts[at] - 1, underlines.index(lines[at][0]) + 1)
        else:
            while lines[at].strip() and not (_ITEM.match(lines[at]) or lines[at].lstrip().startswith(".. ")):
                at += 1
            group = (group or starts[first] + 1) if _ITEM.match(line) else 0
            yield Block("text", starts[first], starts[at] - 1, int(bool(group)), "", group)
            if not directive and lines[at - 1].rstrip().endswith("::"):
                first, at = at, _end_of_body(lines, at - 1)
                yield Block("code", starts[first], max(starts[first], starts[at] - 1), group=starts[at])


def _end_of_body(lines: list[str], head: int) -> int:
    """The first later line that is indented no deeper than `head`."""
    depth, at = len(lines[head]) - len(lines[head].lstrip(" *-")), head + 1
    while at < len(lines) - 1 and not lines[at][: depth + 1].strip():
        at += 1
    return at


def _table(text: str, border: str, rows: list[tuple[int, str]]) -> Iterator[Block]:
    """A grid or simple table, with each line as a row."""
    edges = [found.start() for found in re.finditer(r"(?<=\+)[-=]|(?<![=+])=", border)]
    columns: list[str] = []
    for start, line in rows:
        if _BORDER.fullmatch(line):
            continue
        cells: list[Span] = [
            (start + min(left, len(line)), start + len(line[:right].rstrip("| ")))
            for left, right in pairwise([*edges, len(line)])
        ]
        if columns:
            yield Block("row", start, start + len(line), 0, "", rows[0][0], tuple(zip(columns, cells, strict=True)))
        else:
            columns = [text[left:right].strip("*` ").lower() for left, right in cells]
