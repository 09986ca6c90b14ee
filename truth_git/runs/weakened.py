"""Holding what weakens tests and checks to the message: what it claims, and what it owns up to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_source, is_test
from truth_git.evidence.weakening import Weakening
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import span_over
from truth_git.report import Notice

_GOES = r"remov|delet|drop|replac|consolidat|merg|obsolete|redundant|duplicate|rewr[io]t|prun|revert|retir|simplif"
_EXPECTS = (
    r"assert|expect|loosen|relax|weaken|toleran|(?:updat|adjust|align|adapt|correct)\w* .{0,40}(?:test|spec)|match"
)
#: For each way: how it is told, and the words with which a message owns up to it.
_WAYS = {
    "skipped": ("skips {} test{}", r"skip|xfail|disabl|ignor|quarantin|pending|fixme|expected.fail|turn\w* off"),
    "focused": ("runs only {} focused test{}", r"\.only|focus"),
    "deleted": ("deletes {} test{}", _GOES),
    "unasserted": ("removes {} assertion{}", f"{_GOES}|{_EXPECTS}"),
    "loosened": ("loosens {} assertion{}", _EXPECTS),
    "bent": ("changes {} expected value{} and no code", f"{_EXPECTS}|typo|stale|outdated"),
    "narrowed": ("narrows {} test command{}", r"skip|exclud|ignor|deselect|\bonly\b|narrow|limit|restrict|scope|split"),
    "off": (
        "switches {} check{} off",
        r"skip|disabl|non-?(?:blocking|fatal)|continue.on.error|allow|ignor|optional|strict|advisory|\|\| true",
    ),
    "silenced": (
        "only silences {} warning{}",
        r"ignor|suppress|silenc|disabl|noqa|nolint|allow|false.positive|expect-error",
    ),
}
_TESTS = frozenset("test tests spec specs suite".split())
_CHECKS = frozenset(
    "ci build lint linter linting mypy pyright eslint clippy ruff tsc typecheck type check checks".split()
)
_FAILS = frozenset("failing failed broken failure failures red".split())
#: "No tests were skipped" owns up to nothing.
_DENIAL = r"\b(?:no|not|none|nothing|never|without|0)\b(?: \w+){0,3}|\b\d+ (?:skipped|ignored|pending)"


def weakened(
    message: Message, fixes: list[Clause], passes: bool, signs: Iterable[Weakening], change: Change
) -> Iterator[Finding | Notice]:
    of_tests = [each for each in fixes if _TESTS.intersection(token.low for token in each.object_phrase or each.tokens)]
    failing = [each for each in of_tests if _FAILS.intersection(each.words)]
    of_checks = passes or any(_CHECKS.intersection(each.words) for each in fixes)
    # "Fix the test" says that it was the test that was wrong.
    said = re.sub(_DENIAL, "", message.text.lower()) + " outdated" * bool(of_tests and not failing)
    found = [each for each in signs if not _is_owned(each, said)]
    found = [each for each in found if of_checks or each.way != "silenced"]
    program = [file for file in change.files if is_source(file.path) and not is_test(file.path)]
    if not found:
        return
    told = " and ".join(
        wording.format(count, "s" * (count > 1))
        for way, (wording, _) in _WAYS.items()
        if (count := sum(each.way == way for each in found))
    )
    evidence = tuple(each.line.cite() for each in found[:3])
    if failing and not program and any(each.way in ("skipped", "deleted") for each in found):
        yield Finding(*span_over(*failing[0].tokens), "fixed-by-skipping", "doubted", f"the change {told}", evidence)
    else:
        yield Notice("tests-weakened", f"the change claims {'a pass' if passes else 'a fix'}, and {told}", evidence)


def _is_owned(found: Weakening, said: str) -> bool:
    return bool(re.search(_WAYS[found.way][1], said) or (found.edit and found.edit.is_given_in(said)))
