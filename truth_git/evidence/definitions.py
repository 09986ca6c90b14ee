"""What a changed file defines, on either side of the change."""

from __future__ import annotations

from typing import NamedTuple

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.outline import Definition
from truth_git.report import Evidence

_USES = ("argument", "extension")
_SORTS = {"method": "function", "macro": "function", "class": "type", "variant": "type", "key": "field"}


class Defined(NamedTuple):
    file: FileChange
    side: Side
    definition: Definition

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
    def is_mostly_rewritten(self) -> bool:
        first, last = self.definition.first_line, self.definition.last_line
        return 2 * sum(first <= line.number <= last for line in self.file.changed(self.side)) >= max(1, last - first)

    @property
    def line(self) -> Line:
        return self.file.line(self.side, self.definition.line)

    def cite(self) -> Evidence:
        return self.line.cite()


def is_local(definition: Definition) -> bool:
    return definition.kind in ("argument", "parameter") or (definition.kind == "variable" and bool(definition.parents))


def definitions_in(file: FileChange, side: Side, name: str | None = None) -> list[Defined]:
    """What the file defines, flags included, under this name or any."""
    if name is None:
        outline = file.outline(side)
        definitions = list(outline.definitions) if outline else []
    else:
        definitions = file.definitions(side, name)
    flags = [
        Definition(each.name, "constant", (), each.line, each.line, each.line)
        for each in (file.surface(side) if name is None or name.startswith("-") else ())
        if each.kind == "flag"
    ]
    known = (*definitions, *flags)
    return [Defined(file, side, each) for each in known if name in (None, each.name) and each.kind not in _USES]
