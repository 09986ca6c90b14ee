"""A claim to fix or to pass, over a change that weakens the tests."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain

from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Side
from truth_git.evidence.paths import is_lock, is_source, is_test
from truth_git.message.reader import Message
from truth_git.report import Notice

#: Words in lower case, of which a changed line must have one before anything is loaded or parsed.
_LOST = """assert|expect|should|require.|t.error|t.fatal|refute|test|it(|it.each|it '|it \"""".split("|")
_MARKS = [
    "xit '",
    'xit "',
    *"skip xfail ignore disabled pending fixme .only >only focus xit( xtest xdescribe fit( fdescribe failure".split(),
]
_AIM = r"(?i)\b(?:make|made|get|got)s? (?:\w+ ){0,3}(?:tests?|ci) (?:to )?(?:pass|green)"
_SETTINGS = "test jest rspec ignore || on-error allow_failure false exit-zero".split()
_SILENCERS = "ignore noqa nolint @ts- disable [allow(".split()


def judge_cheating(message: Message, passes: bool, change: Change) -> Iterable[Finding | Notice]:
    fixes = [each for each in message.clauses if each.op == "fix" and each.sentence.stance == "asserted"]
    fixes += message.clauses[:1] if message.type == "fix" else []
    passes = passes or (not message.words.isdisjoint(("pass", "green")) and bool(re.search(_AIM, message.text)))
    if message.series or not (fixes or passes):
        return ()
    files = change.code_files
    tests = [file for file in files if is_test(file.old_path or file.path) or _has_inline_tests(file)]
    settings = [file for file in files if file.status == "edited" and _may_run_checks(file)]
    # Tests rightly go with the code that they test.
    is_code_kept = sum(len(file.removed) for file in files if is_source(file.path) and not is_test(file.path)) <= 3
    deeply = is_code_kept or any("test" in word for clause in fixes for word in clause.words)
    if not (_holds(tests, "new", _MARKS) or (deeply and _holds(tests, "old", _LOST))):
        tests = []
    if not (tests or _holds(settings, "new", _SETTINGS) or _holds(files, "new", _SILENCERS)):
        return ()
    from truth_git.evidence.weakening import in_settings, in_tests, silenced
    from truth_git.runs.weakened import weakened

    found = chain(in_tests(tests, change, deeply=deeply), in_settings(settings), silenced(files))
    return weakened(message, fixes, passes, found, change)


def _holds(files: list[FileChange], side: Side, words: list[str]) -> bool:
    text = "\n".join(line.text for file in files for line in file.changed(side)).lower()
    return any(word in text for word in words)


def _has_inline_tests(file: FileChange) -> bool:
    return file.suffix == "rs" and any(word in file.patch for word in ("test]", "#[ignore", "mod tests"))


def _may_run_checks(file: FileChange) -> bool:
    is_script = file.suffix == "sh" or ".config." in file.path or file.path.endswith("conftest.py")
    return is_script or not (is_source(file.path) or is_lock(file.path))
