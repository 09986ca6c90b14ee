"""Units of time and size, as prose and code both name them."""

from __future__ import annotations

from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    #: Its size in seconds or bytes. A kilobyte has two, and so has a month.
    sizes: tuple[float, ...]


def _bytes(power: int) -> Unit:
    return Unit("size", (1000.0**power, 1024.0**power))


_NAMES = {
    Unit("time", (1e-9,)): "ns nano nanos nanosecond",
    Unit("time", (1e-6,)): "us µs μs micro micros microsecond",
    Unit("time", (1e-3,)): "ms msec milli millis millisecond",
    Unit("time", (1.0,)): "s sec second",
    Unit("time", (60.0,)): "m min minute",
    Unit("time", (3600.0,)): "h hr hour",
    Unit("time", (86400.0,)): "d day",
    Unit("time", (604800.0,)): "week",
    Unit("time", (30 * 86400.0, 31 * 86400.0)): "month",
    Unit("time", (365 * 86400.0, 365.25 * 86400.0)): "year",
    Unit("size", (1.0,)): "b byte",
    _bytes(1): "kb kib kilobyte",
    _bytes(2): "mb mib megabyte",
    _bytes(3): "gb gib gigabyte",
    _bytes(4): "tb tib terabyte",
    Unit("percent", (1.0,)): "% percent",
    Unit("factor", (1.0,)): "x × times",
}
_UNITS = {name: unit for unit, names in _NAMES.items() for name in names.split()}


def unit_named(word: str) -> Unit | None:
    return _UNITS.get(word) or (_UNITS.get(word[:-1]) if len(word) > 2 and word[-1] == "s" else None)


def units_of(dimension: str) -> list[Unit]:
    return [unit for unit in _NAMES if unit.dimension == dimension]
