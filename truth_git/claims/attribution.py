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
_RANGE = r"\d{1,9}(?:-\d{1,9})?"
_ENTRY = rf"(?m)^  \S+ ({_RANGE}(?:,{_RANGE})*)\r?$"
_STALE = "a rebase or an amend can leave such a note behind"


def is_attribution(text: str) -> bool:
    return '"authorship/' in text and '"schema_version"' in text and re.search(_DIVIDER, text) is not None


def judge(text: str, facts: Facts, source: str) -> Iterator[Result]:
    for listed in re.finditer(_FILE, re.split(_DIVIDER, text, maxsplit=1)[0]):
        yield _judge_file(listed, facts)._replace(kind="attribution").as_result(source, text)


def _judge_file(listed: re.Match[str], facts: Facts) -> Finding:
    span, path = listed.span(1), listed[1].removeprefix("\ufeff").removeprefix('"').removesuffix('"')
    entries = list(re.compile(_ENTRY).finditer(listed.string, *listed.span(2)))
    ranges = [found for entry in entries for found in re.compile(_RANGE).finditer(listed.string, *entry.span(1))]
    if not entries or len(entries) != listed[2].count("\n") or not all(map(_numbers, ranges)):
        return Finding(*span, "attribution-unreadable", "refused", "its line ranges are not in git-ai's format")
    file = next((file for file in facts.change.files if file.new_path == path), None)
    if file is None:
        reason = f"stale attribution: this commit adds nothing to {path}"
        searched = Evidence(search=f"the changed files for {path}")
        return Finding(*span, "attribution-stale", "doubted", reason, (searched,), _STALE)
    if file.entry.patch is None:
        return Finding(*span, "attribution-unreadable", "refused", f"the lines of {path} cannot be read")
    plausible = _plausible_lines(file)
    for claimed in ranges:
        stray = next((number for number in _numbers(claimed) if number not in plausible), None)
        if stray is not None:
            reason = f"stale attribution: this commit does not add line {stray} of {path}"
            line = file.line("new", stray)
            cited = line.cite() if line.text else Evidence(path)
            return Finding(*claimed.span(), "attribution-stale", "doubted", reason, (cited,), _STALE)
    reason = f"the lines listed for {path} are ones that this commit adds"
    return Finding(*span, "attribution-fits", "supported", reason, (file.cite(),))


def _numbers(claimed: re.Match[str]) -> range:
    first, _, last = claimed[0].partition("-")
    return range(int(first), int(last or first) + 1)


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
