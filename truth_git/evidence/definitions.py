"""What a changed file defines, on either side of the change."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.report import Evidence

if TYPE_CHECKING:
    from truth_git.evidence.outline import Definition

_DECLARATION = re.compile(
    # def name, export const name, func (s *Store) Name
    r"\s*(?:[a-z]+(?:\(\w+\))? ){0,4}?(?:def|fn|fun|func(?: \([^()]*\))?|function|class|struct|enum|trait|interface"
    r"|type|module|const|#define) (?:self\.)?(\w+)"
    # public static int name(, int name( at the margin, NAME =
    r"|(?:\s*(?:public|private|protected|internal|static|async|override) |(?=\w+ ))[\w<>\[\],.?* ]*?\b(\w+)\((?!.*;)"
    r"|([A-Z][A-Z\d_]+)(?:: [^=]+)? = "
)
_USES = ("argument", "extension")
_SORTS = {"method": "function", "macro": "function", "class": "type", "variant": "type", "key": "field"}


class Defined:
    def __init__(self, file: FileChange, side: Side, definition: Definition) -> None:
        self.file, self.definition = file, definition
        self.side: Side = side

    @property
    def sort(self) -> str:
        """Kinds that a sentence calls by one word are one sort."""
        kind = self.definition.kind
        return "flag" if self.definition.name.startswith("-") else _SORTS.get(kind, kind)

    @property
    def source(self) -> str:
        rows = self.file.rows(self.side)
        return "\n".join(rows[self.definition.first_line - 1 : self.definition.last_line])

    @property
    def line(self) -> Line:
        return self.file.line(self.side, self.definition.line)

    def cite(self) -> Evidence:
        return self.line.cite()


def definitions_in(file: FileChange, side: Side, name: str) -> list[Defined]:
    return [Defined(file, side, each) for each in file.definitions(side, name) if each.kind not in _USES]


def is_declared_at(row: str, column: int, length: int) -> bool:
    """Whether the look of the line alone shows that the name at this column is being declared."""
    found = _DECLARATION.match(row[:300]) if column >= 0 else None
    return bool(found and found.span(found.lastindex or 0) == (column, column + length))


def declared_name(row: str) -> str | None:
    found = _DECLARATION.match(row[:300])
    return found[found.lastindex or 0] if found else None
