"""One claim, held against the receipts."""

import shlex
from collections.abc import Callable
from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.ignored import ignored_import
from truth_git.receipts.freshness import Fit
from truth_git.receipts.idle import NOTHING_RAN
from truth_git.receipts.receipt import Step, total
from truth_git.receipts.runs import Runs
from truth_git.report import Evidence, Verdict, listed
from truth_git.runs import counting
from truth_git.runs.advice import OWN_UP, after_a_fix, run_line, usual_command
from truth_git.runs.claim import NO_SUBJECT, OWNS_UP, RunClaim
from truth_git.runs.coverage import Suite, specific_topics


class Run(NamedTuple):
    fit: Fit
    step: Step

    def __str__(self) -> str:
        reported = " (reported)" * (self.fit.receipt.how == "reported")
        return f"{self.step.line}: {self.step.result}{reported}"

    def cite(self) -> Evidence:
        return Evidence(receipt=self.fit.receipt.id, quote=str(self))

    @property
    def scope(self) -> object:
        return self.step.tool, self.step.paths, self.step.filters

    @property
    def is_decided(self) -> bool:
        """Whether it says how this content fares."""
        return self.fit.is_fresh and self.step.outcome != "unproven"


def latest_runs(runs: list[Run], key: Callable[[Run], object]) -> list[Run]:
    """Of runs that are listed newest first, the first for each key."""
    latest: dict[object, Run] = {}
    for run in runs:
        latest.setdefault(key(run), run)
    return list(latest.values())


def accusation(
    claim: RunClaim, rule: str, reason: str, caveat: str, runs: list[Run], hint: str | None = None
) -> Finding:
    """Any caveat turns a contradiction into a doubt."""
    if caveat:
        return claim.finding("run-doubted", "doubted", f"{reason}, but {caveat}", *map(Run.cite, runs), hint=hint)
    return claim.finding(rule, "contradicted", reason, *map(Run.cite, runs), hint=hint)


