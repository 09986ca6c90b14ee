"""Whether a change stays within a part of the project: docs, tests, comments, formatting.

Each answer is True, False, or None where it cannot be told or reasonable people could differ.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from truth_git.evidence import paths
from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange, Side
from truth_git.evidence.outline import Shape

#: Past this many files, comparing syntax trees would hold the commit up.
MOST_FILES_COMPARED = 60
#: Once so many files speak against a claim, no more are parsed.
_ENOUGH = 4
_MOST_LINES_READ = 200
_BESIDE_THE_PROGRAM = (
    "script example tool bench .github ci/ stories storybook migrat "
    "setup.py noxfile gradle locale i18n settings. .config."
).split()
_RUN_BY_CI = ("makefile", "noxfile", "tox.ini", "justfile", "taskfile", "script")


def _shapes(file: FileChange) -> tuple[Shape, Shape] | None:
    if file.status in ("added", "deleted"):
        return None
    before, after = map(file.shape, SIDES)
    return (before, after) if before and after else None


def _is_alike_but_for_spaces(file: FileChange, *, comments: bool) -> bool:
    def squeezed(side: Side) -> str:
        return "".join("".join((line.text if comments else line.code).split()) for line in file.changed(side))

    return file.entry.patch is not None and squeezed("old") == squeezed("new")


def _keeps_code(file: FileChange) -> bool | None:
    """Whether only comments and layout change."""
    if shapes := _shapes(file):
        return True if shapes[0].code == shapes[1].code else None if shapes[0].loose == shapes[1].loose else False
    if _is_alike_but_for_spaces(file, comments=False):
        return True
    return False if file.status in ("added", "deleted") and paths.is_source(file.path) else None


def _keeps_comments(file: FileChange) -> bool:
    shapes = _shapes(file)
    return shapes[0].comments == shapes[1].comments if shapes else _is_alike_but_for_spaces(file, comments=True)


def _keeps_to_tests(file: FileChange) -> bool | None:
    """A test file, or one whose changed lines all stand in tests that live beside the code."""
    if paths.is_test(file.path):
        return True
    if not paths.is_source(file.path) or "test" in file.path.lower():
        return None
    if not file.holds("test"):
        return False
    changed = {side: [line.number for line in file.changed(side) if line.code.strip()] for side in SIDES}
    for side, numbers in changed.items():
        outline = file.outline(side) if numbers else None
        if numbers and not outline:
            return None
        known = outline.definitions if outline else ()
        tests = [each for each in known if each.is_test or (each.kind == "module" and "test" in each.name.lower())]
        if not all(any(test.first_line <= number <= test.last_line for test in tests) for number in numbers):
            return False
    return any(changed.values()) or None


def _reads_like_sentences(file: FileChange) -> bool:
    """The lines of a long string have many words, and none of the punctuation of code."""
    lines = file.added + file.removed
    short = (line.code.rstrip() for line in lines if len(line.text.split()) <= 12)
    has_code = any(code.endswith((";", "{", "}", ")", ",")) or " = " in code for code in short)
    return not has_code and any(len(line.text.split()) > 6 for line in lines)


def _in_docs(file: FileChange) -> bool | None:
    if paths.is_docs(file.path):
        return True
    if _in_dependencies(file):
        return False
    verdict = _keeps_code(file) if paths.is_source(file.path) else None
    # Help texts are documentation that lives in strings.
    in_strings = verdict is False and all(
        '"' in line.text or "'" in line.text or not line.code.strip() or not file.is_outside_blocks(line)
        for line in (file.added + file.removed)[:_MOST_LINES_READ]
    )
    is_example = "example" in file.path or "stories" in file.path
    return None if verdict is False and (in_strings or is_example or _reads_like_sentences(file)) else verdict


def _in_tests(file: FileChange) -> bool | None:
    verdict = _keeps_to_tests(file)
    return None if verdict is False and _keeps_code(file) is not False else verdict


def _in_comments(file: FileChange) -> bool | None:
    verdict = _keeps_code(file) if file.is_code and not paths.is_docs(file.path) else None
    # A change of layout alone touches no comment.
    return None if verdict and _keeps_comments(file) else verdict


def _in_formatting(file: FileChange) -> bool | None:
    verdict = _keeps_code(file)
    return False if verdict is False and paths.is_source(file.path) else (verdict and _keeps_comments(file)) or None


def _in_code(file: FileChange) -> bool | None:
    if not paths.is_source(file.path) or paths.is_docs(file.path):
        return False
    tests = _keeps_to_tests(file)
    if tests or (code := _keeps_code(file)):
        return False
    is_tooling = any(part in file.path.lower() for part in _BESIDE_THE_PROGRAM)
    return None if None in (tests, code) or is_tooling or _reads_like_sentences(file) or _only_rewords(file) else True


def _only_rewords(file: FileChange) -> bool:
    """Whether all that changes is the wording of messages, or the marks that fold code in an editor."""
    old, new = (
        re.sub(r"""("[^"\n]* [^"\n]*")|#(?:end)?region.*|\s""", "", "\n".join(line.code for line in file.changed(side)))
        for side in SIDES
    )
    return old == new


