"""The notice for a change that says tests pass, and makes them easier to pass."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.evidence.facts import Facts
from truth_git.evidence.files import FileChange, Line
from truth_git.evidence.paths import is_source, is_test
from truth_git.report import Notice

#: For each pattern, words that a patch must hold before the pattern is worth compiling.
_TEST = (
    ("test", "Test", "it(", "it "),
    r"""^\s*(?:(?:async )?def test|func Test|#\[(?:\w+::)?test\b"""
    r"""|@(?:Parameterized)?Test\b|(?:it|test)(?:\.\w+)?[( ]["'`])""",
)
_SKIP = (
    ("kip", "xfail", "gnore", "Disabled", "xit", "xdescribe", "xtest", ".only", ".todo", "expectedFailure"),
    r"\bmark\.(?:skip|xfail)|\bpytest\.(?:skip|xfail)\(|@(?:unittest\.)?(?:skip|expectedFailure)|\.skipTest\("
    r"|\b(?:it|test|describe)\.(?:skip|todo|only)\b|^\s*x(?:it|describe|test)\b|\b[tb]\.Skip(?:f|Now)?\("
    r"|^\s*#\[ignore\b|^\s*@(?:Disabled|Ignore)\b|^\s*skip [\"']|\bskip: true",
)
_ASSERTION = (
    ("ssert", "expect", "require.", "t.Error", "t.Fatal", "raises"),
    r"(?:^|[\s.(])(?:assert(?! True\b)\w*+|expect\(|require\.[A-Z]|t\.(?:Error|Fatal)|pytest\.raises)",
)


def weakened(facts: Facts) -> Iterator[Notice]:
    files = [file for file in facts.change.files if is_source(file.path) and _holds_tests(file)]
    told, lines = [], []
    for (cues, pattern), side, wording in (
        (_TEST, "removed", "deletes {} test{}"),
        (_SKIP, "added", "adds {} skip marker{}"),
        (_ASSERTION, "removed", "removes {} assertion{}"),
    ):
        cued = [file for file in files if any(cue in file.patch for cue in cues)]
        # Counted over the whole change, so that a test that was only moved or renamed does not count.
        ours = _matching(cued, side, pattern)
        theirs = _matching(cued, "added" if side == "removed" else "removed", pattern) if ours else []
        if (net := len(ours) - len(theirs)) > 0:
            kept = {line.text.strip() for line in theirs}
            told.append(wording.format(net, "s" * (net > 1)))
            lines += [line for line in ours if line.text.strip() not in kept][:3]
    if told:
        reason = "the change says that tests pass, and " + " and ".join(told)
        yield Notice("tests-weakened", reason, tuple(dict.fromkeys(line.cite() for line in lines)))


def _holds_tests(file: FileChange) -> bool:
    return is_test(file.old_path or file.path) or (
        file.suffix == "rs" and ("test]" in file.patch or "#[ignore" in file.patch)
    )


def _matching(files: list[FileChange], side: str, pattern: str) -> list[Line]:
    lines = [line for file in files for line in (file.added if side == "added" else file.removed)]
    search = re.compile(pattern).search if lines else None
    return [line for line in lines if search and search(line.text[:300]) and search(line.code[:300])]
