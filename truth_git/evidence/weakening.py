"""What makes tests and checks easier to pass without making the program better."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.edits import Code, Edit, edits_in
from truth_git.evidence.files import SIDES, FileChange, Line
from truth_git.evidence.paths import is_ci, is_test
from truth_git.evidence.syntax.code import changed_code, spelled
from truth_git.evidence.syntax.idioms import ASSERTS, VACUOUS, idioms_of
from truth_git.evidence.testcases import Tally

_RUNNER = (
    r"\b(?:pytest|jest|vitest|mocha|rspec|phpunit|ctest|tox|mypy|eslint|tsc|rubocop|ruff check|golangci-lint run"
    r"|(?:go|cargo|npm|pnpm|yarn|bun|mvn|gradlew?|make|dotnet|swift)(?: run)? (?:test|lint|clippy|vet|typecheck))\b"
)
#: Lines of configuration and scripts.
_SETTINGS = {
    "narrowed": rf"(?:{_RUNNER}|addopts).*(?:--ignore[= -]|--deselect|--exclude|-[km] .?not |-skip\b)"
    r"|^\s*.?--(?:deselect|ignore)[= ]\S*test|testPathIgnorePatterns|collect_ignore|-DskipTests|\bgradlew? .*-x test",
    "off": rf"{_RUNNER}.*(?:\|\| *(?:true|:|exit 0)|--exit-zero)|^\s*(?:continue-on-error|allow_failure): true"
    r"""|^\s*if: false|"test": "(?:true|exit 0|echo[^&]*)"|\bstrict"?(?::| =) false|\bignore_errors = [tT]rue""",
}
_CONDITION = r"\b(?:if|unless|else|elif|except|catch|rescue|case|when|guard|default)\b|&&|\|\|"


class Weakening(NamedTuple):
    #: "skipped", "focused", "deleted", "unasserted", "loosened", "bent", "narrowed", "off" or "silenced".
    way: str
    line: Line
    edit: Edit | None = None

    def is_given_in(self, text: str) -> bool:
        return bool(self.edit and self.edit.is_given_in(text))


def in_tests(files: list[FileChange], change: Change, *, deeply: bool) -> Iterator[Weakening]:
    """Counted over all the files, so that what was only moved does not count. Not `deeply`, only markers do."""
    files = [file for file in files if idioms_of(file.path)]
    code = changed_code(files)
    texts = {line: spelled(tokens)[:300] for line, tokens in code.items()}
    skips = [line for line in _gained(_matching(texts, "skip")) if _stops_an_old_test(line, texts)]
    yield from (Weakening("skipped", line) for line in skips)
    yield from (Weakening("focused", line) for line in _gained(_matching(texts, "focus")))
    if deeply and code:
        yield from _loosened(texts)
        yield from _lost(files, texts)
        if all(is_test(file.path) for file in change.code_files):
            yield from _bent(code, texts)


def _matching(texts: dict[Line, str], idiom: str) -> list[Line]:
    patterns = {file: getattr(idioms_of(file.path), idiom) for file in {line.file for line in texts}}
    return [line for line, text in texts.items() if re.search(patterns[line.file], text)]


def _gained(lines: list[Line]) -> list[Line]:
    """As many as are added more than are removed."""
    removed, added = ([line for line in lines if line.side == side] for side in SIDES)
    kept = {line.text.strip() for line in removed}
    return sorted(added, key=lambda line: line.text.strip() in kept)[: -len(removed) or None]


def _stops_an_old_test(line: Line, texts: dict[Line, str]) -> bool:
    """A skip under a condition is ordinary, and a test that is new never passed."""
    above = line.file.rows("new")[line.number - 1 :: -1]
    outer = next((row for row in above if re.match(r"\s*[^\s{)]", row) and not row[: line.indent].isspace()), "")
    if line.indent and re.search(_CONDITION, re.sub(r"\".*\"|'.*'", "", outer)):
        return False
    hunk = line.file.hunks[line.hunk]
    is_new = len(hunk.added) > len(hunk.removed) + 2 and any(
        re.search(r"^(?:async |public )?(?:def|func|fn|fun|void|it|test|describe)\b", texts.get(each, ""))
        for each in hunk.added
    )
    return line.file.status != "added" and not is_new


