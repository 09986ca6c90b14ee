"""When to load the kinds of claim that a diff cannot settle."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message

MODULES = {
    "figure": "figures.sourced",
    **{kind: f"figures.{kind}" for kind in ("sums", "assumption", "measurement", "shifts")},
    "log": "logs.claims",
    "live": "live.claims",
    "online": "live.online",
}

#: Words that make a figure a measurement, where it might have been a setting.
MEASURED = frozenset(
    "took takes faster slower speedup latency throughput benchmark benchmarks measured median p50 p95 p99 peak "
    "finishes completes req/s ops/s rows/s qps rps mb/s".split()
)
MEASURED_IN_CHINESE = ("耗时", "延迟", "吞吐", "提速", "快了", "基准")

# The commit hook has no time to spare. There, a kind that could only refuse is loaded only for one of these phrases,
# beside a token of the shape given. Other texts are always read.
_CUES = (
    ("log", "route", "nobody |no one |nothing calls|no requests|no calls|no traffic|never called|was called|调用"),
    ("log", "", "no longer occur|no longer happen|not occurred|last succeeded|last successful|不再出现|次成功"),
    ("live", "number", "is listening|is alive|is running on port|正在监听"),
    ("live", "", "service is running|process is running"),
    ("online", "", " on pypi| to pypi| on npm| to npm"),
    ("online", "link", " is merged| is live| is up.| returns 200|已合并"),
)


def wanted(message: Message, facts: Facts) -> Iterator[str]:
    """The keys of `MODULES` that have something to judge."""
    given = facts.outside
    if given.sources:
        yield from ("figure", "sums", "assumption")
    elif _may_measure(message):
        yield "measurement"
    if given.sources or _may_shift_in_chinese(message.text):
        yield "shifts"
    text = message.text.lower()
    cued = {
        kind
        for kind, shape, phrases in _CUES
        if (not shape or shape in message.shapes) and any(map(text.__contains__, phrases.split("|")))
    }
    for kind, is_asked in (
        ("log", given.logs or facts.settings.loki_url),
        ("live", given.live),
        ("online", given.online),
    ):
        if is_asked or kind in cued or facts.genre not in ("commit", "note"):
            yield kind


def _may_shift_in_chinese(text: str) -> bool:
    return (
        not text.isascii()
        and any(cue in text for cue in ("从", "由", "→", "->"))
        and any("一" <= char <= "鿿" for char in text)
    )


def _may_measure(message: Message) -> bool:
    if "number" not in message.shapes:
        return "\n|" in message.text
    text = message.text
    return not MEASURED.isdisjoint(message.words) or (
        not text.isascii() and any(cue in text for cue in MEASURED_IN_CHINESE)
    )
