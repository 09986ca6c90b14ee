"""Units, as prose and code name them."""

from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    #: Its size in the base unit, such as seconds or bytes. A kilobyte has two, and so has a month.
    sizes: tuple[float, ...]


NO_UNIT = Unit("", (1.0,))
CURRENCIES = frozenset(("dollars", "euros", "pounds", "yuan"))

#: For each dimension, the sizes of its units and their names. A name after the bar counts only right after a figure in
#: a report: in code, and in a message about code, "point" and "fold" are mostly plain words.
_NAMES: dict[str, dict[float | tuple[float, float], str]] = {
    "time": {
        1e-9: "ns nano nanos nanosecond | 纳秒",
        1e-6: "us µs μs micro micros microsecond | usec 微秒",
        1e-3: "ms msec milli millis millisecond | 毫秒",
        1.0: "s sec second | 秒 秒钟",
        60.0: "m min minute | 分钟",
        3600.0: "h hr hour | 小时 个小时",
        86400.0: "d day | 天",
        604800.0: "week | 周",
        (30 * 86400.0, 31 * 86400.0): "month | 个月",
        (365 * 86400.0, 365.25 * 86400.0): "year",
    },
    "size": {
        1.0: "b byte | 字节",
        (1e3, 2.0**10): "kb kib kilobyte",
        (1e6, 2.0**20): "mb mib megabyte",
        (1e9, 2.0**30): "gb gib gigabyte",
        (1e12, 2.0**40): "tb tib terabyte",
    },
    "percent": {1.0: "% percent | pct percentage"},
    "factor": {1.0: "x × times | fold 倍"},
    "points": {1.0: "| pp pt point 个百分点 百分点", 0.01: "| bp 个基点"},
    "/time": {1.0: "| qps rps tps fps iops hz", 1e3: "| khz", 1e6: "| mhz", 1e9: "| ghz"},
    "size/time": {125.0: "| kbps", 125e3: "| mbps", 125e6: "| gbps"},
    "mass": {1e-3: "| mg 毫克", 1.0: "| gram 克", 1e3: "| kg kilogram 千克 公斤", 1e6: "| tonne 吨"},
    "length": {
        1e-3: "| mm 毫米",
        1e-2: "| cm 厘米",
        1.0: "| metre meter 米",
        1e3: "| km kilometre kilometer 千米 公里",
        1609.344: "| mile 英里",
    },
    "dollars": {1.0: "| $ us$ usd dollar 美元", 0.01: "| cent 美分"},
    "euros": {1.0: "| € eur euro 欧元"},
    "pounds": {1.0: "| £ gbp 英镑"},
    "yuan": {1.0: "| ¥ ￥ cny rmb yuan 元 人民币"},
}
_TABLE = [
    (Unit(dimension, size if isinstance(size, tuple) else (size,)), names)
    for dimension, units in _NAMES.items()
    for size, names in units.items()
]
ANYWHERE = {name: unit for unit, names in _TABLE for name in names.partition("|")[0].split()}
IN_REPORTS = {name: unit for unit, names in _TABLE for name in names.replace("|", "").split()}


def unit_named(word: str, among: dict[str, Unit] = ANYWHERE) -> Unit | None:
    return among.get(word) or (among.get(word[:-1]) if len(word) > 2 and word[-1] == "s" else None)


def unit_of(word: str) -> Unit | None:
    """Of a figure in a report. "Bps" is no plural: it may be bits, bytes or basis points."""
    return None if word.lower() in ("bps", "pps") else unit_named(word.lower(), IN_REPORTS)


def units_of(dimension: str) -> list[Unit]:
    return [unit for unit, _ in _TABLE if unit.dimension == dimension]


def per(unit: Unit, period: Unit) -> Unit:
    return Unit(f"{unit.dimension}/time", tuple(size / period.sizes[0] for size in unit.sizes))
