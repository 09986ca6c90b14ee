"""What the gate would have said of recent commits, for someone who has yet to switch it on."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.render.colour import paint
from truth_git.render.history import claims_line, counted
from truth_git.render.items import Item
from truth_git.render.terminal import render_notice, render_result
from truth_git.render.text import printable
from truth_git.report import Result

_MOST_WARNED, _MOST_STOPPED, _MOST_CLAIMS = 3, 10, 3
_HOW_TO_START = """\
To switch it on:
  git truth install                  check each commit and push from now on
  git truth install --agent claude   and an agent's replies (or codex, copilot, cursor, gemini)
  git truth config mode observe      only warn, until you trust it"""


class Flagged(NamedTuple):
    item: Item
    results: list[Result]


class Preview:
    def __init__(self) -> None:
        self.stopped: list[Flagged] = []
        self.warned: list[Flagged] = []
        #: Commits that are "passed", "overridden" or "unreadable", and those with "no receipt" for a claim.
        self.commits: Counter[str] = Counter()
        self.verdicts: Counter[str] = Counter()


def render_preview(preview: Preview, *, installed: bool, colour: bool) -> str:
    """The worst and the totals come last, where a terminal leaves them in sight."""
    blocks = [
        *_section("Would have passed with a warning", preview.warned, _MOST_WARNED, colour),
        *_section("Would have been stopped", preview.stopped, _MOST_STOPPED, colour),
        "\n".join(_totals(preview, colour)),
        "The hooks are installed here. git truth stats counts what they stop." if installed else _HOW_TO_START,
    ]
    return "\n\n".join(blocks)


def _section(title: str, commits: list[Flagged], most: int, colour: bool) -> Iterator[str]:
    if commits:
        yield paint(f"{title}:", "bold", colour)
    for item, results in commits[:most]:
        commit = (item.report.commit or "")[:10]
        findings = [render_result(each, item.texts.get(each.source, ""), colour=colour) for each in results]
        findings = findings or [render_notice(each, colour=colour) for each in item.report.notices]
        if len(findings) > _MOST_CLAIMS:
            findings[_MOST_CLAIMS:] = [f"and {len(findings) - _MOST_CLAIMS} more: git truth show {commit}"]
        heading = f"{paint(commit, 'bold', colour)} {printable(item.title)[:100]}"
        yield heading + "\n" + textwrap.indent("\n".join(findings), "  ")
    if len(commits) > most:
        yield f"and {len(commits) - most:,} more, which git truth log shows"


def _totals(preview: Preview, colour: bool) -> Iterator[str]:
    commits = preview.commits
    rows = [
        (len(preview.stopped), "would have been stopped"),
        (len(preview.warned), "would have passed with a warning"),
        (commits["passed"], "would have passed"),
        *([(commits["overridden"], "overridden")] if commits["overridden"] else []),
        *([(commits["unreadable"], "could not be checked in full")] if commits["unreadable"] else []),
    ]
    total = sum(count for count, _ in rows)
    if not total:
        yield "There are no commits to check."
        return
    yield f"{counted(total, 'commit')}, {claims_line(preview.verdicts, colour=colour)}"
    yield from (f"{count:>7,} {outcome}" for count, outcome in rows)
    if commits["no receipt"]:
        yield f"\nIn {counted(commits['no receipt'], 'commit')}, a claim that tests or checks pass has no receipt."
        yield "To have such claims checked, run the tests as: git truth run -- COMMAND"