def _loosened(texts: dict[Line, str]) -> Iterator[Weakening]:
    """A weak assertion that takes the place of a stronger one, and does not only lead up to others."""
    loose = _matching(texts, "loose")
    exact = set(_matching(texts, "exact")).difference(loose)
    asserts = {line for line, text in texts.items() if re.search(ASSERTS, text)}
    vacuous = [line for line, text in texts.items() if re.search(VACUOUS, text)]
    for line in dict.fromkeys(_gained(loose) + _gained(vacuous)):
        hunk = line.file.hunks[line.hunk]
        removed, added = hunk.removed, hunk.added
        was_exact = not exact.isdisjoint(removed) and exact.isdisjoint(added)
        if len(asserts.intersection(removed)) >= len(asserts.intersection(added)) and (was_exact or line in vacuous):
            yield Weakening("loosened", line)


def _lost(files: list[FileChange], texts: dict[Line, str]) -> Iterator[Weakening]:
    asserts = [line for line, text in texts.items() if re.search(ASSERTS, text)]
    asserts = asserts if all(each.side == "old" for each in asserts) else []
    old, new = (sum(line.side == side for line in texts) for side in SIDES)
    # Where more comes than goes, neither way is open, and the old files need no parse.
    gone = [(file, test) for file in files for test in Tally(file).only_on("old")] if asserts or old >= new else []
    # Tests that are written anew may come out fewer. One that is only renamed to be no test is still lost.
    if gone and (old > 2 * new or new <= len(gone)) and all(file.is_complete("new") for file in files if file.added):
        come = [test.name for file in files for test in Tally(file).only_on("new")]
        gone.sort(key=lambda each: each[1].name in come)
        yield from (Weakening("deleted", file.line("old", test.line)) for file, test in gone[: -len(come) or None])
    for line in () if gone else asserts:
        # Where other code takes its place, that may be a helper that asserts.
        if all(texts.get(each, "pass") == "pass" for each in line.file.hunks[line.hunk].added):
            yield Weakening("unasserted", line)


def _bent(code: Code, texts: dict[Line, str]) -> Iterator[Weakening]:
    edits = [edit for edit in edits_in(code) if edit.what != "condition" and re.search(ASSERTS, texts[edit.new])]
    # Where the test's input changes too, so may what it expects.
    if 2 * len(edits) == len(code):
        yield from (Weakening("bent", edit.new, edit) for edit in edits)


def in_settings(files: list[FileChange]) -> Iterator[Weakening]:
    lines = [line for file in files for line in (*file.removed, *file.added) if len(line.text) < 500]
    for way, pattern in _SETTINGS.items() if lines else ():
        found = _gained([line for line in lines if re.search(pattern, line.code)])
        yield from (Weakening(way, line) for line in found if _bears_on_old_checks(line))
    for hunk in (hunk for file in files for hunk in file.hunks if len(hunk.removed) == len(hunk.added) == 1):
        commands = hunk.removed[0].code, hunk.added[0].code
        if _is_narrower(*commands) and all(re.search(_RUNNER, each) for each in commands):
            yield Weakening("narrowed", hunk.added[0])
    # A step that goes from CI with nothing in its place.
    if not any(line.code.strip() for file in files for line in file.added):
        steps = [line for line in lines if is_ci(line.file.path) and "install" not in line.text]
        yield from (Weakening("off", line) for line in steps if re.search(_RUNNER, line.code))


def _bears_on_old_checks(line: Line) -> bool:
    """A step that is new weakens nothing, and neither does one that runs no check."""
    hunk = line.file.hunks[line.hunk]
    is_a_step = re.match(r"\s*(?:continue-on-error|allow_failure|if):", line.text)
    near = "\n".join(line.file.rows("new")[max(0, line.number - 4) : line.number + 3])
    is_new = len(hunk.added) > len(hunk.removed) + 2 or (re.search(_RUNNER, line.text) and not hunk.removed)
    return not is_new and bool(not is_a_step or re.search(_RUNNER, near))


def _is_narrower(old: str, new: str) -> bool:
    """Whether a command that ran a folder of tests, or all, now runs a part."""
    before, after = ({word.strip("\"',./") for word in text.split()} - {""} for text in (old, new))
    gone, come = before - after, after - before
    paths = [word for word in come if is_test(word) and "=" not in word and "config" not in word]
    is_within = all(any(path.startswith(word + "/") for path in paths) for word in gone)
    if "./..." in old:
        return "./..." not in new and "/..." in new
    return bool(paths) and len(paths) == len(come) and is_within and not any(is_test(word) for word in before & after)
