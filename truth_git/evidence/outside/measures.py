"""Units and magnitudes as reports print them, beyond those of `truth_git.units`."""

from __future__ import annotations

import re

from truth_git.evidence.spelling import parts_of
from truth_git.units import Unit, unit_named

NO_UNIT = Unit("", (1.0,))
MAGNITUDES = {
    word: size
    for size, words in {
        1e3: "k K thousand thousands 千",
        1e4: "万 萬",
        1e5: "十万",
        1e6: "M mn million millions 百万",
        1e7: "千万",
        1e8: "亿 億",
        1e9: "bn billion billions 十亿",
        1e12: "trillion 万亿",
    }.items()
    for word in words.split()
}
_ALIASES = {
    word: name
    for name, words in {
        "ns": "纳秒",
        "us": "μs usec 微秒",
        "ms": "毫秒",
        "s": "秒 秒钟",
        "min": "分钟",
        "h": "小时 个小时",
        "d": "天",
        "week": "周",
        "month": "个月",
        "b": "字节",
        "%": "pct percentage",
        "x": "倍 fold",
    }.items()
    for word in words.split()
}
_MORE = {
    word: Unit(dimension, (size,))
    for (dimension, size), words in {
        ("points", 1.0): "pp pt pts point points 个百分点 百分点",
        ("points", 0.01): "bp 个基点",
        ("/time", 1.0): "qps rps tps fps iops hz",
        ("/time", 1e3): "khz",
        ("/time", 1e6): "mhz",
        ("/time", 1e9): "ghz",
        ("size/time", 125.0): "kbps",
        ("size/time", 125e3): "mbps",
        ("size/time", 125e6): "gbps",
        ("mass", 1e-3): "mg 毫克",
        ("mass", 1.0): "gram grams 克",
        ("mass", 1e3): "kg kilogram kilograms 千克 公斤",
        ("mass", 1e6): "tonne tonnes 吨",
        ("length", 1e-3): "mm 毫米",
        ("length", 1e-2): "cm 厘米",
        ("length", 1.0): "metre metres meter meters 米",
        ("length", 1e3): "km kilometre kilometres kilometer kilometers 千米 公里",
        ("length", 1609.344): "mile miles 英里",
        ("dollars", 1.0): "$ us$ usd dollar dollars 美元",
        ("dollars", 0.01): "cent cents 美分",
        ("euros", 1.0): "€ eur euro euros 欧元",
        ("pounds", 1.0): "£ gbp 英镑",
        ("yuan", 1.0): "¥ ￥ cny rmb yuan 元 人民币",
    }.items()
    for word in words.split()
}
CURRENCIES = frozenset(("dollars", "euros", "pounds", "yuan"))


def unit_of(word: str) -> Unit | None:
    word = word.lower()
    return _MORE.get(word) or unit_named(_ALIASES.get(word, word))


def per(unit: Unit, period: Unit) -> Unit:
    return Unit(f"{unit.dimension}/time", tuple(size / period.sizes[0] for size in unit.sizes))


def chinese_units() -> list[str]:
    return sorted((word for word in (*_ALIASES, *_MORE) if word[0] >= "一"), key=len, reverse=True)


def unit_in_label(label: str) -> tuple[Unit, float]:
    """The unit and magnitude that a heading gives to its numbers: "Size (MB)", `latency_ms`, "销售额（万元）"."""
    bracketed = re.findall(r"[(\[（]([^()\[\]（）]{1,24})[)\]）]|(?:\bin |单位[:：] ?|/(?=[一-鿿]))(\S{1,12})$", label)
    words = [
        word for pair in bracketed for word in re.findall(r"万亿|[十百千]?[万亿]|[^\W\d]+|[%$€£¥/]", "".join(pair))
    ]
    unit, size = _unit_among(words), next((MAGNITUDES[word] for word in words if word in MAGNITUDES), 1.0)
    for name in reversed(label.split()) if unit is NO_UNIT else ():
        parts = ["/" if part == "per" else part for part in parts_of(name.replace("/", "_per_"))]
        ending = parts[-3:] if parts[-2:-1] == ["/"] else parts[-1:]
        # Alone, "min" and "day" head a column of minima or dates, and `model_b` holds no bytes.
        is_word = ending[-1:] in (["min"], ["m"], ["b"], ["d"], ["h"], ["x"], ["day"], ["week"], ["us"], ["hour"])
        is_word &= len(ending) == 1 and not (ending == ["us"] and len(parts) > 1)
        unit = _unit_among(["%"] if name.endswith("%") else [] if is_word or parts == ["s"] else ending)
        if unit is not NO_UNIT:
            break
    return unit, size


def _unit_among(words: list[str]) -> Unit:
    if len(words) > 1 and words[-2] in ("/", "per") and (period := unit_of(words[-1])) and period.dimension == "time":
        return per(_unit_among(words[:-2]), period)
    units = (unit_of(word) for word in words if word not in MAGNITUDES and word not in ("times", "points"))
    return next(filter(None, units), NO_UNIT)
