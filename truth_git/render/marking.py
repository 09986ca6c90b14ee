"""Cutting a text into passages, each with its claims marked in place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from truth_git.render.items import Item
from truth_git.report import Result

_MOST_UNFOLDED_LINES = 10
# A line break before a blank line, a bullet or a number, or the end of the text.
_END_OF_ITEM = re.compile(r"\n(?=[ \t]*(?:\r?\n|[-*+#|]|\d+[.)] ))|\n?\Z")


class Piece(NamedTuple):
    text: str
    #: The index of the claim among those of its passage.
    claim: int | None = None
    #: Whether that claim is marked here for the first time.
    is_first: bool = False


class Passage(NamedTuple):
    """Whole lines."""

    pieces: list[Piece]
    claims: list[Result]


class Section(NamedTuple):
    passages: list[Passage]
    #: How many lines it hides. 0 if it is not folded.
    folded_lines: int


class _Placed(NamedTuple):
    start: int
    end: int
    #: Its index among the results. Where claims overlap, the lower one is marked.
    rank: int


def passages_of(text: str, results: Sequence[Result]) -> Iterator[Passage]:
    """All of `text`, and then the results whose words are not in it. `results` come gravest first."""
    starts = [_start_of(result, text) for result in results]
    placed = sorted(_Placed(at, at + len(results[rank].text), rank) for rank, at in enumerate(starts) if at >= 0)
    done = 0
    for start, end, claims in _claimed_lines(text, placed):
        yield from _plain(text[done:start])
        yield Passage(list(_pieces(text, start, end, claims)), [results[claim.rank] for claim in claims])
        done = end + 1
    yield from _plain(text[done:])
    for result, at in zip(results, starts, strict=True):
        if at < 0:
            yield Passage([Piece(result.text, 0, True)] if result.text else [], [result])


def sections_of(passages: Iterable[Passage], item: Item) -> Iterator[Section]:
    """Long stretches are folded: those with nothing wrong or, where nothing is wrong at all, those with no claim."""
    any_wrong = any(map(item.is_wrong, item.report.results))

    def matters(passage: Passage) -> bool:
        return any(map(item.is_wrong, passage.claims)) if any_wrong else bool(passage.claims)

    for is_shown, group in groupby(passages, matters):
        stretch = list(group)
        lines = len(stretch) + sum(piece.text.count("\n") for passage in stretch for piece in passage.pieces)
        yield Section(stretch, 0 if is_shown or lines <= _MOST_UNFOLDED_LINES else lines)


def _start_of(result: Result, text: str) -> int:
    """Redaction moves words, so this takes the nearest place where they stand. -1 if there is none."""
    if not result.text:
        return -1
    found = text.find(result.text, result.start), text.rfind(result.text, 0, result.end)
    return min((at for at in found if at >= 0), key=lambda at: abs(at - result.start), default=-1)


def _claimed_lines(text: str, placed: list[_Placed]) -> list[tuple[int, int, list[_Placed]]]:
    """A passage runs to the end of its paragraph or list item, with every claim on the way."""
    groups: list[tuple[int, int, list[_Placed]]] = []
    for claim in placed:
        ending = _END_OF_ITEM.search(text, claim.end)
        start, end = text.rfind("\n", 0, claim.start) + 1, ending.start() if ending else len(text)
        if groups and start <= groups[-1][1]:
            start, before, claims = groups.pop()
            groups.append((start, max(before, end), [*claims, claim]))
        else:
            groups.append((start, end, [claim]))
    return groups


def _pieces(text: str, start: int, end: int, claims: list[_Placed]) -> Iterator[Piece]:
    cuts = sorted({start, end, *(claim.start for claim in claims), *(claim.end for claim in claims)})
    seen: set[int | None] = {None}
    for left, right in pairwise(cuts):
        covering = (index for index, claim in enumerate(claims) if claim.start <= left < claim.end)
        index = min(covering, key=lambda index: claims[index].rank, default=None)
        yield Piece(text[left:right], index, index not in seen)
        seen.add(index)


def _plain(text: str) -> Iterator[Passage]:
    if text.strip():
        yield Passage([Piece(text.strip("\r\n"))], [])
