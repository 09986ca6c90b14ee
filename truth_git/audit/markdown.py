"""Markdown and MDX as blocks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from truth_git.audit.blocks import Block, Span, line_starts

_FRONT_MATTER = re.compile(r" ?(---|\+\+\+) *\n(?:.*\n){0,200}?\1 *\n")
_FENCE_OR_HEADING = re.compile(r"^(?:[ >]*(?:[-*] +)?(`{3,}|~{3,})([^`\n]*)$|#{1,6} )", re.MULTILINE)
_FIELD = re.compile(r"^ *<(?:ParamField|ResponseField)\b.*", re.MULTILINE)


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    """Inline markup is read from the source later, as the parser keeps no columns. Tags may hold more Markdown."""
    unwanted = ["inline", "text_join", "html_block", "reference", *["code"] * is_mdx]
    return MarkdownIt("commonmark").enable("table").disable(unwanted)


def without_hidden(text: str) -> str:
    """The same text, with spaces for what no reader sees: front matter and comments."""
    spans = [found.span()] if (found := _FRONT_MATTER.match(text)) else []
    end = 0
    while (start := text.find("<!--", end)) >= 0 and (end := text.find("-->", start) + 3) > 2:
        if text[start - 1 : start] == "`":
            end = start + 4
        else:
            spans.append((start, end))
    pieces, done = [], 0
    for start, end in spans:
        if start >= done:
            pieces += [text[done:start], re.sub(".", " ", text[start:end])]
            done = end
    return "".join(pieces) + text[done:]


def sections_of(text: str) -> list[str]:
    """The text, cut before each heading that is outside a fence."""
    cuts, fence = [0], ""
    for found in _FENCE_OR_HEADING.finditer(text):
        if not fence and not found[1]:
            cuts.append(found.start())
        elif found[1] and found[1].startswith(fence) and not (fence and found[2].strip()):
            fence = "" if fence else found[1]
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def read_markdown(text: str, is_mdx: bool, wanted: Callable[[str], bool] | None = None) -> Iterator[Block]:
    """Of a section that is not `wanted`, only the heading is read."""
    starts = line_starts(text)
    parts = (
        (each if wanted(each) else each.partition("\n")[0] + "\n" * each.count("\n") for each in sections_of(text))
        if wanted
        else [text]
    )
    columns: list[str] = []
    lists: list[int] = []
    table = 0
    for token in _parser(is_mdx).parse("".join(parts)):
        if token.type.endswith("_list_close"):
            lists.pop()
        if not token.map:
            continue
        first, last = (min(line, len(starts) - 1) for line in token.map)
        start, end = starts[first], starts[last] - 1
        if token.type.endswith("_list_open"):
            lists.append(start + 1)
        elif token.type == "table_open":
            table, columns = start + 1, []
        elif token.type == "tr_open" and not columns:
            columns = [text[left:right].strip("*` ").lower() for left, right in _cells(text, start, end)]
        elif token.type == "tr_open":
            cells = tuple(zip(columns, _cells(text, start, end), strict=False))
            yield Block("row", start, end, len(lists), "", table, cells)
        else:
            yield from _blocks_of(token, text, starts[first : last + 2], (start, end), lists)


def _blocks_of(token: Token, text: str, starts: list[int], span: Span, lists: list[int]) -> Iterator[Block]:
    """`starts` are those of its lines, and `lists` the groups of the lists that it stands in."""
    start, end = span
    if token.type == "heading_open":
        yield Block("heading", start, starts[1] - 1, int(token.tag[1]))
    elif token.type == "fence":
        lines = token.content.count("\n") + (not token.content.endswith("\n"))
        start, end = starts[1], starts[min(1 + lines, len(starts) - 1)] - 1
        yield Block("code", start, end if token.content else start, len(lists), token.info, start)
    elif token.type == "code_block":
        yield Block("code", start, end, len(lists), "", start + 1)
    elif token.type == "paragraph_open":
        for field in _FIELD.finditer(text, start, end):
            yield Block("term", *field.span(), info="field")
            start = field.end()
        yield Block("text", start, end, len(lists), "", lists[-1] if lists else 0)


def _cells(text: str, start: int, end: int) -> list[Span]:
    row = text[start:end]
    cells = [found.span() for found in re.finditer(r"(?:\\\||[^|])+", row)]
    inner = [(left, right) for left, right in cells if row[left:right].strip("> ") or 0 < left < right < len(row)]
    return [(start + left, start + right) for left, right in inner]
