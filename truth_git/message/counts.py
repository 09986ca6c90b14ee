"""Reading a number and the thing that it counts: "three new integration tests", "12 files"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from truth_git.message.quantities import Quantity, quantity_at
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import singular

_LONGEST_PHRASE = 5
_NAMED = ("name", "flag", "path")


class Count(NamedTuple):
    clause: Clause
    quantity: Quantity
    #: The number's index among the tokens of the clause.
    at: int
    #: The words between the number and its noun.
    modifiers: tuple[str, ...]
    noun: str
    span: tuple[int, int]

    @property
    def number(self) -> int:
        return int(self.quantity.value)

    @property
    def word_before(self) -> str:
        earlier = [token.low for token in self.clause.tokens[: self.at] if token.grammar != "determiner"]
        return earlier[-1] if earlier else ""

    @property
    def word_after(self) -> str:
        return "".join(self.clause.words[self.at + len(self.modifiers) + 2 :][:1])

    @property
    def is_object(self) -> bool:
        return self.clause.word is not None and self.word_before == self.clause.word.low

    @property
    def is_shifted(self) -> bool:
        return self.clause.tokens[self.at] in self.clause.shifted

    @property
    def path_before(self) -> str | None:
        """The file that the count may be of."""
        earlier = [*self.clause.own_labels, *(each for each in self.clause.mentions if each.index < self.at)]
        return next((each.text for each in reversed(earlier) if each.token.kind == "path"), None)


def entries_after(count: Count, clauses: list[Clause]) -> list[Token]:
    """The names that spell a count out, in "two flags (--a, --b)" or as the items of a list under it."""
    clause = count.clause
    if items := next((each.siblings for each in clauses if each.lead is clause and each.siblings), None):
        names = [each.tokens[0] for each in items if each.tokens[0].kind in _NAMED]
        has_several = any(each.tokens[1].grammar == "and" for each in items if len(each.tokens) > 1)
        return names if clause.words[-1] == ":" and len(names) == len(items) and not has_several else []
    rest = clause.tokens[count.at + len(count.modifiers) + 2 :]
    rest += clause.following.tokens if clause.following and clause.words[-1] == ":" else []
    opener = next((at for at, token in enumerate(rest) if token.low == ":" or (token.low, at) == ("(", 0)), len(rest))
    listed = [
        token for token in takewhile(lambda token: token.low != ")", rest[opener + 1 :]) if token.grammar != "and"
    ]
    return listed if all(token.kind in _NAMED for token in listed) else []


def _takes_a_number(token: Token) -> bool:
    """In "Phase 2 tests" and "Python 3 files", the number is part of a name."""
    is_name = token.kind in ("word", "name") and token.text[0].isupper() and not token.grammar
    return is_name and token.low not in ("net", "total")


def counts_in(clause: Clause, nouns: tuple[str, ...] | None = None) -> Iterator[Count]:
    """Of these things, or of any."""
    tokens = clause.tokens
    for at, token in enumerate(tokens):
        quantity = quantity_at(tokens, at) if token.kind in ("number", "word") else None
        if not quantity or quantity.unit or quantity.step != 1 or (token.text[-1].isalpha() and token.kind == "number"):
            continue
        if at and tokens[at - 1] is not clause.word and _takes_a_number(tokens[at - 1]):
            continue
        words: list[Token] = []
        for following in tokens[at + 1 : at + 1 + _LONGEST_PHRASE]:
            if (
                following.grammar
                or following.kind in ("mark", "arrow", "number")
                or (following is clause.word and words)
            ):
                break
            words.append(following)
            name = singular(following.low.removesuffix("(s)"))
            is_plural = name != following.low
            if is_plural if nouns is None else name in nouns and (is_plural or quantity.value == 1):
                modifiers = tuple(word.low for word in words[:-1])
                yield Count(clause, quantity, at, modifiers, name, (token.start, following.end))
                break
