"""Claims about packages and versions: a dependency added, removed or bumped, and the project's own version."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.packages import bumps_in, packages_in
from truth_git.message.reader import Message


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    bumps = [bump for clause in message.clauses for bump in bumps_in(clause)]
    if bumps:
        from truth_git.claims.dependency.bumps import judge_bumps

        yield from judge_bumps(message, bumps, facts.change)
    with_versions = {bump.clause for bump in bumps}
    named = [
        (clause, token) for clause in message.clauses if clause not in with_versions for token in packages_in(clause)
    ]
    if named and facts.change.manifests:
        from truth_git.claims.dependency.packages import judge_package

        yield from (judge_package(message, clause, token, facts.change) for clause, token in named)
