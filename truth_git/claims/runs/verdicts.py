"""The verdict on each claim about a run."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.runs.claim import Claim
from truth_git.claims.runs.wording import admits_failures
from truth_git.evidence.facts import Facts
from truth_git.evidence.receipts import Runs
from truth_git.message.reader import Message
from truth_git.report import Notice

_USUAL = {
    "pyproject.toml": {"test": "pytest", "lint": "ruff check .", "types": "mypy", "format": "ruff format --check"},
    "Cargo.toml": {"test": "cargo test", "lint": "cargo clippy", "build": "cargo build", "format": "cargo fmt --check"},
    "go.mod": {"test": "go test ./...", "lint": "go vet ./...", "build": "go build ./..."},
    "package.json": {"test": "npm test", "lint": "npm run lint", "build": "npm run build", "types": "npx tsc --noEmit"},
    "pom.xml": {"test": "mvn test", "build": "mvn package"},
}
_STARTED_BY = {"clippy": "cargo clippy", "rustfmt": "cargo fmt --check", "go vet": "go vet ./...", "ruff": "ruff check"}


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
            wants_run = finding.rule in ("receipt-missing", "proof-missing") and not facts.pair.commit
            yield finding._replace(hint=_hint(claim, facts)) if wants_run and not finding.hint else finding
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


def _hint(claim: Claim, facts: Facts) -> str:
    assert facts.repo and facts.pair
    kind = "test" if claim.kind == "proof" else claim.kind
    command = claim.command or _STARTED_BY.get(claim.tool, claim.tool + " run" * (kind == "hooks"))
    command = command or next((line for own, line in facts.settings.commands if own == kind), "")
    for manifest, usual in _USUAL.items():
        if not command and kind in usual and facts.repo.objects.info(f"{facts.pair.tree}:{manifest}"):
            command = usual[kind]
    if any(mark in command for mark in "&|;"):
        from shlex import quote

        command = f"sh -c {quote(command)}"
    return f"git truth run {'--prove ' * (claim.kind == 'proof')}-- {command or f'<your {kind} command>'}"
