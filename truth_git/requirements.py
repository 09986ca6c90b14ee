"""`require-passing`: the runs that a change to code needs, whatever its message says."""

from __future__ import annotations

from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_prose
from truth_git.git.state import changed_paths
from truth_git.pipeline import judge
from truth_git.policy import REQUIRED
from truth_git.report import Report
from truth_git.runs.advice import OWN_UP

#: Each is judged as if the message had said it.
_CLAIMS = {
    "test": "All tests pass",
    "lint": "Lint passes",
    "types": "The type check passes",
    "format": "The format check passes",
    "build": "The build passes",
}


def with_required_runs(report: Report, facts: Facts) -> Report:
    if not _changes_code(facts):
        return report
    plain = Facts(facts.repo, facts.pair, facts.settings)
    found = (judge(_CLAIMS[kind], plain, source=REQUIRED) for kind in facts.settings.require_passing)
    required = tuple(result for each in found for result in each.results if result.kind == "runs")
    # No wording of the message meets a requirement.
    required = tuple(each._replace(hint=each.hint and each.hint.removeprefix(OWN_UP)) for each in required)
    return report._replace(results=report.results + required)


def _changes_code(facts: Facts) -> bool:
    repo, pair = facts.repo, facts.pair
    return bool(repo and pair and not all(map(is_prose, changed_paths(repo, pair.base, pair.tree))))
