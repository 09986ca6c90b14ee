"""The claim that a test fails without the fix."""

from __future__ import annotations

import re

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_test
from truth_git.receipts.freshness import Fit
from truth_git.receipts.receipt import Step, total
from truth_git.report import Evidence, Verdict
from truth_git.runs.claim import RunClaim
from truth_git.runs.coverage import Suite


def judge_proof(claim: RunClaim, fits: list[Fit], facts: Facts, suite: Suite) -> list[Finding]:
    assert facts.pair
    fit = next((fit for fit in fits if fit.is_fresh and fit.receipt.proof), None)
    if fit is None or fit.receipt.proof is None:
        return []
    receipt, proof = fit.receipt, fit.receipt.proof
    fixed, unfixed = (
        next((step for step in steps if step.kind == "test"), None) for steps in (receipt.steps, proof.steps)
    )
    if fixed is None or unfixed is None or proof.base != facts.pair.base:
        return []
    result = f"without the fix, {unfixed.line}: {unfixed.result}"

    def say(rule: str, verdict: Verdict, reason: str) -> list[Finding]:
        return [claim.finding(rule, verdict, reason, Evidence(receipt=receipt.id, quote=result))]

    if unfixed.outcome == "unproven":
        return say("proof-missing", "refused", f"the run without the fix proves nothing: {unfixed.doubt}")
    if unfixed.outcome == "failed":
        if fixed.outcome == "unproven" or (fixed.outcome == "failed" and not set(unfixed.failing) - set(fixed.failing)):
            return say("proof-doubted", "doubted", f"{result}, but with the fix as well: {fixed.result}")
        now_passing = [name for name in unfixed.failing if name not in fixed.failing]
        if now_passing and not any(_is_meant(name, claim, facts) for name in now_passing):
            return say("proof-doubted", "doubted", f"{result}, but what failed is {now_passing[0]}")
        return say("proof-holds", "supported", f"{result}; with it: {fixed.result}")
    caveat = proof.leak or claim.hedge or _left_out(unfixed, claim, suite) or "prose differed" * bool(fit.prose)
    if caveat:
        return say("proof-doubted", "doubted", f"{result}, but {caveat}")
    return say("proof-fails", "contradicted", result)


def _is_meant(failing: str, claim: RunClaim, facts: Facts) -> bool:
    """Whether a failing test is one that the claim names, or else one that the change touches."""
    path, _, inner = failing.partition("::")
    is_whole_file = "." in path and not inner and "/" in path
    if claim.topics and not is_whole_file:
        return any(topic in failing for topic in claim.topics)
    tests = [file for file in facts.change.files if is_test(file.path)]
    if not any(re.search(r"def test|func Test|#\[test|@Test|\b(?:it|test)\(", file.patch) for file in tests):
        # An old test was tightened, and its name need not be among the changed lines.
        return bool(tests)
    name = re.split(r"::| [>›] |\.(?=test)", failing.partition("[")[0])[-1].partition("/")[0].strip()
    return any(name in file.patch or file.path == failing or is_whole_file for file in tests)


def _left_out(step: Step, claim: RunClaim, suite: Suite) -> str:
    counts = total(step.counts)
    if counts.skipped or counts.others:
        return "the test may be among those that were skipped"
    meant = claim._replace(kind="test", topics=claim.topics[:1] or ("new",))
    return "" if suite.takes_in(meant, step) else "the test may not have been among those that ran"
