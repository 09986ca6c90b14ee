"""What a reviewer would least want to miss in a file that the message does not account for."""

from __future__ import annotations

import re

from truth_git.claims.relevance.overlap import Overlap, Part
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Line
from truth_git.message.reader import Message
from truth_git.report import Evidence

#: Among more changed lines, a flag that turns is a detail of other work.
_FEW_LINES = 20
_SWITCH = r"(?i)\b(?:true|false)\b"
_SETTING = (
    r"(?i)\s*(?:(?:export|const|let|var|pub|static|final) )*"
    r"""["']?[\w.-]+["']?(?:: ?bool\w*)? ?[=:] ?(?:true|false)[,;]?\s*"""
)
_TEST_GOES = r"\n-\s*(?:(?:async )?def test|func Test|it\b|test\b|[@#]\[?[Tt]est)"


def risk_in(part: Part, overlap: Overlap, message: Message, change: Change) -> tuple[str, Evidence] | None:
    """What the file's change does, and where."""
    file = part.file
    if part.sort == "tests":
        return ("deletes tests", file.cite()) if _loses_tests(file, overlap) else None
    if part.sort == "ci":
        return ("drops a step of CI", file.cite()) if _steps(file.removed) > _steps(file.added) else None
    if part.sort == "packages" and _adds_a_dependency(file, overlap):
        return "adds a dependency", file.cite()
    if part.sort != "docs" and part.lines <= _FEW_LINES and (line := _flipped(file)):
        return "flips a setting", line.cite()
    if part.sort == "program" and message.type in ("doc", "docs") and "doc" not in part.path:
        from truth_git.evidence.areas import keeps_to

        return ("changes code", file.cite()) if keeps_to(("docs",), change)[file] is False else None
    return None


def _steps(lines: list[Line]) -> int:
    return sum(line.text.lstrip("- ").startswith(("run:", "uses:", "script:")) for line in lines)


def _loses_tests(file: FileChange, overlap: Overlap) -> bool:
    """Tests that go with the code that they test are no loss, nor are those that move."""
    if file.added or not re.search(_TEST_GOES, file.patch):
        return False
    code = [part.file for part in overlap.parts if part.sort == "program"]
    written = sum(len(part.file.added) for part in overlap.parts if part.sort == "tests")
    return sum(len(each.removed) for each in code) <= 3 and 2 * written < len(file.removed)


def _flipped(file: FileChange) -> Line | None:
    for hunk in file.hunks if "true" in file.in_patch and "false" in file.in_patch else ():
        for old, new in zip(hunk.removed, hunk.added, strict=False):
            is_setting = re.fullmatch(_SETTING, new.code) and old.code.lower() != new.code.lower()
            if is_setting and re.sub(_SWITCH, "", old.code) == re.sub(_SWITCH, "", new.code):
                return new
    return None


def _adds_a_dependency(file: FileChange, overlap: Overlap) -> bool:
    """One that the told work uses follows from it."""
    if file.status != "edited" or len(file.added) <= len(file.removed):
        return False
    old, new = file.manifest("old"), file.manifest("new")
    added = {each.name for each in new.dependencies} - {each.name for each in old.dependencies} if old and new else ()
    texts = [part.text for part in overlap.parts if part.sort != "packages"]
    words = (word for name in added for word in re.findall("[a-z]{3,}", name.lower()))
    return bool(added) and not any(word in overlap.said.text or any(word in text for text in texts) for word in words)
