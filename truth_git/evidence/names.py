"""What happens to a name in a change."""

from __future__ import annotations

import re
from functools import cached_property

from truth_git.evidence.change import Change
from truth_git.evidence.definitions import Defined, definitions_in, is_declared_at
from truth_git.evidence.files import SIDES, FileChange, Line, Side, opposite
from truth_git.evidence.paths import is_lock, is_prose
from truth_git.report import Evidence
from truth_git.text.spelling import column_of, fold, loose_column_of, parts_of

#: Parsing is the slow part, so a name that stands in many files is looked up in this many.
MOST_FILES_PARSED = 6
_PUNCTUATION = re.compile(r"[(=;{:,]")
#: How an MCP client qualifies the name of a tool.
_TOOL_PREFIX = re.compile(r"^mcp__\w+?__")


def split_qualified(name: str) -> list[str]:
    """`Store::open`, `store.open` and `Store#open` all give the owner, then the member."""
    parts = re.split(r"::|->|[.#]", _TOOL_PREFIX.sub("", name).lstrip("$@").rstrip("!?"))
    return [part for part in parts if part] or [name]


class Name:
    """Where one name stands in a change. Of a qualified name, the last part is followed."""

    def __init__(self, change: Change, written: str) -> None:
        self.change = change
        self.written = written
        *self.owners, self.text = split_qualified(written)
        #: Changed lines that hold it in any spelling, even inside a longer word.
        self.nearby = change.lines_holding(self.text)
        self._columns = {line: at for line in self.nearby if (at := self._column_in(line.text)) >= 0}
        #: Changed lines that hold it as a whole word.
        self.lines = list(self._columns)

    def _column_in(self, text: str) -> int:
        at = column_of(self.text, text)
        # A flag or a setting is often declared in another spelling. An identifier never is.
        return loose_column_of(self.text, text) if at < 0 and "-" in self.text else at

    def on(self, side: Side) -> list[Line]:
        return [line for line in self.lines if line.side == side]

    def in_code(self, side: Side) -> list[Line]:
        return self._in_code[side]

    @cached_property
    def _in_code(self) -> dict[Side, list[Line]]:
        """A block comment shows only in the file as a whole, which is worth a look where the name is on few lines."""
        lines = [line for line in self.lines if line.file.is_code and self._columns[line] < len(line.code)]
        is_prose = len(lines) <= 2 and not any(_PUNCTUATION.search(line.code.replace("()", "")) for line in lines)
        lines = [line for line in lines if not (is_prose and line.file.in_comment(line, self._columns[line]))]
        return {side: [line for line in lines if line.side == side] for side in SIDES}

    def growth(self, side: Side) -> Line | None:
        """A line of code in a file that holds the name more often on this side of the change than on the other."""
        balance: dict[FileChange, int] = {}
        for each in SIDES:
            for line in self.in_code(each):
                balance[line.file] = balance.get(line.file, 0) + (1 if each == side else -1)
        return next((line for line in self.in_code(side) if balance[line.file] > 0), None)

    def is_declared_on(self, line: Line) -> bool:
        return is_declared_at(line.text, self._columns.get(line) or self._column_in(line.text), len(self.text))

    def declaration_only_on(self, side: Side) -> Line | None:
        """A line such as `def name(`, in a file whose other side has none. That much needs no parser."""
        kept = {line.file for line in self.in_code(opposite(side)) if self.is_declared_on(line)}
        declared = (line for line in self.in_code(side) if line.file not in kept and self.is_declared_on(line))
        return next((line for line in declared if not line.file.in_comment(line, self._columns[line])), None)

    def definition_only_on(self, side: Side) -> Defined | None:
        """One that the parser finds on a changed line of this side, and not on the other side."""
        lines = self.in_code(side)
        for file in list(dict.fromkeys(line.file for line in lines))[:MOST_FILES_PARSED]:
            numbers = {line.number for line in lines if line.file is file}
            for found in definitions_in(file, side, self.text):
                others = (each.definition for each in definitions_in(file, opposite(side), self.text))
                if found.definition.line in numbers and all(each[1:3] != found.definition[1:3] for each in others):
                    return found
        return None

    @cached_property
    def files(self) -> list[FileChange]:
        """Changed files that hold it anywhere, in any spelling."""
        return self.change.files_holding(self.text)

    @cached_property
    def _source_files(self) -> list[FileChange]:
        return [file for file in self.files if file.is_code and column_of(self.text, file.text("new")) >= 0]

    @cached_property
    def definitions(self) -> list[Defined]:
        """Its definitions in the changed files, as they are afterwards."""
        files = self._source_files
        if len(files) > MOST_FILES_PARSED:
            files = [file for file in files if any(map(self.is_declared_on, self._standing_in(file)))]
        return [found for file in files[:MOST_FILES_PARSED] for found in definitions_in(file, "new", self.text)]

    def _standing_in(self, file: FileChange) -> list[Line]:
        return [Line(file, "new", number, row) for number, row in enumerate(file.rows("new"), 1) if self.text in row]

    @cached_property
    def edit_under_header(self) -> Line | None:
        """A changed line that is indented under its declaration."""
        for file in (file for file in self.change.code_files if file.old_path and not is_lock(file.path)):
            for row, line in file.headers_holding(self.text).items():
                if is_declared_at(row, column_of(self.text, row), len(self.text)) and self.fits_owner(file):
                    return line
        return None

    @cached_property
    def edit_inside(self) -> Line | None:
        """A changed line within one of its definitions, or just above where a deleted decorator stood."""
        spans = ((each.file, each.definition) for each in self.definitions)
        return next(filter(None, (file.change_within(each.first_line, each.last_line) for file, each in spans)), None)

    def fits_owner(self, file: FileChange) -> bool:
        """Whether the file can hold the `Store` of `Store.open`."""
        owner = self.owners[-1] if self.owners else ""
        return not owner[:1].isupper() or fold(owner) in fold(file.path) or file.holds(fold(owner))

    @property
    def is_spelled_otherwise(self) -> bool:
        """Whether the change has it inside a longer word or a path, or without a prefix: `APP_CACHE_DIR`, `--no-x`."""
        parts, wanted = parts_of(self.text), fold(self.text)
        has_prefix = (self.text.isupper() and len(parts) > 2) or self.text.startswith(("--no-", "--with", "-D"))
        shorter = "".join(parts[1:]) if has_prefix else wanted.removesuffix("s") if len(parts) > 1 else wanted
        paths = (fold(f"{file.old_path} {file.new_path}").replace("/", "") for file in self.change.files)
        return bool(self.nearby or self.change.lines_holding(shorter)) or any(wanted in path for path in paths)

    @cached_property
    def in_tree(self) -> list[Line]:
        """Some lines of the new tree that hold it in any spelling."""
        matches = self.change.search(self.text.removesuffix("s") if len(parts_of(self.text)) > 1 else self.text)
        files = {match.path: self.change.unchanged_file(match.path) for match in matches}
        return [Line(files[path], "new", number, text) for path, number, text in matches]

    @property
    def is_in_a_path(self) -> bool:
        return fold(self.text) in fold("\n".join(self.change.tree_paths))

    @property
    def uses_in_tree(self) -> list[Line]:
        """Those of `in_tree` that are code, and hold it as a whole word."""
        return [line for line in self.in_tree if not is_prose(line.file.path) and self._column_in(line.code) >= 0]

    @property
    def declaration_in_tree(self) -> Line | None:
        return next(filter(self.is_declared_on, self.uses_in_tree), None)

    def cite_no_line(self) -> Evidence:
        return Evidence(search=f"{self.text}, in any spelling, on the changed lines")

    def cite_absence(self) -> Evidence:
        return Evidence(search=f"{self.text}, in any spelling, in the trees before and after")
