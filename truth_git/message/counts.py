"""Reading a number and the thing that it counts: "three new integration tests", "12 files", "from 90 to 40 lines"."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from truth_git.message.quantities import Quantity, quantity_at, shifted_quantities
from truth_git.message.statement import Clause
from truth_git.message.tokens import Span, Token
from truth_git.message.vocabulary import singular

_LONGEST_PHRASE = 5
_NAMED = ("name", "flag", "path")
_DIFFSTAT = re.compile(r"([+-])(\d{1,7})/([+-])(\d{1,7})")
_SYNONYMS = {"loc": "line", "insertion": "+", "addition": "+", "deletion": "-", "removal": "-"}


class Count(NamedTuple):
    clause: Clause
    number: int
    #: In the singular. "+" and "-" stand for lines added and removed.
    noun: str
    span: Span
    #: The words between the number and its noun.
    modifiers: tuple[Token, ...] = ()
    is_rough: bool = False
    #: In "from 90 to 40 lines", 90.
    before: int | None = None

    @property
    def is_of_tests(self) -> bool:
        return self.noun == "test" or (self.noun != "file" and [each.low for each in self.modifiers[-1:]] == ["test"])

    @property
    def path(self) -> str | None:
        """The file that the count may be of: the nearest before it in its sentence, or after it, or above it."""
        paths = [token for token in self.clause.passage if token.kind == "path"]
        earlier = [token for token in paths if token.start < self.span[0]]
        later = [each.token for each in self.clause.having("in", "to") if each.token in paths[len(earlier) :]]
        above = [each.token for each in self.clause.labels if each.token.kind == "path"]
        return next((token.text for token in (*later[:1], *earlier[-1:], *above, *paths[:1])), None)


def counts_in(clause: Clause) -> Iterator[Count]:
    tokens = clause.tokens
    for at, token in enumerate(tokens):
        if token.kind == "word" and (stat := _DIFFSTAT.fullmatch(token.text)):
            for part in (1, 3):
                span = token.start + stat.start(part), token.start + stat.end(part + 1)
                yield Count(clause, int(stat[part + 1]), stat[part], span)
        elif token.kind in ("number", "word") and (quantity := quantity_at(tokens, at)):
            is_whole = not quantity.unit and quantity.step >= 1
            yield from filter(None, [_count_at(clause, at, quantity) if is_whole else None])


def _count_at(clause: Clause, at: int, quantity: Quantity) -> Count | None:
    token = clause.tokens[at]
    following = clause.tokens[at + 1 : at + 1 + _LONGEST_PHRASE]
    words = list(takewhile(lambda each: not each.grammar and each.kind not in ("mark", "arrow", "number"), following))
    # "A 40-line script".
    last = token if "-" in token.text[1:] else next((each for each in words if _is_counted(each, quantity)), None)
    if last is None:
        return None
    noun = quantity.noun if last is token else singular(last.low or last.text.lower())
    modifiers = tuple(each for each in words if each.start < last.start)
    noun = noun if modifiers else _SYNONYMS.get(noun, noun)
    shift = next((shift for shift in clause.shifts if shift.new[0] is token), None)
    old = shifted_quantities(shift.old, shift.new, clause.tokens)[0] if shift else None
    return Count(
        clause,
        int(quantity.value),
        (quantity.sign or noun) if noun == "line" else noun,
        (old.start if old else token.start, last.end),
        modifiers,
        quantity.rough or quantity.step > 1 or bool(old and old.rough),
        int(old.value) if old else None,
    )


def _is_counted(token: Token, quantity: Quantity) -> bool:
    word = token.low or token.text.lower()
    return singular(word) != word or word == "loc" or (quantity.value == 1 and word in ("file", "test", *_SYNONYMS))


def entries_after(count: Count, clauses: list[Clause]) -> list[Token]:
    """The names that spell a count out, in "two flags (--a, --b)" or as the items of a list under it."""
    clause = count.clause
    if clause.words[-1] == ":" and not clause.following:
        items = next((each.siblings for each in clauses if each.lead is clause), [])
        names = [each.tokens[0] for each in items if each.tokens[0].kind in _NAMED]
        has_several = any(token.grammar == "and" for each in items for token in each.tokens[1:2])
        return names if len(names) == len(items) and not has_several else []
    rest = [token for token in clause.passage if token.start >= count.span[1]]
    if not rest or rest[0].low not in (":", "("):
        return []
    listed = [token for token in takewhile(lambda token: token.low != ")", rest[1:]) if token.grammar != "and"]
    return listed if all(token.kind in _NAMED for token in listed) else []
