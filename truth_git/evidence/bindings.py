"""The values that a name is given."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.literals import Amount, amounts_in, is_literal, unquoted
from truth_git.evidence.names import MOST_FILES_PARSED, Name
from truth_git.evidence.paths import is_source
from truth_git.text.spelling import DASHED_IDENTIFIER, IDENTIFIER, fold, loose_column_of

#: What follows a name that is given a value, with the value as far as a comma or the end of the line.
_ASSIGNED = (
    r"""["'\]]?(?:: ?[\w.\[\]<>&| ]+ )? *(?::=|=>?|:|(?<=["']),) ?(?![=:>])"""
    r"""("[^"]*"|'[^']*'|(?:[^\s,;()\]}"'`\\]|\([^()]*\)| (?=[*<+/] )|(?<= [*<+/]) )+)"""
)
#: The fallback in `getenv("KEY", "20")`.
_LOOKED_UP = r"""(?i)env\w*(?:\.get)?\(["'][\w.-]+["'], ?(?:default=)?["']?([\d.]+|true|false)["']?[,)]"""
_MOST_LINES = 60
_BARE_STRINGS = ("yml", "yaml", "toml", "ini", "cfg", "env", "css", "properties")


class Binding(NamedTuple):
    name: str
    line: Line
    #: As the source writes it.
    value: str

    @property
    def text(self) -> str:
        return unquoted(self.value)

    @property
    def amounts(self) -> list[Amount]:
        return amounts_in(self.value, self.name)

    @property
    def is_literal(self) -> bool:
        is_bare_string = self.line.file.suffix in _BARE_STRINGS and not re.search(r"[${(*&]", self.value)
        return is_bare_string or is_literal(self.value)


def bindings_of(name: Name, side: Side) -> list[Binding]:
    """Those on the changed lines of one side. The parser is asked only where the lines do not show a value."""
    lines = [line for line in name.nearby if line.side == side and line.file.is_code and line.code]
    found = [binding for line in lines[:_MOST_LINES] if (binding := _on_the_line(name.text, line))]
    if any(binding.is_literal for binding in found):
        return found
    naming = (line.file for line in lines if loose_column_of(name.text, line.code[:300]) >= 0)
    for file in list(dict.fromkeys(naming))[:MOST_FILES_PARSED]:
        changed = {line.number: line for line in file.changed(side)}
        declared = (each for each in _declared(file, side, name.text) if each.line.number in changed)
        found = [*(each._replace(line=changed[each.line.number]) for each in declared), *found]
    return found


def standing_bindings(name: Name) -> list[Binding]:
    """Those anywhere in the new tree."""
    return [binding for line in name.uses_in_tree if (binding := _on_the_line(name.text, line))]


def _on_the_line(name: str, line: Line) -> Binding | None:
    at = loose_column_of(name, line.code[:300])
    end = DASHED_IDENTIFIER.match(line.code, at) if "-" in name else IDENTIFIER.match(line.code, max(at, 0))
    assigned = re.compile(_ASSIGNED).match(line.code[:600], end.end()) if end and at >= 0 else None
    if not assigned or line.file.in_comment(line, at):
        return None
    looked_up = re.search(_LOOKED_UP, line.code)
    return Binding(name, line, looked_up[1] if looked_up else assigned[1])


def _declared(file: FileChange, side: Side, name: str) -> Iterator[Binding]:
    offered = [
        (entry.name, entry.line, entry.default) for entry in file.surface(side) if fold(entry.name) == fold(name)
    ]
    defined = [(each.name, each.line, each.value) for each in file.definitions_like(side, name)]
    # An input of an action, or a property of a schema.
    defaults = file.definitions(side, "default") if defined and not is_source(file.path) else []
    nested = [(name, each.line, each.value) for each in defaults if fold("".join(each.parents[-1:])) == fold(name)]
    for known, number, value in (*offered, *(nested or defined)):
        if value is not None:
            looked_up = re.search(_LOOKED_UP, value)
            yield Binding(known, file.line(side, number), looked_up[1] if looked_up else value)
