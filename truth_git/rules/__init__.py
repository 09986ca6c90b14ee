"""One module for each comparison of a claim with a change. A rule names no verdict, and does not weigh words."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import pairwise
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
    #: What else a message needs to hold such a claim. Loading a rule costs more than running it.
    when: Callable[[Message], object] = lambda message: True


def _may_calculate(message: Message) -> bool:
    numbers = (pair for _, tokens in message.passages for pair in pairwise(tokens) if pair[1].kind == "number")
    is_led = any(before.low in ("→", "to", "vs", "vs.", "(", "=") for before, _ in numbers)
    return is_led or "=" in message.words


def _may_set(message: Message) -> bool:
    is_done = any(
        clause.shifts or clause.op in ("enable", "disable", "raise", "lower") or clause.lemma == "turn"
        for clause in message.clauses
    )
    is_stated = not message.words.isdisjoint(english.VALUE_LINKS.split()) and (
        message.shapes & {"number", "version"} or any(map(message.text.lower().__contains__, ("true", "false")))
    )
    return bool(is_done or is_stated) or any("=" in each.text or ": " in each.text for each in message.mentions)


def _may_bump(message: Message) -> bool:
    is_moved = any(each.shifts or each.lemma in english.PINNING.split() for each in message.clauses)
    return is_moved or bool(message.shapes & {"version", "assignment"})


def _may_quote_a_value(message: Message) -> bool:
    quoted = (each.token for each in message.mentions if each.token.called or each.token.kind in _QUOTING)
    text = " ".join(message.text[slice(*token.span)] for token in quoted).lower()
    return "numbered" in message.shapes or any(each in text for each in (*"0123456789", "true", "false"))


_QUOTING = ("assignment", "quote", "flag")
_SETS = "set sets change enable enabled disable disabled turn increase decrease"
#: The most particular first, since no two rules judge the same words.
RULES = (
    Entry("arithmetic", "number", when=_may_calculate),
    Entry("scope", "", "only just pure purely no not nothing unchanged untouched unmodified doesn't didn't -only"),
    Entry("state", "", "exists exist defined present used unused called referenced callers"),
    Entry("tests", "", "test tests"),
    Entry("count", "number numbered", english.NUMBERS),
    Entry("version", "version assignment number", when=_may_bump),
    Entry("value", "name flag assignment", _SETS, _may_set),
    Entry("literal", "assignment quote name numbered", when=_may_quote_a_value),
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
