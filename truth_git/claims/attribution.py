"""git-ai's notes, which list the lines of a commit that each session wrote.

Only where those lines are can be checked, never who wrote them. Rebases leave many such notes behind, so a mismatch is
doubted as stale and is never called a lie.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.report import Evidence, Result

if TYPE_CHECKING:
    from truth_git.evidence.files import FileChange

_DIVIDER = r"(?m)^---\r?$"
_FILE = r"(?m)^(\S[^\r\n]*)\r?\n((?:  [^\n]*\n)*)"
_RANGES = r"(?m)^  \S+ ([\d,-]+)\r?$"
_RANGE = r"(\d{1,9})(?:-(\d{1,9}))?"
_STALE = "the note was probably written for an earlier version of this commit"


def is_attribution(text: str) -> bool:
    return '"authorship/' in text and '"schema_version"' in text and re.search(_DIVIDER, text) is not None


def judge(text: str, facts: Facts, source: str) -> Iterator[Result]:
    for listed in re.finditer(_FILE, re.split(_DIVIDER, text, maxsplit=1)[0]):
        start, end, *rest = _judge_file(listed, facts)
        yield Result(source, start, end, text[start:end], "attribution", *rest)  # type: ignore[arg-type]


def _judge_file(listed: re.Match[str], facts: Facts) -> Finding:
    span, path = listed.span(1), listed[1].removeprefix("\ufeff").removeprefix('"').removesuffix('"')
    entries = list(re.compile(_RANGES).finditer(listed.string, *listed.span(2)))
    if not entries or len(entries) != listed[2].count("\n"):
        return Finding(*span, "attribution-unreadable", "refused", "its line ranges are not in git-ai's format")
    file = next((file for file in facts.change.files if file.new_path == path), None)
    if file is None:
        reason = f"stale attribution: this commit adds nothing to {path}"
        searched = Evidence(search=f"the changed files for {path}")
        return Finding(*span, "attribution-stale", "doubted", reason, (searched,), _STALE)
    if file.entry.patch is None:
        return Finding(*span, "attribution-unreadable", "refused", f"the lines of {path} cannot be read")
    plausible = _plausible_lines(file)
    for entry in entries:
        for claimed in re.compile(_RANGE).finditer(listed.string, *entry.span(1)):
            numbers = range(int(claimed[1]), int(claimed[2] or claimed[1]) + 1)
            stray = next((number for number in numbers if number not in plausible), None)
            if stray is not None:
                reason = f"stale attribution: this commit does not add line {stray} of {path}"
                return Finding(*claimed.span(), "attribution-stale", "doubted", reason, (file.cite(),), _STALE)
    reason = f"the lines listed for {path} are ones that this commit adds"
    return Finding(*span, "attribution-fits", "supported", reason, (file.cite(),))


def _plausible_lines(file: FileChange) -> set[int]:
    """The added lines, and those that another diff algorithm could call added: a hunk can slide over equal lines."""
    rows = ["", *file.text("new").split("\n")]
    lines = {line.number for line in file.added}
    for hunk in file.hunks:
        if hunk.added and hunk.added[-1].number < len(rows):
            size = len(hunk.added)
            for at, step in ((hunk.added[0].number - 1, -1), (hunk.added[-1].number + 1, 1)):
                while 0 < at < len(rows) and rows[at] == rows[at - step * size]:
                    lines.add(at)
                    at += step
    return lines
