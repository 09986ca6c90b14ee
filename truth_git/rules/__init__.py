"""One module for each comparison of a claim with a change. A rule names no verdict, and does not weigh words."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from truth_git.message.reader import Message
from truth_git.message.statement import Claim
from truth_git.text.languages import english

if TYPE_CHECKING:
    from truth_git.evidence.change import Change
    from truth_git.rules.candidate import Candidate


class Rule(Protocol):
    def claims(self, message: Message) -> Iterable[Claim[Any]]:
        """Everything of its shape, however it may be meant."""

    def compare(self, claim: Claim[Any], message: Message, change: "Change") -> "Candidate | None":
        """None where the change has no bearing on it, which leaves the words to later rules."""


class Entry(NamedTuple):
    #: The `kind` of its results, and its module in this package.
    name: str
    #: It is loaded for a message with a token of one of these shapes, or with one of these words. With neither, always.
    shapes: str = ""
    words: str = ""
    #: What else a message needs to hold such a claim.
    when: Callable[[Message], object] = lambda message: True


#: The most particular first, since no two rules judge the same words.
RULES = (
    Entry("arithmetic", "number"),
    Entry("scope", "", "only just pure purely no not nothing unchanged untouched unmodified doesn't didn't -only"),
    Entry("state", "", "exists exist defined present used unused called referenced callers"),
    Entry("tests", "", "test tests"),
    Entry("count", "number numbered", english.NUMBERS),
    Entry("version", "version assignment number"),
    Entry("value", "name flag assignment", "set sets change enable enabled disable disabled turn increase decrease"),
    Entry("literal", "assignment quote name numbered"),
    Entry("amount", "number"),
    Entry("rename", when=lambda message: any(each.shifts or each.op == "move" for each in message.clauses)),
    Entry("route", "route"),
    Entry("dependency", "", "add adds added remove removes removed drop drops bump upgrade install update downgrade"),
    Entry("file", "path quote"),
    Entry("pages", "", "docs documentation changelog"),
    Entry("symbol", when=lambda message: message.mentions),
    Entry("work", when=lambda message: any(each.word or each.op for each in message.clauses)),
)


def cued_by(message: Message) -> Iterator[str]:
    for name, shapes, words, when in RULES:
        if message.has_any(shapes, words) and when(message):
            yield name


def rules_for(message: Message) -> Iterator[tuple[str, Rule]]:
    return ((name, cast(Rule, import_module(f"{__name__}.{name}"))) for name in cued_by(message))
