"""The kinds of claim that are settled with no fitted table. Each is imported only for a message that may hold one."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Notice
from truth_git.text.languages import chinese, english


class ClaimKind(Protocol):
    def judge(self, message: Message, facts: Facts) -> Iterable[Finding | Notice | None]: ...


class Entry(NamedTuple):
    #: The `kind` of its results.
    name: str
    #: It is called for a message with a token of one of these shapes, or with one of these words. With neither, always.
    shapes: str = ""
    words: str = ""
    needs_change: bool = True
    #: If given, the text must hold one of these too. Unlike words, they are found in code blocks.
    marks: tuple[str, ...] = ("",)
    #: Any further test of whether it has something to judge.
    when: Callable[[Message, Facts], object] | None = None
    #: By default, the one of its name in claims/.
    module: str = ""


def _has_sources(message: Message, facts: Facts) -> bool:
    return bool(facts.outside.sources)


def _may_measure(message: Message, facts: Facts) -> bool:
    if facts.outside.sources or "number" not in message.shapes:
        return not facts.outside.sources and "\n|" in message.text
    return not message.words.isdisjoint(english.MEASURED.split()) or _in_chinese("measurement", message)


def _may_shift(message: Message, facts: Facts) -> bool:
    """With no source, English is left to the rule `arithmetic`."""
    is_chinese = _in_chinese("shifts", message) and any("一" <= char <= "鿿" for char in message.text)
    return is_chinese or bool(facts.outside.sources)


def _in_chinese(kind: str, message: Message) -> bool:
    return not message.text.isascii() and any(cue in message.text for cue in chinese.CUES.get(kind, ()))


def _beyond_the_diff(name: str, module: str, is_asked: Callable[[Facts], object], cues: dict[str, str]) -> Entry:
    """Unasked, such a kind can only refuse. In a commit it is then loaded only for a phrase, beside a token's shape."""

    def when(message: Message, facts: Facts) -> object:
        text = message.text.lower()
        is_cued = any(
            any(phrase in text for phrase in phrases.split("|")) or _in_chinese(f"{name} {shape}".strip(), message)
            for shape, phrases in cues.items()
            if not shape or shape in message.shapes
        )
        return is_cued or is_asked(facts) or facts.genre not in ("commit", "note")

    return Entry(name, needs_change=False, when=when, module=module)


_LOG_CUES = {
    "route": "nobody |no one |nothing calls|no requests|no calls|no traffic|never called|was called",
    "": "no longer occur|no longer happen|not occurred|last succeeded|last successful",
}
_LIVE_CUES = {"number": "is listening|is alive|is running on port", "": "service is running|process is running"}
_ONLINE_CUES = {"link": " is merged| is live| is up.| returns 200", "": " on pypi| to pypi| on npm| to npm"}
_DONE = "implement implements implemented implementation complete completed finish finished done fully stubs todos"
_UNCHANGED = (
    "behavior behaviour behavioral behavioural behavior-preserving behaviour-preserving functional functionally "
    "functionality logic semantic semantics pure purely nfc refactor refactoring"
)
KINDS = (
    Entry("reference", "hash"),
    Entry("judgement", "", " ".join(phrase.split()[-1] for phrase in english.JUDGEMENTS.split("|")), False),
    Entry("unfinished", "", _DONE),
    Entry("renaming", "", "rename renames renamed renaming"),
    Entry("behaviour", "", _UNCHANGED),
    Entry("pasted", marks=("```", "~~~", "diff --git ", " | ")),
    Entry("relevance"),
    Entry("runs", module="runs"),
    Entry("figure", needs_change=False, when=_has_sources, module="figures.sourced"),
    Entry("sums", needs_change=False, when=_has_sources, module="figures.sums"),
    Entry("assumption", needs_change=False, when=_has_sources, module="figures.assumption"),
    Entry("measurement", needs_change=False, when=_may_measure, module="figures"),
    Entry("shifts", needs_change=False, when=_may_shift, module="figures.shifts"),
    _beyond_the_diff("log", "logs.claims", lambda facts: facts.outside.logs or facts.settings.loki_url, _LOG_CUES),
    _beyond_the_diff("live", "live.claims", lambda facts: facts.outside.live, _LIVE_CUES),
    _beyond_the_diff("online", "live.online", lambda facts: facts.outside.online, _ONLINE_CUES),
)


def kinds_for(message: Message, facts: Facts) -> Iterator[tuple[str, ClaimKind]]:
    for entry in (each for each in KINDS if any(mark in message.text for mark in each.marks)):
        is_cued = message.has_any(entry.shapes, entry.words)
        if is_cued and (facts.pair or not entry.needs_change) and (not entry.when or entry.when(message, facts)):
            yield entry.name, cast(ClaimKind, import_module(f"truth_git.{entry.module or 'claims.' + entry.name}"))
