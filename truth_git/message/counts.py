"""Reading a number and the thing that it counts: "three new integration tests", "12 files"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truth_git.message.quantities import Quantity, quantity_at
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import singular

_LONGEST_PHRASE = 5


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


def _takes_a_number(token: Token) -> bool:
    """In "Phase 2 tests" and "Python 3 files", the number is part of a name."""
    is_name = token.kind in ("word", "name") and token.text[0].isupper() and not token.grammar
    return is_name and token.low not in ("net", "total")


def counts_in(clause: Clause, nouns: tuple[str, ...]) -> Iterator[Count]:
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
            if name in nouns and (name != following.low or quantity.value == 1):
                modifiers = tuple(word.low for word in words[:-1])
                yield Count(clause, quantity, at, modifiers, name, (token.start, following.end))
                break
