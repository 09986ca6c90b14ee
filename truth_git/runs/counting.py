"""Holding a claim's numbers against those of runs."""

from __future__ import annotations

from itertools import combinations

from truth_git.receipts.receipt import Counts, Step, total
from truth_git.runs.claim import RunClaim
from truth_git.text.numbers import NUMBER_WORDS

_MOST_RUNS = 8


def is_partial(claim: RunClaim) -> bool:
    """Whether its own numbers say that not every test passes."""
    return bool(claim.failed) or (claim.passed is not None and claim.out_of not in (None, claim.passed))


def with_spelled_count(claim: RunClaim, steps: list[Step]) -> RunClaim:
    """ "All three tests" are mostly three that were just mentioned, unless the whole suite has three."""
    number = NUMBER_WORDS.get(" ".join(claim.topics).lower())
    sizes = {sum(total(step.counts)[:2]) for step in steps if not step.is_subset}
    return claim._replace(topics=(), passed=number) if number in sizes - {0, 1} else claim


def agrees(claim: RunClaim, counts: Counts) -> bool:
    ran = counts.passed + counts.failed
    return (
        claim.passed in (None, counts.passed)
        and claim.out_of in (None, ran, ran + counts.skipped)
        and claim.failed in (None, counts.failed)
        and claim.skipped in (None, counts.skipped)
    )


def matching_runs(claim: RunClaim, steps: list[Step]) -> list[Step]:
    """The fewest runs whose counts add up to the claim's, with no test counted twice."""
    counted = [step for step in steps if step.counts][:_MOST_RUNS]
    for size in range(1, len(counted) + 1):
        for chosen in combinations(counted, size):
            apart = not any(_may_overlap(one, other) for one, other in combinations(chosen, 2))
            if apart and agrees(claim, total([counts for step in chosen for counts in step.counts])):
                return list(chosen)
    # Go counts tests apart from their subtests, and cargo each binary apart from the doctests.
    return [step for step in counted if len(step.counts) > 1 and agrees(claim, _main_part(step))][:1]


def _main_part(step: Step) -> Counts:
    return total(step.counts[:-1]) if step.tool in ("go test", "cargo test") else total(step.counts)


def _may_overlap(one: Step, other: Step) -> bool:
    if one.tool != other.tool:
        return {one.tool, other.tool} in ({"pytest", "unittest"}, {"cargo test", "nextest"})
    if one.filters or other.filters or not (one.paths and other.paths):
        return True
    return any(f"{a}/".startswith(b + "/") or f"{b}/".startswith(a + "/") for a in one.paths for b in other.paths)


def most_reachable(steps: list[Step]) -> int:
    """The largest number that anyone could call the number of passing tests, by adding up all these runs."""
    counts = total([counts for step in steps for counts in step.counts])
    return counts.passed + counts.skipped + counts.others
