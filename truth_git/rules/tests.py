"""Tests that are added or removed, and how many."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from truth_git.evidence.change import Change
from truth_git.evidence.files import Side, opposite
from truth_git.evidence.paths import is_test
from truth_git.evidence.places import Place
from truth_git.evidence.testcases import Tally, holds_tests
from truth_git.message.counts import Count, counts_in
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, claim_over
from truth_git.message.tokens import span_over
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, UNRELATED, Candidate, holds, mismatch

_DONE = {"new": "added", "old": "removed"}
#: With more, every number is the sum of some of them.
_MOST_SUMMED = 5


def claims(message: Message) -> Iterator[Claim[Count | None]]:
    for clause in message.clauses:
        counts = [count for count in counts_in(clause) if count.is_of_tests and count.before is None]
        for count in counts:
            yield claim_over(clause, count.span, "count", count)
        words = [token.low for token in clause.object_phrase]
        is_tests = words[-1:] in (["test"], ["tests"]) or words[-2:] in (["test", "cases"], ["test", "coverage"])
        if is_tests and clause.word and clause.op in ("add", "remove") and not counts:
            last = clause.object_phrase[-1]
            is_plain = all(token.kind == "word" for token in clause.object_phrase)
            yield Claim(clause, (last,), clause.op, None, span_over(clause.word, last) if is_plain else last.span)


def compare(claim: Claim[Count | None], message: Message, change: Change) -> Candidate:
    side: Side = "old" if claim.clause.op == "remove" else "new"
    if not any(map(holds_tests, change.files)):
        return _untouched(change) if claim.clause.op in ("add", "remove") else UNRELATED
    return _counted(claim.detail, side, change) if claim.detail else _some(side, change)


def _first(tallies: list[Tally], side: Side) -> Evidence | None:
    firsts = (each.file.line(side, tests[0].line) for each in tallies if (tests := each.only_on(side)))
    return next((line.cite() for line in firsts), None)


def _untouched(change: Change) -> Candidate:
    evidence = Evidence(search="a test among the changed files")
    is_written = any(
        word in file.in_patch or word in file.path for file in change.text_files for word in ("test", "assert")
    )
    found = mismatch("untouched", "tests-untouched", "no test changes", evidence, written=is_written)
    return found._replace(unstaged=partial(_unstaged, change))


def _unstaged(change: Change) -> str | None:
    from truth_git.evidence.unstaged import unstaged_file

    return unstaged_file(change, is_test)


def _some(side: Side, change: Change) -> Candidate:
    if evidence := _first(change.tallies, side):
        return holds(f"tests-{_DONE[side]}", f"tests are {_DONE[side]}", evidence)
    if not (evidence := _first(change.tallies, opposite(side))):
        return FITS
    # An assertion or a row of a table is a test too.
    lines = [line for file in change.files if holds_tests(file) for line in file.changed(side) if line.code.strip()]
    reason = f"tests are {_DONE[opposite(side)]}, and none is {_DONE[side]}"
    return mismatch("opposite", "tests-opposite", reason, evidence, one_way=not lines, edited=len(lines) > 10)


def _counted(count: Count, side: Side, change: Change) -> Candidate:
    from truth_git.rules.figure import compare_figure

    place = Place(change, count.path) if count.path else None
    named = [each for each in change.tallies if place and each.file in place.changed]
    tallies = [each for each in named if each.only_on(side)] or change.tallies
    if not (evidence := _first(tallies, side)):
        return UNRELATED
    ways = [each.ways(side) for each in tallies if each.only_on(side)]
    totals = [sum(way) for way in zip(*ways, strict=True)]
    exact = {*totals, *(number for way in ways for number in way)}
    if count.number in exact:
        return holds("tests-counted", _tally(count.number, side), evidence)
    others = {totals[0] - sum(len(each.only_on(opposite(side))) for each in tallies)}
    others |= {size for each in tallies for size in each.groups(side)}
    others |= _sums([way[0] for way in ways]) if len(ways) <= _MOST_SUMMED else set()
    reason = _tally(totals[0], side) + (f" in {tallies[0].file.path}" if len(ways) == 1 else "")
    is_new_file = len(ways) == 1 and any(
        each.file.status in ("added", "deleted") for each in tallies if each.only_on(side)
    )
    has_data = any(
        is_test(file.path) and file.added and file not in [each.file for each in change.tallies]
        for file in change.files
    )

    def against(others: set[int]) -> Candidate:
        return compare_figure(count, "tests", totals[0], exact, others, reason, evidence).with_signs(
            its_file=tallies is not change.tallies,
            whole=is_new_file,
            sole=len(ways) == 1,
            written=has_data,
            edited=any(each.only_on(opposite(side)) for each in tallies),
        )

    def prove() -> Candidate:
        """It may be the number of all tests in the files, which takes a walk over the whole of each."""
        found = against({*others, *(each.total for each in tallies), sum(each.total for each in tallies)})
        return found.with_signs(multiplied=count.number > totals[0] and any(each.may_be_more for each in tallies))

    found = against(others)
    return found._replace(prove=prove, foresee=lambda: (FITS, found)) if found.is_mismatch else found


def _tally(number: int, side: Side) -> str:
    return f"{number} {'test is' if number == 1 else 'tests are'} {_DONE[side]}"


def _sums(numbers: list[int]) -> set[int]:
    reached = {0}
    for number in numbers:
        reached |= {total + number for total in reached}
    return reached
