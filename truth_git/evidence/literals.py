"""Numbers and other values as code writes them."""

import math
import re
from typing import NamedTuple

from truth_git.text.spelling import parts_of
from truth_git.text.units import Unit, unit_named, units_of

_DIGITS = r"\d[\d_]*(?:\.\d+)?"
_PRODUCT = (
    rf"(?<![\w.])({_DIGITS})(?:[uUlLf]{{1,3}}\b|[uif]\d\d|usize)?"
    rf"((?: ?(?:\*|<<) ?{_DIGITS}[uUlL]*)*)([A-Za-z%]*)(?![\w]|\.\d)"
)
_SPELLED_OTHERWISE = (
    r"\b(\d{1,2}) ?\*\* ?(\d{1,2})\b|\b0x([\da-fA-F]{1,8})\b|(?<![\w.#])(\d(?:\.\d)?e\d)\b|(?<=[ (:,])\.(?=\d)"
)
_STRING = r"""(["'])[^"'{}$%]*\1"""
_NUMBER = r"[\d\s_.*<()+-]+[A-Za-z%]{0,3}|[\d\s*.]+\* ?time\.\w+|[\w:.]*\([\w= ]*?[\d_.* ]+\)"
SWITCHES = {"true": True, "on": True, "yes": True, "enabled": True, "1": True}
SWITCHES |= {"false": False, "off": False, "no": False, "disabled": False, "0": False}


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

    def ratio_to(self, value: float, unit: Unit | None) -> float:
        """How many times larger the larger of the two is, in the unit that brings them nearest."""
        scales = self.unit.sizes if self.unit and unit else (1.0, 1e-3, *unit.sizes) if unit else (1.0,)
        said = value * (unit.sizes[0] if unit else 1)
        return min(max(ours, said) / max(min(ours, said), 1e-12) for ours in (self.value * each for each in scales))

    def may_be(self, value: float, unit: Unit | None) -> bool:
        """Whether any reading makes it this quantity: another unit, a factor of it, or a bound that is off by one."""
        if unit and self.unit and unit.dimension == self.unit.dimension:
            scales = list(self.unit.sizes)
        elif value in self.factors or self.equals(value, unit) or (unit is None and self._may_be_called(value)):
            return True
        else:
            dimensions = [unit.dimension] if unit else ["time", "size"] if self.value >= 1000 else []
            scales = [scale for dimension in dimensions for other in units_of(dimension) for scale in other.sizes]
        sizes = unit.sizes if unit else (1.0,)
        return any(math.isclose(self.value * scale, value * size, rel_tol=0.03) for scale in scales for size in sizes)

    def _may_be_called(self, number: float) -> bool:
        """A bound may be off by one, 384 is mode 0600, 500m is half a core, and Java 1.8 is Java 8."""
        is_octal = 64 <= self.value < 4096 and f"{int(self.value):o}" == f"{number:g}"
        return (
            is_octal
            or abs(self.value - number) <= 1
            or _close(self.value, number * 1000)
            or _close(self.value, 1 + number / 10)
        )


def _close(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-9)


def _in_decimal(found: re.Match[str]) -> str:
    """2**15, 0xFF, 3e4 and .5."""
    base, power, hexadecimal, scientific = found.groups()
    if scientific:
        return f"{float(scientific):.0f}"
    return str(int(base) ** int(power)) if base else str(int(hexadecimal, 16)) if hexadecimal else "0."


def amounts_in(code: str, name: str = "") -> list[Amount]:
    amounts = []
    for found in re.finditer(_PRODUCT, re.sub(_SPELLED_OTHERWISE, _in_decimal, code[:400])):
        if len(found[1]) > 18:
            continue
        factors = [float(found[1].replace("_", ""))]
        for operator, digits in re.findall(rf"(\*|<<) ?({_DIGITS})", found[2]) if found[2] else ():
            number = float(digits.replace("_", ""))
            factors.append(2 ** min(number, 64) if operator == "<<" else number)
        before, after = found.string[: found.start()], found.string[found.end() :]
        unit = unit_named(found[3].lower()) or _unit_around(f"{name} {before}", after)
        amounts.append(Amount(math.prod(factors), unit, tuple(factors)))
    return amounts


def _unit_around(before: str, after: str) -> Unit | None:
    following = re.match(r" ?\*? ?(?:\w+\.)?([A-Za-z]{2,})", after)
    words = [*([following[1].lower()] if following else []), *reversed(parts_of(before[-80:]))]
    units = (unit_named(word) for word in words if len(word) > 1 and word not in ("min", "us", "times"))
    return next((unit for unit in units if unit), None)


def switch_in(text: str) -> bool | None:
    return SWITCHES.get(unquoted(text).lower())


def unquoted(text: str) -> str:
    return text.strip().rstrip(",;").strip("\"'`")


def is_literal(text: str) -> bool:
    """Whether a value says all there is to know, unlike a call or another name."""
    return switch_in(text) is not None or bool(re.fullmatch(f"{_STRING}|{_NUMBER}", text.strip()))
