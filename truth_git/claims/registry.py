"""The kinds of claim. Each is imported only for a message that may hold one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from truth_git.claims import outside
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.languages import english
from truth_git.message.reader import Message
from truth_git.report import Notice


class ClaimKind(Protocol):
    def judge(self, message: Message, facts: Facts) -> Iterable[Finding | Notice | None]: ...


class Entry(NamedTuple):
    #: The `kind` of its results, and its module in this package.
    name: str
    #: It is called for a message with a token of one of these shapes, or with one of these words. With neither, always.
    shapes: str = ""
    words: str = ""
    needs_change: bool = True


KINDS = (
    Entry("file", "path quote"),
    Entry("symbol", "name flag assignment", "add adds added remove removes removed drop drops delete"),
    Entry(
        "direction",
        "",
        "add adds added remove removes removed drop drops dropped delete deletes deleted introduce stop",
    ),
    Entry("state", "", "exists exist defined present used unused called referenced callers"),
    Entry("rename", "arrow", "to into with from instead rather not becomes became now"),
    Entry(
        "value",
        "name flag assignment",
        "set sets change enable enables enabled disable disables disabled turn "
        "increase decrease raise lower reduce default defaults",
    ),
    Entry("amount", "number"),
    Entry("literal", "assignment quote name version number numbered"),
    Entry(
        "dependency",
        "version assignment number",
        "add adds added remove removes removed drop drops bump upgrade install update downgrade",
    ),
    Entry("route", "route"),
    Entry("command", "quote", "command subcommand"),
    Entry("scope", "", "only just pure purely no not unchanged untouched unmodified doesn't didn't -only"),
    Entry("tests", "", "test tests"),
    Entry(
        "count",
        "number",
        english.NUMBERS,
    ),
    Entry("reference", "hash"),
    Entry("arithmetic", "number", needs_change=False),
    Entry("judgement", "", " ".join(phrase.split()[-1] for phrase in english.JUDGEMENTS.split("|")), False),
    Entry("runs"),
)


def kinds_for(message: Message, facts: Facts) -> Iterator[tuple[str, ClaimKind]]:
    for entry in KINDS:
        is_cued = not (
            message.shapes.isdisjoint(entry.shapes.split()) and message.words.isdisjoint(entry.words.split())
        )
        if (is_cued or not (entry.shapes or entry.words)) and (facts.pair or not entry.needs_change):
            yield entry.name, cast(ClaimKind, import_module(f"truth_git.claims.{entry.name}"))
    for name in outside.wanted(message, facts):
        yield name, cast(ClaimKind, import_module(f"{outside.__name__}.{name}"))
