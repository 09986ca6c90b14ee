"""Whether a stated count or size, such as "about 12 KB", is what was observed."""

from __future__ import annotations

from truth_git.claims.outside.matching import rounds_to
from truth_git.claims.outside.reading import Figure, bound_of
from truth_git.evidence.outside.numerals import numerals_in


def amount_of(text: str) -> Figure | None:
    numerals = numerals_in(text, years=True)
    if len(numerals) != 1:
        return None
    return Figure(numerals[0], text, frozenset(), frozenset(), bound_of(text[: numerals[0].start], ""))


def is_amount(said: Figure, actual: float) -> bool:
    """`actual` is a count, or a size in bytes. A plain count must be exact."""
    if said.numeral.is_bare and not said.bound:
        return said.numeral.value == actual
    return any(rounds_to(actual / size, said) for size in said.numeral.unit.sizes)


def is_near(said: Figure, actual: float, share: float) -> bool:
    return any(abs(actual - said.numeral.value * size) <= share * actual for size in said.numeral.unit.sizes)
