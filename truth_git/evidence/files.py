"""One changed file: its lines, and what it declares before and after."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Collection
from functools import cached_property
from sys import maxsize
from typing import TYPE_CHECKING, Literal, TypeVar

from truth_git.evidence import paths
from truth_git.git.diff import DiffEntry
from truth_git.git.repo import Repo
from truth_git.report import Evidence
from truth_git.text.spelling import Haystack, fold, lines_holding

if TYPE_CHECKING:
    from truth_git.evidence.outline import Definition, Manifest, Outline, Shape, Surface
    from truth_git.evidence.syntax import Parsed

Side = Literal["old", "new"]
SIDES: tuple[Side, Side] = ("old", "new")

_HUNK = re.compile(r"\n@@ -(\d+)(?:,\d+)? \+(\d+)[^\n]*")
_HASH_COMMENTS = frozenset(
    "py pyi sh bash zsh fish rb pl pm yml yaml toml cfg ini ps1 nix cmake am ac m4 mk txt".split()
)
_BLOCKS = (("/*", "*/"), ("<!--", "-->"), ("\n=begin", "\n=end"), ('r#"', '"#'), ("<<EOF", "\nEOF"))
_LONGEST_QUOTE = 160
_MOST_HUNKS = 40
T = TypeVar("T")


def opposite(side: Side) -> Side:
    return "old" if side == "new" else "new"


def _outward(rows: list[str]) -> list[tuple[int, str]]:
    """From the last row upwards, each that is less indented than all below it, with its indent."""
    found: list[tuple[int, str]] = []
    depth = maxsize
    for row in reversed(rows):
        bare = row.lstrip()
        if bare and len(row) - len(bare) < depth and bare[0] not in ")]{#/*":
            found.append((depth := len(row) - len(bare), row))
            if not depth:
                break
    return found


def _without_comment(text: str, markers: tuple[str, ...]) -> str:
    bare = text.lstrip()
    if bare.startswith(markers) or bare.startswith(("* ", "*/", "dnl ", '"""')) or bare == "*":
        return ""
    for marker in markers:
        if marker in text and (code := text.partition(" " + marker)[0]).count('"') % 2 == 0:
            text = code
    return text


class Line:
    __slots__ = ("_code", "file", "hunk", "number", "side", "text")

    def __init__(self, file: FileChange, side: Side, number: int, text: str, hunk: int = -1) -> None:
        self.file, self.number, self.text = file, number, text
        self.side: Side = side
        #: Lines of one hunk replace each other.
        self.hunk = hunk
        self._code: str | None = None

    @property
    def code(self) -> str:
        """The line without a comment that shows on the line itself. `file.in_comment` is the exact test."""
        if self._code is None:
            self._code = _without_comment(self.text, self.file.comment_markers)
        return self._code

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def cite(self) -> Evidence:
        path = self.file.path_on(self.side)
        return Evidence(path, self.number, self.text.strip()[:_LONGEST_QUOTE], "old" if self.side == "old" else None)


class Hunk:
    def __init__(self, removed: list[Line], added: list[Line], new_start: int) -> None:
        self.removed, self.added = removed, added
        #: With no lines added, this is the line before it.
        self.new_start = new_start


