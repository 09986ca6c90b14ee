"""The verdict on each claim about a run."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.runs.advice import run_line, usual_command
from truth_git.claims.runs.claim import Claim
from truth_git.claims.runs.wording import admits_failures
from truth_git.evidence.facts import Facts
from truth_git.evidence.receipts import Runs
from truth_git.message.reader import Message
from truth_git.report import Notice


def judge_claims(claims: list[Claim], message: Message, facts: Facts) -> Iterator[Finding | Notice]:
    assert facts.repo and facts.pair
    claims = [read for claim in claims for read in _with_command_read(claim, facts)]
    if not claims:
        return
    runs = Runs(facts.repo, facts.pair, facts.settings, message.text)
    has_failure = any(step.outcome == "failed" for fit in runs.fits if fit.is_fresh for step in fit.receipt.steps)
    admits = has_failure and admits_failures(message)
    for claim in claims:
        if claim.elsewhere:
            reason = f"a receipt does not say how things stand {claim.elsewhere}"
            yield Finding(claim.start, claim.end, "run-elsewhere", "refused", reason)
            continue
        findings = []
        if runs.fits:
            from truth_git.claims.runs.trial import Trial

            findings = Trial(claim._replace(admits=admits), runs, facts).findings()
        for finding in findings or [_missing(claim)]:
            if finding.rule == "receipt-missing" and not finding.hint:
                yield finding._replace(hint=run_line(usual_command(claim, facts), facts))
            elif finding.rule == "proof-missing" and not facts.pair.commit:
                yield finding._replace(hint=run_line(usual_command(claim, facts), facts, option="--prove"))
            else:
                yield finding
    yield from (Notice("receipt-ignored", warning) for warning in runs.warnings[:5])
    yield from (Notice("not-checked", f"its runs were not checked: {why}") for why in runs.unread[:1])
    if any(claim.kind == "test" for claim in claims):
        from truth_git.claims.runs.weakened import weakened

        yield from weakened(facts)


def _missing(claim: Claim) -> Finding:
    if claim.kind == "proof":
        return Finding(claim.start, claim.end, "proof-missing", "refused", "no run without the fix is on record")
    names = {"types": "type check", "format": "format check", "hooks": "pre-commit"}
    what = claim.tool or names.get(claim.kind, claim.kind)
    return Finding(claim.start, claim.end, "receipt-missing", "refused", f"no {what} run is on record for this content")


def _with_command_read(claim: Claim, facts: Facts) -> list[Claim]:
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
    if (step := named[claim.command]) is None:
        return []
    topics = (*step.paths, *step.filters)
    options = tuple(option for option in step.options if not option.endswith("="))
    claim = claim._replace(kind=step.kind, tool=step.tool, topics=topics, options=options)
    return [claim if step.kind == "test" else claim._replace(passed=None, out_of=None, failed=None, skipped=None)]
