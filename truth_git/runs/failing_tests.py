"""Which tests fail, and whether they failed before the change."""

from __future__ import annotations

import re
from functools import cached_property

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.suites import starting_point
from truth_git.receipts.content import covers
from truth_git.receipts.receipt import total
from truth_git.receipts.runs import Runs
from truth_git.report import listed
from truth_git.runs.advice import run_line, usual_command
from truth_git.runs.check import Run, accusation, latest_runs
from truth_git.runs.claim import RunClaim

#: These report a failing test by the name that its source gives it.
_NAME_THEIR_TESTS = ("pytest", "unittest", "go test", "cargo test", "nextest")


def _latest_tests(runs: Runs) -> list[Run]:
    every = (Run(fit, step) for fit in runs.fits for step in fit.receipt.steps if step.kind == "test")
    return latest_runs([run for run in every if run.is_decided], lambda run: run.scope)


def _is_meant(name: str, failing: str) -> bool:
    """A file, a class or a test, however much of its path either gives."""
    ours, theirs = (re.findall(r"\w+", re.sub(r"\.py\b", "", text)) for text in (name, failing))
    return set(ours) <= set(theirs) or ("::" in name and ours[-1:] == theirs[-1:])


def _names_all(run: Run) -> bool:
    counted = total(run.step.counts).failed
    return bool(run.step.failing) and counted <= len(run.step.failing) and "[redacted]" not in "".join(run.step.failing)


class FailingTests:
    def __init__(self, runs: Runs, facts: Facts, text: str) -> None:
        self._facts, self._text = facts, text
        self._now = _latest_tests(runs)
        self._failed = [run for run in self._now if run.step.outcome == "failed"]

    @cached_property
    def _before(self) -> list[Run]:
        assert self._facts.repo and self._facts.pair
        repo, pair = self._facts.repo, self._facts.pair
        return _latest_tests(Runs(repo, starting_point(repo, pair), self._facts.settings, self._text))

    @property
    def are_all_old(self) -> bool:
        """Whether every test that fails now failed before the change."""
        old = {name for run in self._before for name in run.step.failing} if self._failed else set()
        return bool(self._failed) and all(_names_all(run) and set(run.step.failing) <= old for run in self._failed)

    def are_all_among(self, names: list[str]) -> bool:
        failing = [name for run in self._failed for name in run.step.failing]
        is_known = bool(self._failed) and all(map(_names_all, self._failed))
        return is_known and all(any(_is_meant(name, each) for name in names) for each in failing)

    def named(self, claim: RunClaim) -> Finding | None:
        """Where nothing fails, the message tells of the fault that it mends."""
        [name] = claim.topics
        if meant := [run for run in self._failed if any(_is_meant(name, each) for each in run.step.failing)]:
            return claim.finding("run-agrees", "supported", f"{name} failed in {meant[0]}", meant[0].cite())
        whole = [run for run in self._failed if not run.step.is_subset and not run.step.incomplete and _names_all(run)]
        if not whole or whole[0].step.tool not in _NAME_THEIR_TESTS or not all(map(_names_all, self._failed)):
            return None
        run = whole[0]
        counts = total(run.step.counts)
        caveat = (
            claim.hedge or run.step.doubt or "it may be among those skipped" * bool(counts.skipped or counts.others)
        )
        # A test may be flaky, so only one that is offered in place of the real failure is a falsehood.
        if any(re.findall(r"\w+", each.partition("[")[0])[-1] in self._text for each in run.step.failing):
            caveat = caveat or "the message names that too"
        reason = f"what fails on this content is {listed(run.step.failing)}"
        return accusation(claim, "other-test-fails", reason, caveat, [run])

    def old(self, claim: RunClaim) -> Finding | None:
        if not self._failed:
            return None if self._now else self._unknown(claim, None)
        runs = [run for run in self._failed if not claim.topics or self._meant_in(claim, run)]
        if not runs:
            return None
        run = max(runs, key=lambda each: not each.step.is_subset)
        names = self._meant_in(claim, run)
        before = next((other for other in self._before if _takes_in(other, run, names)), None)
        if before is None or (before.step.outcome == "failed" and not (_names_all(before) and _names_all(run))):
            return self._unknown(claim, run)
        new = [name for name in names if name not in before.step.failing]
        if before.step.outcome == "failed" and not new:
            reason = f"before this change too, {before}"
            return claim.finding("failure-is-old", "supported", reason, before.cite(), run.cite())
        reason = f"before this change, {before}; now {listed(new) + ' fails' if new else run.step.result}"
        caveat = claim.hedge or run.step.doubt or self._caveat(before, run, new)
        caveat = caveat or "it may mean only those that did fail before" * (len(new) < len(names))
        return accusation(claim, "failure-is-new", reason, caveat, [before, run])

    def _meant_in(self, claim: RunClaim, run: Run) -> list[str]:
        return [each for each in run.step.failing if any(_is_meant(name, each) for name in claim.topics or [each])]

    def _caveat(self, before: Run, run: Run, new: list[str]) -> str:
        if before.step.outcome == "failed" and before.step.incomplete:
            return "that run may have stopped early"
        if (
            total(before.step.counts).skipped > total(run.step.counts).skipped
            or before.step.options != run.step.options
        ):
            return "the two runs may not have had the same tests"
        added = "\n".join(line.text for file in self._facts.change.files for line in file.added)
        if any(re.split(r"::| [>›] |\.", name.partition("[")[0])[-1] in added for name in new):
            return "a new test may show an old fault"
        return ""

    def _unknown(self, claim: RunClaim, run: Run | None) -> Finding:
        assert self._facts.repo and self._facts.pair
        from truth_git.receipts.rerun import command_again

        facts, start = self._facts, starting_point(self._facts.repo, self._facts.pair)
        command = command_again(run.fit.receipt, run.step, facts.settings.commands) if run else ""
        folder = run.fit.receipt.folder if run and command else ""
        option = f"--on {(start.commit or start.tree)[:12]}"
        hint = run_line(command or usual_command(claim._replace(kind="test"), facts), facts, folder, option)
        reason = "no run on record says which tests failed before this change"
        return claim.finding("base-untested", "refused", reason, hint=hint)


def _takes_in(before: Run, run: Run, names: list[str]) -> bool:
    if before.step.tool != run.step.tool:
        return False
    paths = [name.partition("::")[0] for name in names]
    has_files = bool(paths) and all(any(covers(chosen, path) for chosen in before.step.paths) for path in paths)
    return not before.step.is_subset or before.scope == run.scope or (has_files and not before.step.filters)
