"""The verdict on each claim about a run."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.receipts.runs import Runs
from truth_git.report import Notice
from truth_git.runs.advice import run_line, usual_command
from truth_git.runs.claim import OWNS_UP, RunClaim
from truth_git.runs.wording import admits_failures

_OF_FAILURES = ("failure", "old failure")


def judge_claims(claims: list[RunClaim], message: Message, facts: Facts) -> Iterator[Finding | Notice]:
    assert facts.repo and facts.pair
    claims = [read for claim in claims for read in _with_command_read(claim, facts)]
    if not claims:
        return
    runs = Runs(facts.repo, facts.pair, facts.settings, message.text)
    failed = [step.kind for fit in runs.fits if fit.is_fresh for step in fit.receipt.steps if step.outcome == "failed"]
    admits = bool(failed) and admits_failures(message)
    told = [claim for claim in claims if claim.kind in _OF_FAILURES]
    are_told = False
    if told or (failed and any(claim.force == "implies" for claim in claims)):
        from truth_git.runs.failing_tests import FailingTests

        failing = FailingTests(runs, facts, message.text)
        yield from filter(None, (failing.named(each) if each.kind == "failure" else failing.old(each) for each in told))
        are_told = failing.are_all_among([name for claim in told for name in claim.topics]) or failing.are_all_old
    for claim in claims:
        if claim.kind not in _OF_FAILURES:
            # "All checks pass" fails with any of them, and stands only with the tests.
            kinds = dict.fromkeys([*failed, "test"]) if claim.kind == "every" else [claim.kind]
            found = [each for kind in kinds for each in _judged(claim._replace(kind=kind, admits=admits), runs, facts)]
            found = sorted(found, key=lambda each: each.verdict not in ("contradicted", "doubted"))[:1]
            yield from (each for each in found if _is_worth_saying(each, claim, admits, are_told))
    yield from (Notice("receipt-ignored", warning) for warning in runs.warnings[:5])
    yield from (Notice("not-checked", f"its runs were not checked: {why}") for why in runs.unread[:1])


def _judged(claim: RunClaim, runs: Runs, facts: Facts) -> Iterator[Finding]:
    assert facts.pair
    if claim.elsewhere:
        reason = f"a receipt does not say how things stand {claim.elsewhere}"
        yield claim.finding("run-elsewhere", "refused", reason)
        return
    findings = []
    if runs.fits:
        from truth_git.runs.check import ReceiptCheck

        findings = ReceiptCheck(claim, runs, facts).findings()
    for finding in findings or [_missing(claim)]:
        if finding.rule == "receipt-missing" and not finding.hint:
            yield finding._replace(hint=run_line(usual_command(claim, facts), facts))
        elif finding.rule == "proof-missing" and not facts.pair.commit:
            yield finding._replace(hint=run_line(usual_command(claim, facts), facts, option="--prove"))
        else:
            yield finding


def _is_worth_saying(finding: Finding, claim: RunClaim, admits: bool, are_told: bool) -> bool:
    """`are_told` says that every test that fails is one that the message names, or failed before the change."""
    if claim.force == "implies":
        return finding.verdict == "doubted" and not admits and not are_told
    return not (are_told and finding.reason.endswith(OWNS_UP))


def _missing(claim: RunClaim) -> Finding:
    if claim.kind == "proof":
        return claim.finding("proof-missing", "refused", "no run without the fix is on record")
    names = {"types": "type check", "format": "format check", "hooks": "pre-commit"}
    what = claim.tool or names.get(claim.kind, claim.kind)
    return claim.finding("receipt-missing", "refused", f"no {what} run is on record for this content")


def _with_command_read(claim: RunClaim, facts: Facts) -> list[RunClaim]:
    """ "`go vet ./...` passes" is a claim about go vet. A command that is no known check is no claim."""
    if claim.kind != "command" and not claim.beside:
        return [claim]
    from truth_git.receipts.steps import named_step

    named = {line: named_step(line, facts.settings.commands) for line in claim.beside or [claim.command]}
    if claim.beside:
        tests = [(line, step) for line, step in named.items() if step and step.kind == "test"]
        # A command without backticks is found once for each of its words.
        tests = [(line, step) for line, step in tests if not any(other.startswith(line + " ") for other, _ in tests)]
        if len(tests) != 1:
            return [claim._replace(hedge="it may be about only some of the tests") if tests else claim]
        claim = claim._replace(command=tests[0][0])
    # "Ran `cargo fmt`" tells of an edit.
    if (step := named[claim.command]) is None or (claim.force == "ran" and step.kind != "test"):
        return []
    topics = (*step.paths, *step.filters)
    claim = claim._replace(kind=step.kind, tool=step.tool, topics=topics, options=step.flags)
    return [claim if step.kind == "test" else claim._replace(passed=None, out_of=None, failed=None, skipped=None)]
