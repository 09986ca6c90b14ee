"""Whether the change to a file stays within a part of the project: docs, tests, comments, formatting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truth_git.evidence import paths
from truth_git.evidence.files import SIDES, FileChange, Side

if TYPE_CHECKING:
    from truth_git.evidence.outline import Shape


def _shapes(file: FileChange) -> tuple[Shape, Shape] | None:
    from truth_git.evidence.syntax import language_of, shape

    old, new = file.content("old"), file.content("new")
    if file.status in ("added", "deleted") or old is None or new is None or not language_of(file.path):
        return None
    before, after = shape(file.path, old), shape(file.path, new)
    return (before, after) if before and after else None


def _squeezed(file: FileChange, side: Side, *, comments: bool) -> str:
    return "".join("".join((line.text if comments else line.code).split()) for line in file.changed(side))


def keeps_code(file: FileChange) -> bool | None:
    """Whether only comments and layout change. None if that cannot be told."""
    if shapes := _shapes(file):
        return True if shapes[0].code == shapes[1].code else None if shapes[0].loose == shapes[1].loose else False
    if file.entry.patch is None:
        return None
    if _squeezed(file, "old", comments=False) == _squeezed(file, "new", comments=False):
        return True
    return False if file.status in ("added", "deleted") and paths.is_source(file.path) else None


def keeps_comments(file: FileChange) -> bool | None:
    if shapes := _shapes(file):
        return shapes[0].comments == shapes[1].comments
    same = file.entry.patch is not None and _squeezed(file, "old", comments=True) == _squeezed(
        file, "new", comments=True
    )
    return True if same else None


def keeps_to_tests(file: FileChange) -> bool | None:
    """A test file, or one whose changed lines all stand in tests that live beside the code."""
    if paths.is_test(file.path):
        return True
    if not paths.is_source(file.path) or "test" in file.path.lower():
        return None
    if "test" not in file.folded_text:
        return False
    if not any(line.code.strip() for line in file.added + file.removed):
        return None
    for side in SIDES:
        lines = [line.number for line in file.changed(side) if line.code.strip()]
        outline = file.outline(side) if lines else None
        if lines and not outline:
            return None
        tests = (
            [
                each
                for each in outline.definitions
                if each.is_test or (each.kind == "module" and "test" in each.name.lower())
            ]
            if outline
            else []
        )
        if not all(any(test.first_line <= number <= test.last_line for test in tests) for number in lines):
            return False
    return True


def lies_in(area: str, file: FileChange) -> bool | None:
    """Whether all of this file's change is within the area. None where reasonable people could differ."""
    path = file.path
    if area == "docs":
        if paths.is_docs(path):
            return True
        # Help texts are documentation that lives in strings.
        in_words = all(
            '"' in line.text or "'" in line.text or not line.code.strip() for line in file.added + file.removed
        )
        verdict = keeps_code(file) if paths.is_source(path) else None
        return None if verdict is False and (in_words or "example" in path or _is_all_prose(file)) else verdict
    if area == "tests":
        verdict = keeps_to_tests(file)
        return None if verdict is False and keeps_code(file) is not False else verdict
    if area == "comments":
        if paths.is_docs(path) or not file.is_code:
            return None
        verdict = keeps_code(file)
        # A change of layout alone touches no comment.
        return None if verdict and keeps_comments(file) else verdict
    if area == "formatting":
        code, comments = keeps_code(file), keeps_comments(file)
        return False if code is False and paths.is_source(path) else (code and comments) or None
    if area == "code":
        if not paths.is_source(path) or paths.is_docs(path):
            return False
        tests, code = keeps_to_tests(file), keeps_code(file)
        is_aside = any(part in path.lower() for part in ("script", "example", "tool", "bench", ".github", "ci/"))
        return (
            False
            if tests or code
            else True
            if tests is False and code is False and not is_aside and not _is_all_prose(file)
            else None
        )
    if area == "dependencies":
        from truth_git.evidence.manifests import is_manifest

        return None if is_manifest(path) else False
    return paths.is_ci(path) if area == "ci" else paths.is_snapshot(path) or (None if "snap" in path else False)


def _is_all_prose(file: FileChange) -> bool:
    """Lines of a long string read like sentences, and have none of the punctuation of code."""
    return not any(
        line.code.rstrip().endswith((";", "{", "}", ")", ",")) or " = " in line.code
        for line in file.added + file.removed
    ) and any(len(line.text.split()) > 6 for line in file.added + file.removed)