class FileChange:
    def __init__(self, repo: Repo, entry: DiffEntry, gaps: list[str]) -> None:
        self._repo = repo
        self._gaps = gaps
        self.entry = entry
        self.old_path, self.new_path = entry.old_path, entry.new_path
        self.path = entry.new_path or entry.old_path or ""
        self.suffix = paths.suffix_of(self.path)
        self.comment_markers = ("#",) if self.suffix in _HASH_COMMENTS or not self.suffix else ("//", "/*", "<!--")
        self._contents: dict[Side, bytes | None] = {}
        self._texts: dict[Side, str] = {}
        self._rows: dict[Side, list[str]] = {}
        self._haystacks: dict[Side, Haystack] = {}
        self._holding: dict[str, list[Line]] = {}
        self._parsed: dict[Side, Parsed | None] = {}
        self._manifests: dict[Side, Manifest | None] = {}

    @property
    def status(self) -> Literal["added", "deleted", "moved", "edited"]:
        if self.old_path is None:
            return "added"
        if self.new_path is None:
            return "deleted"
        return "edited" if self.old_path == self.new_path else "moved"

    def path_on(self, side: Side) -> str | None:
        return self.old_path if side == "old" else self.new_path

    @cached_property
    def is_prose(self) -> bool:
        return paths.is_prose(self.path)

    @cached_property
    def is_data(self) -> bool:
        return paths.is_data(self.path)

    @cached_property
    def is_code(self) -> bool:
        """Source, configuration or build files: whatever is evidence about the program."""
        return not (self.is_prose or self.is_data or paths.is_snapshot(self.path))

    @cached_property
    def patch(self) -> str:
        return (self.entry.patch or b"").decode(errors="replace")

    @cached_property
    def in_patch(self) -> Haystack:
        return Haystack(self.entry.patch or b"")

    @cached_property
    def hunks(self) -> list[Hunk]:
        hunks = []
        pieces = _HUNK.split(self.patch)
        for index in range(len(pieces) // 3):
            old, new, body = pieces[3 * index + 1 : 3 * index + 4]
            rows = body.split("\n")
            sides: tuple[tuple[Side, str, str], ...] = (("old", "-", old), ("new", "+", new))
            removed, added = (
                [
                    Line(self, side, number, row[1:], index)
                    for number, row in enumerate([row for row in rows if row[:1] == sign], int(start))
                ]
                for side, sign, start in sides
            )
            hunks.append(Hunk(removed, added, int(new)))
        return hunks

    @cached_property
    def _in_lines(self) -> tuple[Haystack, list[Line]]:
        lines = self.removed + self.added
        return Haystack("\n".join([line.text for line in lines]).encode()), lines

    def lines_holding(self, folded: str) -> list[Line]:
        """The changed lines that hold this text once they are folded too."""
        if folded not in self._holding:
            text, lines = self._in_lines
            numbers = text.lines_holding(folded) if "\n" not in folded else ()
            self._holding[folded] = [lines[number - 1] for number in numbers] if folded else lines
        return self._holding[folded]

    @cached_property
    def added(self) -> list[Line]:
        return [line for hunk in self.hunks for line in hunk.added]

    @cached_property
    def removed(self) -> list[Line]:
        return [line for hunk in self.hunks for line in hunk.removed]

    def changed(self, side: Side) -> list[Line]:
        return self.removed if side == "old" else self.added

    def content(self, side: Side) -> bytes | None:
        """Empty on a side where the file does not exist; None if it cannot be read."""
        if side not in self._contents:
            blob = self.entry.old_blob if side == "old" else self.entry.new_blob
            self._contents[side] = self._repo.objects.blob(blob) if blob else b""
        return self._contents[side]

    def text(self, side: Side) -> str:
        if side not in self._texts:
            self._texts[side] = (self.content(side) or b"").decode(errors="replace")
        return self._texts[side]

    def rows(self, side: Side) -> list[str]:
        if side not in self._rows:
            self._rows[side] = self.text(side).split("\n")
        return self._rows[side]

    def _in_side(self, side: Side) -> Haystack:
        if side not in self._haystacks:
            self._haystacks[side] = Haystack(self.content(side) or b"")
        return self._haystacks[side]

    def holds(self, folded: str) -> bool:
        """Whether any line of either side does, changed or not."""
        return folded in self.in_patch or folded in self._in_side("new" if self.new_path else "old")

    def line(self, side: Side, number: int) -> Line:
        rows = self.rows(side)
        return Line(self, side, number, rows[number - 1] if 0 < number <= len(rows) else "")

    def parsed(self, side: Side) -> Parsed | None:
        if side not in self._parsed:
            from truth_git.evidence.syntax import language_of, parsed

            path = self.path_on(side)
            content = self.content(side) if path and language_of(path) else None
            self._parsed[side] = parsed(path, content) if path and content is not None else None
        return self._parsed[side]

    def _ask(self, side: Side, question: Callable[[Parsed], T]) -> T | None:
        """Code that cannot be parsed is a gap in the evidence."""
        parsed = self.parsed(side)
        answer = question(parsed) if parsed else None
        if parsed and parsed.has_failed:
            self._gaps.append(f"{self.path} is past the parser's limits")
        elif not parsed and self.path_on(side) and paths.is_source(self.path):
            self._gaps.append(f"{self.path} is in a language that cannot be parsed")
        return answer

    def outline(self, side: Side) -> Outline | None:
        """All that it declares. The narrower questions below cost less."""
        return self._ask(side, lambda parsed: parsed.outline)

    def is_complete(self, side: Side) -> bool | None:
        """Whether it parses with no error. None if it has no outline."""
        return self._ask(side, lambda parsed: parsed.is_complete)

    def surface(self, side: Side) -> tuple[Surface, ...]:
        return self._ask(side, lambda parsed: parsed.surface) or ()

    def shape(self, side: Side) -> Shape | None:
        return self._ask(side, lambda parsed: parsed.shape)

    def definitions_on(self, side: Side, numbers: Collection[int]) -> list[Definition]:
        """Those whose name stands on one of these lines."""
        return (self._ask(side, lambda parsed: parsed.definitions_on(numbers)) or []) if numbers else []

    def definitions(self, side: Side, name: str) -> list[Definition]:
        found = self.definitions_on(side, lines_holding(self.content(side) or b"", name))
        return [each for each in found if each.name == name]

    def definitions_like(self, side: Side, name: str) -> list[Definition]:
        """Those of this name in any spelling."""
        wanted = fold(name)
        found = self.definitions_on(side, self._in_side(side).lines_holding(wanted))
        return [each for each in found if fold(each.name) == wanted]

    def manifest(self, side: Side) -> Manifest | None:
        if side not in self._manifests:
            from truth_git.evidence.manifests import is_manifest, read_manifest

            path = self.path_on(side)
            content = self.content(side) if path and is_manifest(path) else None
            self._manifests[side] = read_manifest(path, content) if path and content is not None else None
        if self.entry.patch is None:
            self._gaps.append(f"{self.path} is too large to read")
        return self._manifests[side]

    def is_outside_blocks(self, line: Line) -> bool:
        """Whether no block comment or long string can be open at this line. This spares most messages a parse."""
        text, end = self.text(line.side), sum(map(len, self.rows(line.side)[: line.number])) + line.number - 1
        # Python has none of them, and its globs would read as comments.
        blocks = () if self.suffix == "py" else _BLOCKS
        is_open = any(
            (at := text.rfind(start, 0, end)) >= 0 and text.rfind(stop, 0, end) < at for start, stop in blocks
        )
        fences = ('"""', "'''") if self.suffix in _HASH_COMMENTS or self.suffix == "rs" else ('"""', "`")
        return not (
            is_open or "/*" in line.text or any(text.count(each, 0, end) % 2 or each in line.text for each in fences)
        )

    def in_comment(self, line: Line, column: int) -> bool:
        if column >= len(line.code):
            return True
        if self.is_outside_blocks(line):
            return False
        at = len(line.text[:column].encode())
        return bool(self._ask(line.side, lambda parsed: parsed.has_comment_at(line.number, at)))

    def change_within(self, first: int, last: int) -> Line | None:
        """A changed line that falls between these lines of the new side, or was removed from just above them."""
        at = bisect_left(self.added, first, key=lambda line: line.number)
        if at < len(self.added) and self.added[at].number <= last:
            return self.added[at]
        removals = (hunk for hunk in self.hunks if not hunk.added and first - 1 <= hunk.new_start <= last)
        return next((hunk.removed[0] for hunk in removals if hunk.removed), None)

    @cached_property
    def headers(self) -> dict[str, Line]:
        """The lines that changes are indented under, each with such a change: a cheap guess at what encloses it."""
        found: list[tuple[Line, list[str]]] = []
        outward: list[tuple[int, str]] = []
        start = 0
        for hunk in self.hunks[:_MOST_HUNKS] if self.old_path and self.new_path else ():
            if depth := min((line.indent for line in hunk.added + hunk.removed if line.text.strip()), default=0):
                end = hunk.new_start - bool(hunk.added)
                # Above the last hunk, only what that one stands under can matter.
                outward, start = _outward([*(row for _, row in reversed(outward)), *self.rows("new")[start:end]]), end
                found.append(((hunk.added or hunk.removed)[0], [row for indent, row in outward if indent < depth]))
        return {row: line for line, rows in reversed(found) for row in rows}

    def headers_holding(self, text: str) -> dict[str, Line]:
        """One look at the whole file spares finding its headers, and after that they are the shorter read."""
        headers = self.headers if "headers" in vars(self) or text in self.text("new") else {}
        return {row: line for row, line in headers.items() if text in row}

    def cite(self) -> Evidence:
        """The first changed line that says something, or the bare path."""
        line = next((line for line in self.added or self.removed if line.text.strip()), None)
        return line.cite() if line else Evidence(self.path, side="old" if self.new_path is None else None)
