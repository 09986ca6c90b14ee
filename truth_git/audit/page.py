"""A page of the docs: its blocks, each with what stands above it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from truth_git.audit.blocks import Block, line_starts
from truth_git.audit.markdown import read_markdown, without_hidden
from truth_git.audit.rst import read_rst
from truth_git.report import Evidence
from truth_git.text.languages.english import in_moods
from truth_git.text.spelling import parts_of

_CODE_SPAN = re.compile(r"(?<!`)(`{1,2})(?!`)([^`]{1,300})\1(?![`_])")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s+(?=[A-Z*`])")
#: Words that put a statement in the past, in the future, or among things that do not work.
_NOT_NOW = re.compile(
    rf"(?i)\b(?:{in_moods('past plan')}|removed|deprecat\w+|no longer|legacy|obsolete|renamed|replaced|used to be"
    r"|(?:older|earlier|previous|prior) (?:versions?|releases?)|(?:before|prior to|until) v?\d+\.\d|retired|dropped"
    r"|superseded|roadmap|proposed|proposal|coming soon|hypothetical|will be added|do not add|ha(?:s|ve) become"
    r"|not (?:implemented|supported|available|exist|a valid|needed|work|used|required)|n't (?:exist|work)"
    r"|there (?:is|are) no|unknown (?:flag|option|command)|unrecogni[sz]ed|typo|misspel\w+|wrong|incorrect)\b|❌|~~"
)
_DISOWNED = re.compile(r"(?i)\b(?:not|no|never|instead of|rather than|unlike|was|added|avoid|n't use)\W+$")
_SUPERSEDED = re.compile(r"[^`\n]{1,60}` *(?:→|->) *`")
_OTHER_TIME = re.compile(
    r"(?i)\b(?:change ?log|(?:^|version |release )history$|what.s new|release notes|releases|migrat\w+"
    r"|upgrading (?:from|to)"
    r"|breaking|before|old|phase \d"
    r"|contributing|enhancements|v\d+\.\d+\.\d+)\b"
)
_PLACEHOLDERS = frozenset("my your foo bar foobar baz xxx".split())


def _plain(text: str) -> str:
    """Without the names in it: `--drop-removed` says nothing of the past."""
    return re.sub(r"`[^`]*`|(?<=\w)-\w+|--\w+", "", text)


def _introduces_past(words: str) -> bool:
    return bool(_NOT_NOW.search(words) or re.match(r"(?i)\W*(?:before|old|bad|instead of|v\d)\b.{0,60}$", words))


def is_placeholder(name: str) -> bool:
    """A name that stands for one of the reader's own: `MyClass`, `your-app`, `foo`."""
    return not _PLACEHOLDERS.isdisjoint(parts_of(name)) or bool(re.search(r"(?<![a-zA-Z])(?:my|your)|path/to", name))


class Passage(NamedTuple):
    block: Block
    #: The headings that it stands under, outermost first.
    headings: tuple[str, ...]
    #: The nearest heading or term above it.
    topic: Block | None
    #: The prose just before it.
    lead: Block | None


class Page:
    def __init__(self, path: str, source: str, wanted: Callable[[str], bool] | None = None) -> None:
        """`wanted` is given the text of each section, and may spare the reading of it."""
        self.path, self.source, self._wanted = path, source, wanted
        self.is_rst = path.lower().endswith(".rst")
        text = source.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", " ").replace("\xa0", " ")
        #: As long as `source`, so that a span of one is a span of the other.
        self.text = text if self.is_rst else without_hidden(text)

    @cached_property
    def blocks(self) -> list[Block]:
        if not self.is_rst:
            return list(read_markdown(self.text, self.path.endswith(".mdx"), self._wanted))
        sections: list[list[Block]] = []
        for block in read_rst(self.text):
            sections += [[]] * (block.kind in ("heading", "term") or not sections)
            sections[-1].append(block)
        wanted = (not self._wanted or self._wanted(self.text[each[0].start : each[-1].end]) for each in sections)
        return [
            block
            for each, whole in zip(sections, wanted, strict=True)
            for block in each
            if whole or block.kind == "heading"
        ]

    @cached_property
    def passages(self) -> list[Passage]:
        """The blocks that describe the product as it is now."""
        found = []
        above: dict[int, str] = {}
        topic = lead = None
        is_current = True
        for block in self.blocks:
            if block.kind == "heading":
                above = {level: title for level, title in above.items() if level < block.level}
                above[block.level], lead = self.of(block).strip("# "), None
                is_current = not any(
                    _NOT_NOW.search(title) or _OTHER_TIME.search(title) for title in map(_plain, above.values())
                )
            if block.kind in ("heading", "term"):
                topic = block
            introduced_as_past = block.kind in ("code", "row") and lead and _introduces_past(self.of(lead)[-300:])
            if is_current and not introduced_as_past:
                found.append(Passage(block, tuple(above.values()), topic, lead))
            if block.kind == "text":
                lead = block
        return found

    def of(self, block: Block) -> str:
        return self.text[block.start : block.end]

    def current(self, pattern: re.Pattern[str], block: Block, group: int | str = 0) -> Iterator[re.Match[str]]:
        """The matches in a block that speak of how things are, as judged where `group` starts."""
        matches = pattern.finditer(self.text, block.start, block.end)
        return (found for found in matches if self.is_current(block, found.start(group)))

    def code_spans(self, start: int, end: int) -> Iterator[tuple[int, str]]:
        """What stands between backticks, and where it starts."""
        for found in _CODE_SPAN.finditer(self.text, start, end):
            yield found.start(2), found[2]

    def sentence_at(self, block: Block, at: int) -> tuple[int, int]:
        """In code, the line; in a table, the row."""
        start, end = max(block.start, at - 600), min(block.end, at + 600)
        if block.kind == "code":
            return max(start, self.text.rfind("\n", start, at) + 1), at + len(self.text[at:end].partition("\n")[0])
        for found in _SENTENCE_END.finditer(self.text, start, end) if block.kind == "text" else ():
            if found.end() > at:
                return start, found.start() + 1
            start = found.end()
        return start, end

    def is_current(self, block: Block, at: int) -> bool:
        """Whether the words around this place speak of how things are, and not of how they were or should not be."""
        start, end = self.sentence_at(block, at)
        above = self.text[max(block.start, start - 300) : start] if block.kind == "code" else ""
        if (comment := re.search(r"((?:#|//).*)\n(?:.+\n){0,3}$", above)) and _introduces_past(comment[1]):
            return False
        if _DISOWNED.search(self.text, max(start, at - 40), at) or _SUPERSEDED.match(self.text, at, end):
            return False
        return not _NOT_NOW.search(_plain(self.text[start:end]))

    @cached_property
    def _starts(self) -> list[int]:
        return line_starts(self.text)

    def line_of(self, at: int) -> int:
        return bisect_right(self._starts, at)

    def place(self, at: int) -> Evidence:
        return Evidence(self.path, self.line_of(at))
