"""Claims that tests, lint or a build pass. This module is loaded for every message, and the rest only on a cue."""

from __future__ import annotations

from collections.abc import Iterable

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Notice

_SUBJECTS = (
    *("test", "suite", "spec", "lint", "build", "compile", "type", "format", "fmt", "passed", "passing", "clippy"),
    *("ruff", "mypy", "pyright", "tsc", "vet", "check", "pre-commit", "prettier", "black", "flake8", "rubocop"),
    *("jest", "mocha", "tox", "nox", "mvn", "maven", "gradle", "make", "isort", "biome"),
)
_RESULTS = (
    *("pass", "green", "clean", "succe", "compiles", "builds", "fails", "failed", "happy", " ok"),
    *(" errors", " warnings", " issues", " failures"),
)
#: A label or a command just before a sentence may be its subject.
_LEAD = 40
_CHINESE = ("通过", "通過", "成功", "全绿")


def judge(message: Message, facts: Facts) -> Iterable[Finding | Notice]:
    text = message.text.lower()
    if not any(cue in text for cue in _CHINESE):
        lowered = (text[max(0, sentence.start - _LEAD) : sentence.end] for sentence in message.sentences)
        if not any(_has(sentence, _RESULTS) and _has(sentence, _SUBJECTS) for sentence in lowered):
            return ()
    from truth_git.claims.runs.wording import claims_in

    if not (claims := claims_in(message)):
        return ()
    from truth_git.claims.runs.verdicts import judge_claims

    return judge_claims(claims, message, facts)


def _has(sentence: str, cues: tuple[str, ...]) -> bool:
    return any(cue in sentence for cue in cues)
