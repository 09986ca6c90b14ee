"""Claims that one file, name or wording became another: renamed, moved, replaced, "A → B", "B instead of A"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.phrase_shifts import phrase_shifts
from truth_git.message.reader import Message


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        for ends in phrase_shifts(clause):
            from truth_git.claims.rename.phrases import judge_phrases

            yield judge_phrases(message, clause, ends, facts.change)
        shifts = [shift for shift in clause.shifts if shift.old]
        moves = clause.op == "move" or (not clause.op and ("move" in clause.words or "moves" in clause.words))
        if shifts or moves:
            from truth_git.claims.rename.moves import judge_move
            from truth_git.claims.rename.wording import judge_shift

            yield from (judge_shift(message, shift, facts.change) for shift in shifts)
            yield from judge_move(message, clause, facts.change) if moves else ()
