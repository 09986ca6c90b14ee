"""The kinds of claim that are settled exactly. Each is imported only for a message that may hold one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from truth_git.claims import cues
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Notice
from truth_git.text.languages import english


class ClaimKind(Protocol):
    def judge(self, message: Message, facts: Facts) -> Iterable[Finding | Notice | None]: ...


class Entry(NamedTuple):
    #: The `kind` of its results, and its module in this package.
    name: str
    #: It is called for a message with a token of one of these shapes, or with one of these words. With neither, always.
    shapes: str = ""
    words: str = ""
    needs_change: bool = True
    #: If given, the text must hold one of these too. Unlike words, they are found in code blocks.
    marks: tuple[str, ...] = ("",)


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
)


def kinds_for(message: Message, facts: Facts) -> Iterator[tuple[str, ClaimKind]]:
    for entry in (each for each in KINDS if any(mark in message.text for mark in each.marks)):
        is_cued = not (
            message.shapes.isdisjoint(entry.shapes.split()) and message.words.isdisjoint(entry.words.split())
        )
        if (is_cued or not (entry.shapes or entry.words)) and (facts.pair or not entry.needs_change):
            yield entry.name, cast(ClaimKind, import_module(f"truth_git.claims.{entry.name}"))
    if facts.pair:
        yield "runs", cast(ClaimKind, import_module("truth_git.runs"))
    for name in cues.wanted(message, facts):
        yield name, cast(ClaimKind, import_module(f"truth_git.{cues.MODULES[name]}"))
