"""The fate of a name in a change."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from truth_git.evidence.change import Change
from truth_git.evidence.definitions import Defined, definitions_in
from truth_git.evidence.files import SIDES, FileChange, Line, Side, opposite
from truth_git.evidence.paths import is_prose, is_source
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import column_of, fold, loose_column_of, parts_of
from truth_git.git.search import Match
from truth_git.report import Evidence

if TYPE_CHECKING:
    from truth_git.evidence.outline import Definition

#: Parsing is the slow part, so a name that stands in many files is looked up in this many.
MOST_FILES_PARSED = 6
_MOST_HUNKS = 30
_DECLARES = re.compile(r"\b(?:def|fn|func|function|class|struct|type|enum|trait|interface|const|let|var|define)\b")
#: How an MCP client qualifies the name of a tool.
_TOOL_PREFIX = re.compile(r"^mcp__\w+?__")
_WILDCARD = re.compile(r"(?:export|import) \*|pub use .*::\*")
_PLAIN_HEADER = re.compile(
    r"\s*(?:(?:pub(?:\(\w+\))?|export|async|static) )*"
    r"(?:def|fn|func(?: \([^()]*\))?|function|class|struct|enum|trait|interface|type) "
)


def _header_of(definition: Definition) -> set[int]:
    """A flag's name may stand a line or two from where the parser places its declaration."""
    reach = 2 if definition.name.startswith("-") else 0
    return set(range(definition.line - reach, definition.line + reach + 1))


def _gains_a_header(file: FileChange) -> bool:
    """Whether new lines end in the header of a definition, whose body is then made of old ones."""
    last = (hunk.added[-1].code.rstrip() for hunk in file.hunks if hunk.added and not hunk.removed)
    return any(code.endswith((":", "{")) and _PLAIN_HEADER.match(code) for code in last)


def split_qualified(name: str) -> list[str]:
    """`Store::open`, `store.open` and `Store#open` all give the owner, then the member."""
    return [part for part in re.split(r"::|->|[.#]", _TOOL_PREFIX.sub("", name).lstrip("$@").rstrip("!?")) if part] or [
        name
    ]


