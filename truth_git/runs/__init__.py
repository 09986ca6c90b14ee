"""Claims that tests, lint or a build pass. This module is loaded for every message, and the rest only on a cue."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Notice, Result
from truth_git.text.languages.chinese import CUES

_SUBJECTS = (
    *("test", "suite", "spec", "lint", "build", "compile", "type", "format", "fmt", "passed", "passing", "clippy"),
    *("ruff", "mypy", "pyright", "tsc", "vet", "check", "pre-commit", "prettier", "black", "flake8", "rubocop"),
    *("jest", "mocha", "tox", "nox", "mvn", "maven", "gradle", "make", "isort", "biome", "cargo", "npm", "yarn"),
    *("all green", "everything", "regressions", "existing", "already fail", "also fail", "no fail", "0 fail"),
)
_RESULTS = (
    *("pass", "green", "clean", "succe", "compiles", "builds", "fail", "happy", " ok", "exits 0", "exited"),
    *(" errors", " warnings", " issues", " regressions", "[x]", "check_mark", *"✅✓✔☑🟢", "ran ", "ve run"),
    *(
        f"{ending} {way} "
        for ending in ("ified", "sted", "ated", "irmed", "cked")
        for way in ("with", "via", "using", "by")
    ),
)
#: A label or a command just before a sentence may be its subject.
_LEAD = 40


def judge(message: Message, facts: Facts) -> Iterator[Finding | Notice | None]:
    claims = []
    if is_cued(message):
        from truth_git.runs.wording import claims_in

        claims = claims_in(message)
    if claims:
        from truth_git.runs.verdicts import judge_claims

        yield from judge_claims(claims, message, facts)
    if (
        claims
        or message.words & {"pass", "passing", "green"}
        or message.type == "fix"
        or any(each.op == "fix" for each in message.clauses)
    ):
        from truth_git.runs.cheating import judge_cheating

        yield judge_cheating(message, [claim for claim in claims if claim.force == "states"], facts.change)


def is_cued(message: Message) -> bool:
    text = message.text.lower()
    lines = [text[max(0, sentence.start - _LEAD) : sentence.end] for sentence in message.sentences]
    lines += [row for row in text.split("\n") if row.lstrip().startswith("|")] if "|" in text else []
    return _has(text, CUES["runs"]) or any(_has(line, _RESULTS) and _has(line, _SUBJECTS) for line in lines)


def is_about_tests(result: Result) -> bool:
    return result.kind == "runs" and _has(
        result.text.lower(), ("test", "suite", "spec", "jest", "mocha", *CUES["tests"])
    )


def _has(sentence: str, cues: tuple[str, ...]) -> bool:
    return any(cue in sentence for cue in cues)
