"""Numbers and other values as code writes them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.names import MOST_FILES_PARSED, Trace
from truth_git.evidence.spelling import column_of, fold, parts_of
from truth_git.units import Unit, unit_named, units_of

_DIGITS = r"\d[\d_]*(?:\.\d+)?"
_PRODUCT = re.compile(
    rf"(?<![\w.])({_DIGITS})(?:[uUlLf]{{1,3}}\b|[uif]\d\d|usize)?"
    rf"((?: ?(?:\*|<<) ?{_DIGITS}[uUlL]*)*)([A-Za-z%]*)(?![\w]|\.\d)"
)
_ASSIGNED = re.compile(
    r"""["'\]]?(?:: ?[\w.\[\]<>&| ]+ )? ?(?::=|=|:|(?<=["']),) ?(?![=:>])("[^"]*"|'[^']*'|[^\s,;)]+)"""
)
_SWITCHES = {"true": True, "on": True, "yes": True, "enabled": True, "1": True}
_SWITCHES |= {"false": False, "off": False, "no": False, "disabled": False, "0": False}


class Amount(NamedTuple):
    value: float
    #: The unit that the line shows: "30s", `from_millis(30)`, `TIMEOUT_MS = 30`.
    unit: Unit | None
    #: The numbers that it is the product of.
    factors: tuple[float, ...]

    def __str__(self) -> str:
        return " * ".join(f"{factor:.12g}" for factor in self.factors)

    def equals(self, value: float, unit: Unit | None) -> bool:
        """Whether it is surely this quantity. Code that shows no unit counts seconds, milliseconds or bytes."""
        if unit is None or unit.dimension == "factor":
            return _close(self.value, value)
        if unit.dimension == "percent":
            return _close(self.value, value) or _close(self.value * 100, value)
        if self.unit and self.unit.dimension == unit.dimension:
            scales = self.unit.sizes
        else:
            scales = (1.0, 1e-3, *unit.sizes) if unit.dimension == "time" else (1.0, *unit.sizes)
        return any(_close(self.value * scale, value * size) for scale in scales for size in unit.sizes)

    def may_be(self, value: float, unit: Unit | None) -> bool:
        """Whether any reading makes it this quantity: another unit, a factor of it, or a bound that is off by one."""
        if unit and self.unit and unit.dimension == self.unit.dimension:
            scales = list(self.unit.sizes)
        elif abs(self.value - value) <= (unit is None) or value in self.factors or self.equals(value, unit):
            return True
        else:
            dimensions = [unit.dimension] if unit else ["time", "size"] if self.value >= 1000 else []
            scales = [scale for dimension in dimensions for other in units_of(dimension) for scale in other.sizes]
        sizes = unit.sizes if unit else (1.0,)
        return any(math.isclose(self.value * scale, value * size, rel_tol=0.03) for scale in scales for size in sizes)


def _close(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-9)


def amounts_in(code: str, name: str = "") -> list[Amount]:
    amounts = []
    for found in _PRODUCT.finditer(code[:400]):
        if len(found[1]) > 18:
            continue
        factors = [float(found[1].replace("_", ""))]
        for operator, digits in re.findall(rf"(\*|<<) ?({_DIGITS})", found[2]):
            number = float(digits.replace("_", ""))
            factors.append(2 ** min(number, 64) if operator == "<<" else number)
        unit = unit_named(found[3].lower()) or _unit_around(name + " " + code[: found.start()], code[found.end() :])
        amounts.append(Amount(math.prod(factors), unit, tuple(factors)))
    return amounts


def _unit_around(before: str, after: str) -> Unit | None:
    following = re.match(r" ?\*? ?(?:\w+\.)?([A-Za-z]{2,})", after)
    words = [*([following[1].lower()] if following else []), *reversed(parts_of(before[-80:]))]
    units = (unit_named(word) for word in words if len(word) > 1 and word not in ("min", "us", "times"))
    return next((unit for unit in units if unit), None)


def switch_in(text: str) -> bool | None:
    return _SWITCHES.get(unquoted(text).lower())


def unquoted(text: str) -> str:
    return text.strip().rstrip(",;").strip("\"'`")


def is_literal(text: str) -> bool:
    """A value that says all there is to know, unlike a call or another name."""
    text = text.strip()
    is_string = bool(re.fullmatch(r"""(["'])[^"'{}$%]*\1""", text))
    is_number = bool(
        re.fullmatch(r"[\d\s_.*<()+-]+[A-Za-z]{0,3}|[\d\s*.]+\* ?time\.\w+|[\w:.]*\([\w= ]*?[\d_.* ]+\)", text)
    )
    return is_string or is_number or switch_in(text) is not None


class Binding(NamedTuple):
    """A name being given a value."""

    line: Line
    value: str
    changed: bool


def bindings_of(trace: Trace, side: Side) -> list[Binding]:
    """The values that the name is given on changed lines of one side."""
    lines = [line for line in trace.nearby if line.side == side and line.file.is_code and line.code]
    found: list[Binding] = []
    for file in list(dict.fromkeys(line.file for line in lines))[:MOST_FILES_PARSED]:
        own = {line.number: line for line in lines if line.file is file}
        declared = [binding for binding in _declared(file, side, trace.name) if binding.line.number in own]
        found += [
            binding._replace(line=own.pop(binding.line.number), changed=True)
            for binding in declared
            if binding.line.number in own
        ]
        # A value inside a string, as in a shell command or a pragma, is no definition to the parser.
        for line in own.values():
            at = column_of(trace.name, line.code)
            assigned = _ASSIGNED.match(line.code, at + len(trace.name)) if at >= 0 else None
            if assigned and not file.in_comment(line, at):
                found.append(Binding(line, assigned[1], True))
    return found


def standing_bindings(change: Change, trace: Trace) -> list[Binding] | None:
    """The values that the name has anywhere in the new tree. None if they cannot all be read."""
    matches = change.search(trace.name)
    if matches is None:
        return None
    files = [change.unchanged_file(path) for path in dict.fromkeys(match.path for match in matches)]
    files = [file for file in files if file.is_code]
    if len(files) > 2 * MOST_FILES_PARSED or not all(file.outline("new") for file in files):
        return None
    return [binding for file in files for binding in _declared(file, "new", trace.name)]


def _declared(file: FileChange, side: Side, name: str) -> Iterator[Binding]:
    outline, wanted = file.outline(side), fold(name)
    if outline:
        offered = [(entry.name, entry.line, entry.default) for entry in outline.surface]
        for known, number, value in (*offered, *((each.name, each.line, each.value) for each in outline.definitions)):
            if value is not None and fold(known) == wanted:
                yield Binding(file.line(side, number), value, False)