class ReceiptCheck:
    def __init__(self, claim: RunClaim, runs: Runs, facts: Facts) -> None:
        self._claim, self._facts, self._suite = claim, facts, Suite(facts)
        self._runs = [Run(fit, step) for fit in runs.fits for step in fit.receipt.steps if self._concerns(step)]
        self._decided = [run for run in self._runs if run.is_decided]
        self._latest = latest_runs(self._decided, lambda run: (run.scope, run.step.options))
        self._claim = counting.with_spelled_count(claim, [run.step for run in self._latest])

    def _concerns(self, step: Step) -> bool:
        claim = self._claim
        if claim.kind == "proof":
            return step.kind == "test"
        is_named = not claim.tool or claim.tool == step.tool or claim.tool in step.via
        return step.kind == claim.kind and is_named

    def _say(self, rule: str, verdict: Verdict, reason: str, runs: list[Run], hint: str | None = None) -> Finding:
        claim, counts = self._claim, total(runs[0].step.counts)
        if verdict != "contradicted":
            return claim.finding(rule, verdict, reason, *map(Run.cite, runs), hint=hint)
        said = claim.out_of or (claim.passed if claim.failed == 0 else None)
        is_this_run = claim.hedge == NO_SUBJECT and said == counts.passed + counts.failed
        return accusation(claim, rule, reason, "" if is_this_run else claim.hedge, runs, hint)

    def findings(self) -> list[Finding]:
        """Empty where no receipt has anything to say."""
        if self._claim.kind == "proof":
            from truth_git.runs.proof import judge_proof

            return judge_proof(self._claim, [run.fit for run in self._runs], self._facts, self._suite)
        claim, suite = self._claim, self._suite
        passing = [run for run in self._latest if run.step.outcome == "passed"]
        covering = [run for run in passing if set(claim.options) <= set(run.step.options) or run.step.via]
        covering = [run for run in covering if suite.takes_in(claim, run.step)]
        failing = [run for run in self._latest if run.step.outcome == "failed" and self._stands(run, covering)]
        if failing and claim.force in ("ran", "verified") and claim.admits:
            return [self._say("run-agrees", "supported", str(failing[0]), failing[:1])]
        if failing:
            finding = self._failure(failing, covering)
            # Where receipts are required, a failure that proves nothing is still no pass.
            is_owed = finding.verdict == "doubted" and self._facts.settings.require_receipts and not claim.admits
            is_owed = is_owed and not covering and not counting.is_partial(claim)
            return [finding._replace(rule="receipt-missing") if is_owed else finding]
        counted = self._counted(passing, covering) if claim.kind == "test" else None
        if counted or covering:
            return [counted or self._passed(covering)]
        return self._unsupported(passing)

    def _stands(self, failure: Run, covering: list[Run]) -> bool:
        """Whether a failure bears on the claim, and no later run of the same tests has passed."""
        order = self._latest.index
        for run in covering:
            is_alike = (run.step.tool, run.step.options) == (failure.step.tool, failure.step.options)
            if is_alike and order(run) < order(failure):
                return False
        claim = self._claim
        return self._suite.holds_failure(claim, failure.step) or self._suite.may_hold_failure(claim, failure.step)

    def _flaky(self, run: Run) -> str:
        earlier = self._decided[self._decided.index(run) + 1 :]
        for other in earlier:
            is_within = other.scope == run.scope or (other.step.tool == run.step.tool and run.step.outcome == "passed")
            if is_within and other.step.outcome != run.step.outcome:
                return f"; it may be flaky, as an earlier run on this content {other.step.outcome}"
        return ""

    def _passed(self, runs: list[Run]) -> Finding:
        runs = list({run.step.tool: run for run in reversed(runs)}.values()) if self._claim.passed is None else runs
        if self._claim.says_clean and (warned := [run for run in runs if run.step.warned]):
            return self._say("run-warned", "doubted", f"{warned[0].step.tool} exited 0, but printed warnings", warned)
        may_rest_on_more = self._facts.change.pair.staged and all(run.fit.receipt.how != "isolated" for run in runs)
        if may_rest_on_more and (ignored := ignored_import(self._facts.change)):
            reason = f"{runs[0]}, but this change imports {ignored}, which git ignores"
            return self._say("run-on-ignored", "doubted", reason, runs, f"git add -f {shlex.quote(ignored)}")
        return self._say("run-agrees", "supported", "; ".join(map(str, runs)) + self._flaky(runs[0]), runs)

    def _failure(self, failing: list[Run], covering: list[Run]) -> Finding:
        claim = self._claim
        if claim.passed is not None or claim.failed:
            matching = self._matching(self._latest)
            is_owned = counting.is_partial(claim) or (claim.admits and not claim.says_all and claim.out_of is None)
            if is_owned and any(run in failing for run in matching):
                return self._say("run-agrees", "supported", "; ".join(map(str, matching)), matching)
            if counting.is_partial(claim):
                return self._miscounted([run for run in self._latest if run.step.counts] or failing)
        run, caveat = min(((run, self._caveat(run, covering)) for run in failing), key=lambda pair: bool(pair[1]))
        names = f" ({listed(run.step.failing)})" * bool(run.step.failing)
        reason = f"on this content, {run}{names}{self._flaky(run)}"
        remedy, option = after_a_fix(self._facts)
        # If the run is only in doubt, another on the same content settles it.
        is_unsure = run.step.doubt or run.fit.prose
        hint = self._again(run) if is_unsure else f"{OWN_UP}{remedy} and: {self._again(run, option)}"
        if caveat:
            return accusation(claim, "run-failed", reason, caveat, [run], hint)
        return self._say("run-failed", "contradicted", reason, [run], hint)

    def _caveat(self, run: Run, covering: list[Run]) -> str:
        claim, step, counts = self._claim, run.step, total(run.step.counts)
        if step.doubt:
            return step.doubt
        if run.fit.prose:
            return f"{listed(run.fit.prose)} differed when it ran"
        if claim.admits and claim.kind == "test":
            return OWNS_UP
        if other := next((other for other in covering if other.step.tool == step.tool or not claim.says_all), None):
            return f"{other.step.line} passed"
        if not self._suite.holds_failure(claim, step) or (claim.command and claim.options != step.flags):
            return "the claim may be about another run"
        if claim.passed is not None and not claim.says_all and claim.out_of is None and step.incomplete:
            return f"{claim.passed} other tests may pass"
        if claim.passed is not None and step.counts and claim.passed < counts.passed + counts.failed:
            # Unless it is "all" of just as many as passed, a smaller number may be a part of the suite.
            is_all = claim.says_all and claim.passed == counts.passed and claim.passed != self._suite.added
            if not is_all or any(other.step.outcome == "passed" for other in self._matching(self._latest)):
                return f"{claim.passed} other tests may pass"
        return ""

    def _matching(self, runs: list[Run]) -> list[Run]:
        steps = counting.matching_runs(self._claim, [run.step for run in runs])
        return [run for run in runs if any(run.step is step for step in steps)]

    def _counted(self, passing: list[Run], covering: list[Run]) -> Finding | None:
        claim = self._claim
        if (claim.passed, claim.failed, claim.skipped) == (None, None, None):
            return None
        # "12 tests pass" is true of any 12. "All 12 tests pass" needs them to be all.
        is_any = not claim.says_all and not claim.topics and not claim.command and claim.passed is not None
        if matching := self._matching(passing if is_any else covering):
            return self._passed(matching)
        if not covering:
            return None
        if not (counted := [run for run in covering if run.step.counts]):
            reason = f"{covering[0]}, but it did not say how many tests it ran"
            return self._say("count-unknown", "refused", reason, covering[:1])
        is_part = not any(self._suite.is_exactly(claim, run.step) for run in counted)
        if is_part and (claim.passed or 0) <= counting.most_reachable([run.step for run in counted]):
            if "new" in claim.topics and claim.passed == self._suite.added and not counting.is_partial(claim):
                return self._passed(counted[:1])
            reason = f"{counted[0]}, which does not say how many of them are these tests"
            return self._say("count-unknown", "refused", reason, counted[:1])
        return self._miscounted(counted + [run for run in passing if run not in counted])

    def _miscounted(self, runs: list[Run]) -> Finding:
        claim, steps = self._claim, [run.step for run in runs]
        reason, whole = "; ".join(map(str, runs[:3])), [step for step in steps if not step.is_subset]
        is_settled = all(step.counts and not step.doubt for step in steps) and not runs[0].fit.prose
        if is_settled and (claim.passed or 0) > max(counting.most_reachable(steps), self._suite.added):
            is_exact = (
                claim.topics and self._suite.is_exactly(claim, steps[0]) and (claim.command or "." in claim.topics[0])
            )
            if (is_exact and not steps[0].incomplete) or (
                whole and not self._suite.has_another(whole) and not self._may_be_more(whole)
            ):
                return self._say(
                    "count-differs", "contradicted", reason, runs, f"write {total(steps[0].counts).passed}"
                )
        return self._say("count-doubted", "doubted", reason, runs, f"write {total(steps[0].counts).passed}")

    def _may_be_more(self, whole: list[Step]) -> bool:
        """A run may have left tests out, and features or tags may bring more in."""
        if any(step.incomplete for step in whole):
            return True
        return any(step.tool in ("cargo test", "nextest", "go test") for step in whole) and self._suite.is_gated

    def _unsupported(self, passing: list[Run]) -> list[Finding]:
        stale = [run for run in self._runs if not run.fit.is_fresh and run.step.outcome != "unproven"]
        stale = [run for run in stale if self._suite.takes_in(self._claim, run.step)] or stale * (not passing)
        # Running it again in the same way would do nothing again.
        if stale and not any(run.fit.is_fresh and run.step.doubt == NOTHING_RAN for run in self._runs):
            run = min(stale, key=lambda run: len(run.fit.differences))
            reason = f"{run.step.line} ran on other content: {run.fit.why_stale}"
            return [self._say("receipt-stale", "refused", reason, [run], self._again(run))]
        if passing:
            reason = f"{passing[0]}, which may not take in all that is claimed"
            return [self._say("receipt-missing", "refused", reason, passing[:1], self._again(passing[0]))]
        if unproven := [run for run in self._runs if run.fit.is_fresh]:
            unproven.sort(key=lambda run: run.step.doubt != NOTHING_RAN)
            reason = f"{unproven[0].step.line} proves nothing: {unproven[0].step.doubt}"
            return [self._say("receipt-missing", "refused", reason, unproven[:1], self._again(unproven[0]))]
        return []

    def _again(self, run: Run, option: str = "") -> str:
        """Its own command, if that can bear the claim out. Otherwise the project's usual one."""
        from truth_git.receipts.rerun import bare_command, command_again

        claim, step, receipt, facts = self._claim, run.step, run.fit.receipt, self._facts
        is_apt = step.outcome == "failed" or self._suite.takes_in(claim, step)
        if is_apt and (command := command_again(receipt, step, facts.settings.commands)):
            return run_line(command, facts, receipt.folder, option)
        topics = specific_topics(claim) if claim.kind == "test" and not claim.command and not is_apt else []
        files = self._suite.files_about(topics) if topics else []
        command = bare_command(receipt, step, files) if not claim.command else ""
        if topics and not (files and command):
            return "run just those tests, or name the command that passed, in backticks"
        folder = receipt.folder * bool(command and is_apt)
        return run_line(command or usual_command(claim, facts), facts, folder, option)
