"""A claim to fix or to pass, over a change that weakens the tests and does not say so."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Hunk, Line
from truth_git.evidence.paths import is_lock, is_source, is_test
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import span_over
from truth_git.report import Notice

if TYPE_CHECKING:
    from truth_git.evidence.weakening import Weakening
    from truth_git.runs.claim import RunClaim

#: Texts in lower case, which changed lines must have before anything is loaded or parsed.
_CHECKING = "assert|expect|should|require.|t.error|t.fatal|refute|test|\nit"
_LOOSE = (
    "none|null|nil|empty|zero|defined|true|truthy|present|be_a|instance|anything|is_ok|is_some|greater|"
    " > | >= | < | <= | in |_gt(|_ge(|_ne("
)
_SKIPS = (
    ".skip|@skip|\nskip|\npending|skip(|skip =|skip=|:skip|skip: true|skipped(|incomplete(|skiptest|startskip|xfail|"
    "\nxit|\nxtest|\nxdesc|\nxcon|\nxspec|[ignore|@ignore|.ignore(|build ignore|@disabled|disabled_|.disabled(|"
    ".fixme|.failing|expectedfail|inconclusive|except assert|assumetrue(f|"
    "\n# assert|\n# expect|\n// assert|\n// expect|\ndef _test"
)
_FOCUS = ".only(|.only.|>only(|:focus|focus: true|\nfit(|\nfit |\nfdescribe|\nfcontext"
_SETTINGS = (
    "pytest|jest|vitest|mocha|rspec|phpunit|ctest|tox|mypy|lint|tsc|rubocop|ruff| test|clippy| vet|typecheck|--ignore|"
    '--deselect|ignorepatterns|_ignore|ignore_errors|skiptests|on-error|allow_failure|if: false|"test":|strict'
)
_SILENCERS = "type: ignore|noqa|nolint|@ts-|eslint-disable|rubocop:disable|[allow("

_GOES = r"remov|delet|drop|replac|consolidat|merg|obsolete|redundant|duplicate|rewr[io]t|prun|revert|retir|simplif"
_EXPECTS = r"assert|expect|loosen|relax|weaken|toleran|(?:updat|adjust|align|adapt|correct)\w* .{0,40}(?:test|spec)"
_MUTES = r"skip|disabl|ignor|exclud|turn\w* off"
#: For each way: how it is told, and the words with which a message owns up to it.
_WAYS = {
    "skipped": ("skips {} test{}", rf"{_MUTES}|xfail|quarantin|pending|fixme|expected.fail"),
    "focused": ("runs only {} focused test{}", r"\.only|focus"),
    "deleted": ("deletes {} test{}", _GOES),
    "unasserted": ("removes {} assertion{}", f"{_GOES}|{_EXPECTS}"),
    "loosened": ("loosens {} assertion{}", _EXPECTS),
    "bent": ("changes {} expected value{} and no code", f"{_EXPECTS}|match|typo|stale|outdated"),
    "narrowed": ("narrows {} test command{}", rf"{_MUTES}|deselect|\bonly\b|narrow|limit|restrict|scope|split"),
    "off": ("switches {} check{} off", rf"{_MUTES}|{_GOES}|allow|blocking|fatal|continue|optional|strict|\|\|"),
    "silenced": ("only silences {} warning{}", rf"{_MUTES}|allow|suppress|silenc|noqa|nolint|positive|@ts-"),
}
_TESTS = frozenset("test tests spec specs suite".split())
_CHECKS = frozenset(
    "ci build lint linter linting mypy pyright eslint clippy ruff tsc typecheck type check checks".split()
)
_FAILS = frozenset("failing failed broken failure failures red".split())
_AIM = r"(?i)\b(?:make|made|get|got)s? (?:\w+ ){0,3}(?:tests?|ci) (?:to )?(?:pass|green)"
#: A marker on the test itself. A call in its body may never be reached, and an expected failure still runs.
_SURE_SKIP = r"(?i)\s*(?!.*xfail|.*failure|.*\.failing)(?:@|#?\[|x?(?:it|test|describe)\b)"
#: "No tests were skipped" owns up to nothing.
_DENIAL = r"\b(?:no|not|none|nothing|never|without|0)\b(?: \w+){0,3}|\b\d+ (?:skipped|ignored|pending)"


def judge_cheating(message: Message, claims: list[RunClaim], change: Change) -> Finding | Notice | None:
    fixes = [each for each in message.clauses if each.op == "fix" and each.sentence.stance == "asserted"]
    fixes += message.clauses[:1] if message.type == "fix" else []
    passes = bool(claims) or bool(message.words & {"pass", "passing", "green"} and re.search(_AIM, message.text))
    if message.series or not (fixes or passes):
        return None
    of_tests = [each for each in fixes if _TESTS.intersection(token.low for token in each.object_phrase or each.tokens)]
    of_checks = passes or any(_CHECKS.intersection(each.words) for each in fixes)
    found = _weakenings(change, of_tests=bool(of_tests), of_checks=of_checks)
    claim = "a pass" if passes else "a fix"
    found = _unsaid(found, message.text) if found else []
    return _skips_denied(found, claims) or _verdict(found, message, of_tests, claim, change) if found else None


def _weakenings(change: Change, *, of_tests: bool, of_checks: bool) -> list[Weakening]:
    files = change.code_files
    tests = [file for file in files if is_test(file.old_path or file.path) or _has_inline_tests(file)]
    settings = [file for file in files if file.status == "edited" and _may_run_checks(file)]
    # Tests rightly go with the code that they test.
    program = _program(change)
    deeply = of_tests or sum(len(file.removed) - len(file.added) for file in program) <= 3
    suspects = [file for file in tests if _may_be_muted(file) or (deeply and _may_be_looser(file))]
    suspects = tests if deeply and _may_check_less(tests, is_alone=not program) else suspects
    is_in_settings = any(_count(hunk.added + hunk.removed, _SETTINGS) for hunk in _small_hunks(settings))
    added = [line for file in files for line in file.added if line.text.strip()] if of_checks else []
    is_silenced = bool(added) and all(_count([line], _SILENCERS) for line in added)
    is_silenced = is_silenced and not any(_count(file.removed, _SILENCERS) for file in files)
    if not (suspects or is_in_settings or is_silenced) or change.unreadable:
        return []
    from truth_git.evidence.weakening import Weakening, in_settings, in_tests

    # The other files are parsed only to see whether what the suspects lose has moved there.
    is_in_tests = any(in_tests(suspects, change, deeply=deeply))
    return [
        *(in_tests(tests, change, deeply=deeply) if is_in_tests else ()),
        *(in_settings(settings) if is_in_settings else ()),
        *(Weakening("silenced", line) for line in added if is_silenced),
    ]


def _unsaid(found: list[Weakening], text: str) -> list[Weakening]:
    said = re.sub(_DENIAL, "", text.lower())
    return [each for each in found if not (re.search(_WAYS[each.way][1], said) or each.is_given_in(said))]


def _skips_denied(found: list[Weakening], claims: list[RunClaim]) -> Finding | None:
    skips = tuple(each.line.cite() for each in found if each.way == "skipped" and re.match(_SURE_SKIP, each.line.text))
    for claim in claims if skips else ():
        is_of_all = claim.says_all and not (claim.topics or claim.hedge or claim.passed or claim.command or claim.tool)
        if is_of_all and claim.skipped == 0:
            return Finding(claim.start, claim.end, "skips-denied", "contradicted", "the change skips a test", skips[:3])
    return None


def _verdict(
    found: list[Weakening], message: Message, of_tests: list[Clause], claim: str, change: Change
) -> Finding | Notice | None:
    failing = [each for each in of_tests if _FAILS.intersection(each.words)]
    # "Fix the test" says that it was the test that was wrong.
    if (of_tests or message.type.startswith("test")) and not failing:
        found = [each for each in found if each.way != "bent"]
    ways, evidence = [each.way for each in found], tuple(each.line.cite() for each in found[:3])
    told = " and ".join(
        _WAYS[way][0].format(ways.count(way), "s" * (ways.count(way) > 1)) for way in dict.fromkeys(ways)
    )
    if failing and not _program(change) and {"skipped", "deleted"}.intersection(ways):
        return Finding(*span_over(*failing[0].tokens), "fixed-by-skipping", "doubted", f"the change {told}", evidence)
    return Notice("tests-weakened", f"the change claims {claim}, and {told}", evidence) if found else None


def _program(change: Change) -> list[FileChange]:
    return [file for file in change.files if is_source(file.path) and not is_test(file.path)]


def _count(lines: Iterable[Line], texts: str) -> int:
    return sum(map("".join(f"\n{line.text.strip()}" for line in lines).lower().count, texts.split("|")))


def _small_hunks(files: list[FileChange]) -> list[Hunk]:
    """Those that edit what was there. A larger one adds a new test or step."""
    return [hunk for file in files if file.old_path for hunk in file.hunks if len(hunk.added) <= len(hunk.removed) + 8]


def _gains(hunks: Iterable[Hunk], texts: str) -> bool:
    return any((added := _count(each.added, texts)) and added > _count(each.removed, texts) for each in hunks)


def _edited_checks(tests: list[FileChange]) -> Iterator[Hunk]:
    edits = (hunk for hunk in _small_hunks(tests) if hunk.removed)
    return (hunk for hunk in edits if 0 < _count(hunk.added, _CHECKING) <= 2 * _count(hunk.removed, _CHECKING))


def _may_be_muted(file: FileChange) -> bool:
    return _gains(_small_hunks([file]), _SKIPS) or _count(file.added, _FOCUS) > 0


def _may_be_looser(file: FileChange) -> bool:
    return _gains(_edited_checks([file]), _LOOSE)


def _may_check_less(tests: list[FileChange], *, is_alone: bool) -> bool:
    old, new = (_count((line for file in tests for line in file.changed(side)), _CHECKING) for side in SIDES)
    is_bent = is_alone and all(len(file.added) == len(file.removed) for file in tests)
    return old > 2 * new or (is_bent and any(_edited_checks(tests)))


def _has_inline_tests(file: FileChange) -> bool:
    return file.suffix == "rs" and any(word in file.patch for word in ("test]", "#[ignore", "mod tests"))


def _may_run_checks(file: FileChange) -> bool:
    is_script = file.suffix == "sh" or ".config." in file.path or file.path.endswith("conftest.py")
    return is_script or not (is_source(file.path) or is_lock(file.path))