class Trace:
    """Where one name stands in a change. Of a qualified name, the last part is followed."""

    def __init__(self, change: Change, written: str) -> None:
        self.change = change
        self.written = written
        *self.owners, self.name = split_qualified(written)
        #: Changed lines that hold it in any spelling, even inside a longer word.
        self.nearby = change.lines_holding(self.name)
        self._columns = {line: at for line in self.nearby if (at := self._column_in(line)) >= 0}
        self.lines = list(self._columns)

    def _column_in(self, line: Line) -> int:
        at = column_of(self.name, line.text)
        # A flag or a setting is often declared in another spelling. An identifier never is.
        if at < 0 and "-" in self.name:
            at = loose_column_of(self.name, line.text)
        return at

    def on(self, side: Side) -> list[Line]:
        return [line for line in self.lines if line.side == side]

    def in_code(self, side: Side) -> list[Line]:
        return [line for line in self.on(side) if line.file.is_code and self._columns[line] < len(line.code)]

    def is_surely_code(self, line: Line) -> bool:
        return not line.file.in_comment(line, self._columns[line])

    def growth(self, side: Side) -> Line | None:
        """A line of code in a file that holds the name more often on this side of the change than on the other."""
        balance: dict[FileChange, int] = {}
        for each in SIDES:
            for line in self.in_code(each):
                balance[line.file] = balance.get(line.file, 0) + (1 if each == side else -1)
        lines = [line for line in self.in_code(side) if balance[line.file] > 0]
        return next((line for line in lines[:MOST_FILES_PARSED] if self.is_surely_code(line)), None)

    @cached_property
    def _files_with_code_hits(self) -> list[FileChange]:
        lines = [*self.in_code("new"), *self.in_code("old")]
        lines.sort(key=lambda line: not _DECLARES.search(line.text[: self._columns[line]]))
        return list(dict.fromkeys(line.file for line in lines))

    def _defined_in(self, file: FileChange, side: Side) -> list[Defined]:
        return definitions_in(file, side, self.name)

    def plain_definition_on(self, side: Side) -> Line | None:
        """A line such as `def name(`, in a file whose other side lacks the name. That much needs no parser."""
        for line in self.in_code(side)[:MOST_FILES_PARSED]:
            if _PLAIN_HEADER.fullmatch(line.text[: self._columns[line]]) and is_source(line.file.path):
                is_new = column_of(self.name, line.file.text(opposite(side))) < 0
                return line if is_new and line.file.is_outside_blocks(line) else None
        return None

    def definition_only_on(self, side: Side) -> Defined | None:
        return next(self.definitions_only_on(side), None)

    def definitions_only_on(self, side: Side) -> Iterator[Defined]:
        """Those that a file has on this side of the change and lacks on the other."""
        other = opposite(side)
        for file in self._files_with_code_hits[:MOST_FILES_PARSED]:
            numbers = {line.number for line in self.on(side) if line.file is file}
            here = (
                [found for found in self._defined_in(file, side) if numbers & _header_of(found.definition)]
                if numbers
                else []
            )
            also_there = here and any(line.file is file for line in self.on(other))
            there = {found.definition[1:3] for found in self._defined_in(file, other)} if also_there else set()
            yield from (found for found in here if found.definition[1:3] not in there)

    def encloses(self, line: Line) -> bool:
        """Whether the line stands within one of its definitions."""
        return any(
            each.first_line <= line.number <= each.last_line for each in line.file.definitions(line.side, self.name)
        )

    @cached_property
    def files(self) -> list[FileChange]:
        """Changed files that hold it anywhere, in any spelling."""
        return self.change.files_holding(self.name)

    @cached_property
    def _source_files(self) -> list[FileChange]:
        return [file for file in self.files if file.is_code and column_of(self.name.lstrip("-"), file.text("new")) >= 0]

    @cached_property
    def definitions(self) -> list[Defined]:
        """Its definitions in the changed files, as they are afterwards."""
        files = self._source_files[:MOST_FILES_PARSED]
        return [found for file in files for found in self._defined_in(file, "new")]

    @property
    def all_parsed(self) -> bool:
        """Whether `definitions` is sure to be complete."""
        files = self._source_files
        return len(files) <= MOST_FILES_PARSED and all(file.is_complete("new") for file in files)

    @cached_property
    def edit_inside(self) -> Line | None:
        """A changed line that one of its definitions encloses."""
        for file in self._source_files[:MOST_FILES_PARSED] if not self.owners else ():
            for hunk in file.hunks[:_MOST_HUNKS]:
                columns = ((row, column_of(self.name, row)) for row in file.headers_above(hunk))
                if any(at > 0 and _PLAIN_HEADER.fullmatch(row[:at]) for row, at in columns):
                    return (hunk.added or hunk.removed)[0]
        owned = [each for each in self.definitions if self.owners and self.owners[-1] in each.definition.parents]
        if owned:
            spans = ((each.file, each.definition) for each in owned)
            return next(
                filter(None, (file.change_within("new", each.first_line, each.last_line) for file, each in spans)), None
            )
        for file, side, definition in self.definitions:
            if line := file.change_within(side, definition.first_line, definition.last_line):
                return line
            # A decorator that is deleted stood above what is now the first line.
            above = file.change_within(side, definition.first_line - 1, definition.first_line - 1)
            if above and above.side == "old" and above.text.lstrip().startswith(("@", "#[", "[")):
                return above
        for file in self._source_files[:MOST_FILES_PARSED]:
            for block in file.definitions("new", self.name):
                if line := file.change_within("new", block.first_line, block.last_line):
                    return line
        return None

    @cached_property
    def names_a_changed_path(self) -> bool:
        wanted = fold(self.name)
        return any(wanted in fold(f"{file.old_path} {file.new_path}").replace("/", "") for file in self.change.files)

    @cached_property
    def is_on_no_changed_line(self) -> bool:
        """Proved so, in any spelling."""
        return not (self.nearby or self.names_a_changed_path or self._may_be_composed or self.change.unreadable)

    @cached_property
    def is_outside_change(self) -> bool:
        return self.is_on_no_changed_line and not self.files

    @cached_property
    def is_absent(self) -> bool:
        """Proved to be in neither tree, in any spelling."""
        change = self.change
        if not self.is_outside_change:
            return False
        # "stream_types" may be the plural of a name.
        singular = re.sub("[sS]$", "", self.name)
        if change.holds_nearby(self.name) or change.search(singular) != [] or change.tree_paths is None:
            return False
        return fold(singular) not in fold("\n".join(change.tree_paths))

    @property
    def _may_be_composed(self) -> bool:
        """`APP_CACHE_DIR` and `--no-cache` are often built from a prefix and a key."""
        parts = parts_of(self.name)
        has_prefix = (self.name.isupper() and len(parts) > 2) or self.name.startswith(("--no-", "--with", "-D"))
        has_prefix |= self.name.startswith(("--enable-", "--disable-"))
        return has_prefix and bool(self.change.lines_holding("".join(parts[1:]), self.change.code_files))

    @cached_property
    def untouched_definition(self) -> Defined | None:
        """Its definition in the new tree, where the change is proved to leave every definition of it alone."""
        is_touched = self.lines or any(line.file.is_code for line in self.nearby)
        if is_touched or self.names_a_changed_path or self.change.unreadable or self.edit_inside or not self.all_parsed:
            return None
        return self.definition_in_tree

    @cached_property
    def _matches_in_code(self) -> list[Match]:
        matches = [match for match in self.change.search(self.name) or () if not is_prose(match.path)]
        return [match for match in matches if column_of(self.name, match.text) >= 0]

    @cached_property
    def definition_in_tree(self) -> Defined | None:
        if self.definitions:
            return self.definitions[0]
        matches = sorted(
            self._matches_in_code,
            key=lambda match: not _DECLARES.search(match.text[: column_of(self.name, match.text)]),
        )
        for path in list(dict.fromkeys(match.path for match in matches))[:MOST_FILES_PARSED]:
            if found := self._defined_in(self.change.unchanged_file(path), "new"):
                return found[0]
        return None

    @cached_property
    def uses_in_tree(self) -> list[Line] | None:
        """Lines of code in the new tree that hold it, other than its definition. None if the search did not finish."""
        if self.change.search(self.name) is None:
            return None
        found = self.definition_in_tree
        lines = [
            Line(self.change.unchanged_file(path), "new", number, text) for path, number, text in self._matches_in_code
        ]
        own = (found.file.path, found.definition.line) if found else None
        return [line for line in lines if column_of(self.name, line.code) >= 0 and (line.file.path, line.number) != own]

    @property
    def may_move_unseen(self) -> bool:
        """None of its lines changes if its file moves, a new header takes it in, or a wildcard or a base brings it."""
        holders = [file for file in self.change.code_files if fold(self.name) in file.folded_text]
        if any(file.status == "moved" or _gains_a_header(file) for file in holders):
            return True
        added = (
            line.code
            for file in self.change.code_files
            for line in (*file.added, *(each for each in file.removed if "*" in each.text))
            if "*" in line.text or "class " in line.text
        )
        owner = self.owners[-1] if self.owners else "\n"
        return any(_WILDCARD.search(code) or f"class {owner}" in code for code in added)

    @property
    def stands_only_in_new_comments(self) -> bool:
        """In no code of the changed files, and nowhere else in the tree."""
        if not all(line.side == "new" and line.file.is_code and line in self._columns for line in self.nearby):
            return False
        matches = None if any(map(self.is_surely_code, self.lines)) else self.change.search(self.name)
        return matches is not None and len(matches) <= len(self.lines) and not self.names_a_changed_path

    def changed_file_without_it(self, written: str) -> Place | None:
        place = Place(self.change, written)
        lacks_it = all(file.is_code and fold(self.name) not in file.folded_text for file in place.changed)
        return place if place.is_file and place.changed and lacks_it else None

    def has_owner(self, line: Line) -> bool:
        """Whether the line's file can hold the `Store` of `Store.open`."""
        owner = self.owners[-1] if self.owners else ""
        is_exact = owner[:1].isupper() or "_" in owner
        parents = (
            [each.parents for each in line.file.definitions_on(line.side, {line.number}) if each.name == self.name]
            if is_exact
            else []
        )
        if parents and all(parents) and not any(owner in each for each in parents):
            return False
        return not is_exact or fold(owner) in fold(line.file.path) or fold(owner) in line.file.folded_text

    @property
    def is_offered_before(self) -> bool:
        """Whether it is a flag that a changed file already declared."""
        files = self._files_with_code_hits[:MOST_FILES_PARSED] if self.name.startswith("-") else []
        return any(self._defined_in(file, "old") for file in files)

    def cite_no_line(self) -> Evidence:
        return Evidence(search=f"{self.name}, in any spelling, on the changed lines")

    def cite_absence(self) -> Evidence:
        return Evidence(search=f"{self.name}, in any spelling, in the trees before and after")