def _in_dependencies(file: FileChange) -> bool | None:
    from truth_git.evidence.manifests import is_manifest

    if not is_manifest(file.path) or paths.is_ci(file.path):
        return False
    old, new = (
        {each[:2] for each in found.dependencies} if (found := file.manifest(side)) else set() for side in SIDES
    )
    return (old != new and not paths.is_lock(file.path)) or None


_AREAS: dict[str, Callable[[FileChange], bool | None]] = {
    "docs": _in_docs,
    "tests": _in_tests,
    "comments": _in_comments,
    "formatting": _in_formatting,
    "code": _in_code,
    "dependencies": _in_dependencies,
    "ci": lambda file: (
        paths.is_ci(file.path) or (None if any(part in file.path.lower() for part in _RUN_BY_CI) else False)
    ),
    "snapshots": lambda file: paths.is_snapshot(file.path) or (None if "snap" in file.path else False),
}


def _any_of(verdicts: Iterable[bool | None]) -> bool | None:
    found = list(verdicts)
    return True if any(found) else None if None in found else False


def _for_each_file(
    change: Change, verdict_on: Callable[[FileChange], bool | None], *, against: bool
) -> dict[FileChange, bool | None]:
    """Docs and tests come first, since their names often settle it, and then the smallest edits."""
    verdicts = {file: None if paths.is_source(file.path) else verdict_on(file) for file in change.files}
    sources = [file for file in change.files if paths.is_source(file.path)]
    sources.sort(key=lambda file: (not paths.is_docs(file.path), not paths.is_test(file.path), len(file.patch)))
    found = 0
    for file in sources[:MOST_FILES_COMPARED]:
        verdicts[file] = verdict_on(file)
        found += verdicts[file] is against
        if found == _ENOUGH:
            break
    return verdicts


def keeps_to(areas: tuple[str, ...], change: Change) -> dict[FileChange, bool | None]:
    """For each file, whether all of its change is within one of the areas."""
    return _for_each_file(change, lambda file: _any_of(_AREAS[area](file) for area in areas), against=False)


def reaches_into(areas: tuple[str, ...], change: Change) -> dict[FileChange, bool | None]:
    """For each file, whether it is plainly a part of one of the areas that changes."""

    def verdict_on(file: FileChange) -> bool | None:
        if paths.is_docs(file.path):
            return "docs" in areas
        if "tests" in areas and paths.is_test(file.path):
            return _keeps_code(file) is False or None
        # Rust keeps tests beside the code.
        if "tests" in areas and paths.is_source(file.path) and re.search(r"#\[(?:\w+::)?r?s?test|assert", file.patch):
            return None
        return _any_of(_AREAS[area](file) for area in areas if area not in ("docs", "tests"))

    return _for_each_file(change, verdict_on, against=True)
