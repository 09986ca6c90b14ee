"""The values that a name is given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.literals import Amount, amounts_in, is_literal, unquoted
from truth_git.evidence.names import MOST_FILES_PARSED, Trace
from truth_git.evidence.paths import is_source
from truth_git.evidence.spelling import column_of, fold

_ASSIGNED = r"""["'\]]?(?:: ?[\w.\[\]<>&| ]+ )? *(?::=|=>?|:|(?<=["']),) ?(?![=:>])("[^"]*"|'[^']*'|[^\s,;)\]]+)"""
#: The fallback in `getenv("KEY", "20")`.
_LOOKED_UP = re.compile(r"""(?i)env\w*(?:\.get)?\(["'][\w.-]+["'], ?(?:default=)?["']?([\d.]+|true|false)["']?[,)]""")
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


def bindings_of(trace: Trace, side: Side) -> list[Binding]:
    """Those on the changed lines of one side."""
    lines = [line for line in trace.nearby if line.side == side and line.file.is_code and line.code]
    found: list[Binding] = []
    for file in list(dict.fromkeys(line.file for line in lines))[:MOST_FILES_PARSED]:
        own = {line.number: line for line in lines if line.file is file}
        changed = {line.number: line for line in file.changed(side)}
        for binding in _declared(file, side, trace.name):
            if line := changed.pop(binding.line.number, None):
                own.pop(line.number, None)
                found.append(binding._replace(line=line))
        # A value inside a string, as in a shell command or a pragma, is no definition to the parser.
        for line in own.values():
            at = column_of(trace.name, line.code)
            assigned = re.match(_ASSIGNED, line.code[at + len(trace.name) :][:300]) if at >= 0 else None
            if assigned and not file.in_comment(line, at):
                found.append(Binding(trace.name, line, assigned[1]))
    return found


def standing_bindings(trace: Trace) -> list[Binding] | None:
    """Those anywhere in the new tree. None if they cannot all be read."""
    matches = trace.change.search(trace.name)
    if matches is None:
        return None
    paths = dict.fromkeys(match.path for match in matches if not trace.name.isupper() or trace.name in match.text)
    files = [file for file in map(trace.change.unchanged_file, paths) if file.is_code]
    if len(files) > 2 * MOST_FILES_PARSED or not all(file.is_complete("new") is not None for file in files):
        return None
    found = [binding for file in files for binding in _declared(file, "new", trace.name)]
    return [binding for binding in found if binding.name == trace.name] or found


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
            looked_up = _LOOKED_UP.search(value)
            yield Binding(known, file.line(side, number), looked_up[1] if looked_up else value)
