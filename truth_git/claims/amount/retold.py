"""A figure that the change itself tells in much the same words, and with another number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from truth_git.claims.amount.matching import topics_of
from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.evidence.literals import amounts_in
from truth_git.evidence.paths import is_test
from truth_git.evidence.retellings import Figure, Retellings, figures_in
from truth_git.evidence.spelling import stem
from truth_git.message.languages import english
from truth_git.message.reader import Message
from truth_git.message.vocabulary import GRAMMAR
from truth_git.units import Unit, unit_named

_MEASURED = frozenset((*english.MEASURED.split(), "vs"))
_GRAMMAR = frozenset(map(stem, GRAMMAR))
#: How many words two figures have to share, with those that stand next to both counted twice.
_ALIKE = 4
_MOST_FIGURES = 40


class _Echo(NamedTuple):
    """A figure on a changed line."""

    likeness: int
    line: Line
    value: float
    can_vouch: bool


def judge_retold(message: Message, change: Change) -> Iterator[Finding | None]:
    said = [(sentence, figure) for sentence in message.sentences for figure in figures_in(sentence.text)]
    values, retellings = {figure.value for _, figure in said}, Retellings(change)
    for sentence, figure in said[:_MOST_FIGURES]:
        if sentence.stance in ("asserted", "step") and not _is_part_of_a_name(sentence.text[: figure.start]):
            claim = Claim(message, sentence, (sentence.start + figure.start, sentence.start + figure.end))
            yield _judge_figure(claim, figure, values, retellings)


def _is_part_of_a_name(before: str) -> bool:
    """ "Phase 2", "Java 21"."""
    words = before.split()
    return len(words) > 1 and words[-1].istitle() and words[-1].isalpha()


def _content(words: Iterable[str]) -> set[str]:
    return {
        word for word in words if len(word) > 2 and word.isalpha() and word not in _GRAMMAR and not unit_named(word)
    }


def _unit_of(figure: Figure) -> Unit | None:
    return unit_named(figure.after[0]) or unit_named(figure.after[0] + "e") if figure.after else None


def _run(ours: list[str], theirs: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours[:2], theirs, strict=False))))


def _judge_figure(claim: Claim, figure: Figure, said: set[float], retellings: Retellings) -> Finding | None:
    words, unit = _content((*figure.before[:7], *figure.after[:5])), _unit_of(figure)
    topics = topics_of(words)
    same: list[_Echo] = []
    rivals: list[_Echo] = []
    for line, other in retellings.near(words):
        shared = len(topics & topics_of(_content((*other.before[:9], *other.after[:7]))))
        amounts = [each for each in amounts_in(line.text) if each.factors[0] == other.value] if unit and shared else []
        is_in_that_unit = any(unit and each.unit and each.unit.dimension == unit.dimension for each in amounts)
        beside = _run(figure.before, other.before) + (_run(figure.after, other.after) or is_in_that_unit)
        is_code = line.file.is_code and not is_test(line.file.path) and other.start < len(line.code)
        echo = _Echo(min(3, shared) + beside + is_in_that_unit + is_code, line, other.value, is_code)
        is_equal = any(each.equals(figure.value, unit) for each in amounts)
        if shared and (other.value == figure.value or is_equal):
            # Five seconds do not vouch for five minutes.
            same += [echo._replace(can_vouch=is_code and (is_equal or not unit))]
        elif (beside or is_code) and line.side == "new" and other.value not in said and _may_stand_for(other, figure):
            rivals += [echo]
    if same:
        is_told_as_old = not {"was", "from"}.isdisjoint((*figure.before[:1], *figure.after[:2]))
        return _confirmed(claim, same) if figure.value > 1 and not is_told_as_old else None
    best = max(rivals, key=lambda each: each.likeness, default=None)
    if not best or best.likeness < _ALIKE or _MEASURED.intersection(claim.sentence.text.lower().split()):
        return None
    return claim.suspected(
        "value-retold", f"the change says {best.value:.12g} in much the same words", best.line.cite()
    )


def _may_stand_for(other: Figure, figure: Figure) -> bool:
    """A nearer one may be rounded, and one much further off is of another thing."""
    return other.value > 1 and 1.05 < max(other.value, figure.value) / max(0.1, min(other.value, figure.value)) <= 12


def _confirmed(claim: Claim, same: list[_Echo]) -> Finding | None:
    """Only code vouches for a figure, and only where the figure is new."""
    best = max((each for each in same if each.can_vouch), key=lambda each: each.likeness, default=None)
    if not best or best.likeness < _ALIKE - 1 or any(each.line.side == "old" for each in same):
        return None
    if best.line.file.in_comment(best.line, best.line.indent):
        return None
    return claim.seems_so("value-set", f"the change writes {best.value:.12g}", best.line.cite())
