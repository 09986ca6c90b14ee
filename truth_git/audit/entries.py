"""The options and settings that a page describes one by one: in tables, lists, headings and help output."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.audit.blocks import Span
from truth_git.audit.page import Page, Passage
from truth_git.audit.project import Project, remembered
from truth_git.audit.shell import Word

FLAG = r"--[a-zA-Z][\w-]*[a-zA-Z0-9]"
VARIABLE = r"[A-Z][A-Z0-9]*(?:_+[A-Z0-9]+)+"
KEY = r"[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*)*"

_NAME_COLUMN = re.compile(r"flag|option|variable|env|setting|key|param|input|field|name|property|argument|config")
_MARKED = re.compile(
    rf"(?:`+|\*\*|<code>)(?:-\w(?: \S+)?, *)?\$?({FLAG}|{KEY})(?:[ =\[][^`*\n]{{0,40}})?(?:`+|\*\*|</code>)"
)
_BARE = re.compile(rf"(?<![\w-])({FLAG}|{VARIABLE})(?![\w*<{{-]|\.\w)")
_ITEM = re.compile(
    rf"[\s>]*(?:[-*+]|\d+\.)?\s*((?:\**(?:`+[^`\n]+`+|\*\*[\w.-]+\*\*|{FLAG}|{VARIABLE})\**(?:, *| */ *| or )?)+)"
)
_HELP_LINE = re.compile(rf"(?m)^[ #]*(?:-\w(?: \S+)?, +|export +)?({FLAG}|{VARIABLE}|{KEY}(?= ?[=:]))(?![\w-]).*")
_NOT_A_KEY = re.compile(r".*\.(?:md|json|ya?ml|toml|py|js|ts|sh|txt|db|go|rs|lock|cfg|ini)$|true|false|none|null", re.I)


class Entry(NamedTuple):
    passage: Passage
    names: list[Word]
    #: Where it is described.
    about: list[Span]
    #: A cell or an attribute that holds nothing but its default.
    default: Span | None = None
    #: What the page calls such things: a column's title, a directive.
    label: str = ""
    group: int = 0


@remembered
def entries_in(_: Project, page: Page) -> list[Entry]:
    found: list[Entry] = []
    described: Entry | None = None
    for passage in page.passages:
        block = passage.block
        if block.kind in ("heading", "term"):
            described = _titled(page, passage)
            found += [described] if described else []
        elif block.kind == "row":
            found += _row(page, passage)
        elif block.kind == "code":
            found += _lines(page, passage)
        elif (
            block.group
            and (item := _ITEM.match(page.text, block.start, block.end))
            and (names := _names(page, *item.span(1)))
        ):
            found.append(Entry(passage, names, [(item.end(), block.end)], group=block.group))
        elif described and described.passage.topic == passage.topic:
            described.about.append((block.start, block.end))
    return [entry for entry in found if entry.names and _is_current(page, entry)]


def peers_of(entries: list[Entry], pattern: str) -> dict[int, tuple[str, ...]]:
    """The names of one sort in each table or list."""
    groups: dict[int, dict[str, None]] = {}
    for entry in entries:
        groups.setdefault(entry.group, {}).update(
            {name.text: None for name in entry.names if re.fullmatch(pattern, name.text)}
        )
    return {group: tuple(names)[:40] for group, names in groups.items() if group}


def _is_current(page: Page, entry: Entry) -> bool:
    block = entry.passage.block
    opening = [start for start, _ in entry.about[:1] if start > block.end]
    return page.is_current(block, entry.names[0].start) and not any(
        re.match(r"(?i)\W*(?:deprecated|removed)", page.text[start : start + 40]) for start in opening
    )


def _names(page: Page, start: int, end: int) -> list[Word]:
    found = {
        match.start(1): match[1] for pattern in (_MARKED, _BARE) for match in pattern.finditer(page.text, start, end)
    }
    return [Word(name, at) for at, name in sorted(found.items()) if not _NOT_A_KEY.fullmatch(name)]


def _titled(page: Page, passage: Passage) -> Entry | None:
    block, text = passage.block, page.text
    if block.info == "field":
        name = re.compile(rf'\b(?:body|path|query|name)="({KEY})"').search(text, block.start, block.end)
        default = re.compile(r'\bdefault="([^"]*)"').search(text, block.start, block.end)
        return name and Entry(passage, [Word(name[1], name.start(1))], [], default and default.span(1), "parameter")
    if block.info in ("confval", "envvar"):
        return Entry(passage, [Word(page.of(block).strip(), block.start)], [], None, "setting", -1)
    title = re.compile(rf"[# ]*(?:`[^`]+`[, /]*)+$|[# ]*(?:-\w(?: \S+)?, )?(?:{FLAG}|{VARIABLE} *$)")
    if title.match(text, block.start, block.end):
        return Entry(passage, _names(page, block.start, block.end), [], group=-2 - block.level)
    return None


def _row(page: Page, passage: Passage) -> Iterator[Entry]:
    cells = passage.block.cells
    naming = [
        cell
        for index, cell in enumerate(cells)
        if "default" not in cell[0] and (not index or _NAME_COLUMN.search(cell[0]))
    ]
    names = []
    for title, (start, end) in naming:
        plain = (
            re.compile(rf" *(?=\S*[_.])({KEY}) *").fullmatch(page.text, start, end)
            if _NAME_COLUMN.search(title)
            else None
        )
        names += [Word(plain[1], plain.start(1))] if plain else _names(page, start, end)
    default = next((span for title, span in cells if re.fullmatch(r"defaults?(?: value)?", title)), None)
    about = [span for cell in cells if cell not in naming and (span := cell[1]) != default]
    yield Entry(passage, names, about, default, naming[0][0] if naming else "", passage.block.group)


def _lines(page: Page, passage: Passage) -> Iterator[Entry]:
    """Lines of help output, and settings with a comment."""
    block, text = passage.block, page.text
    lines = list(_HELP_LINE.finditer(text, block.start, block.end))
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        name = Word(line[1], line.start(1))
        if name.text.isupper() and re.match(r" +- |  +[A-Za-z]", text[name.end : line.end()]):
            yield Entry(passage, [name], [(name.end, line.end())], None, "help variable", block.group)
        elif not name.text.startswith("--"):
            if remark := re.compile(r" (?:#|//) ").search(text, name.end, line.end()):
                more = re.compile(r"(?:\n {4,}(?:#|//).*)*").match(text, line.end(), block.end)
                yield Entry(passage, [name], [(remark.start(), (more or line).end())], label="example")
        elif (
            not text[max(line.start() - 4, block.start) : line.start()].rstrip().endswith(("\\", "`", "^"))
            and "#" not in text[line.start() : name.start]
        ):
            wrapped = re.compile(r"(?:\n(?: *\n)? {8,}[^\s-].*)*").match(
                text, line.end(), following.start() if following else block.end
            )
            yield Entry(
                passage, [name], [(name.end, wrapped.end() if wrapped else line.end())], None, "help", block.group
            )
