"""Reports as Markdown, in which other people's text stays text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from truth_git.render.history import claims_line, counted
from truth_git.render.items import Item, verdict_counts, worth_showing
from truth_git.render.terminal import VERDICTS, describe_evidence, summary
from truth_git.render.text import printable
from truth_git.report import Evidence

_ESCAPES = str.maketrans({char: "\\" + char for char in "\\`*_[]|~$"} | {"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# GitHub makes links of these even when they are escaped, and notifies whoever they name. An invisible joiner stops it.
_LINK_STARTS = {"@": "@\u2060", "#": "#\u2060", "://": ":\u2060//", "www.": "www\u2060."}
_MOST_EVIDENCE = 3


def render_markdown(
    items: Sequence[Item],
    title: str,
    *,
    noun: str = "commit",
    longest: int | None = None,
    badge: tuple[str, str] | None = None,
) -> str:
    """The gravest items come first. Those that would take it past `longest` bytes are only counted."""
    found = worth_showing(items)
    blocks = [f"## {escape(title)}", f"{counted(len(items), noun)}, {claims_line(verdict_counts(items))}."]
    if badge:
        blocks.insert(1, f"✅ **{escape(badge[0])}: {escape(badge[1])}**")
    room = longest - 500 - len(title) if longest else float("inf")
    for index, item in enumerate(found):
        lines = []
        for line in _lines(item):
            room -= len(line.encode()) + 2
            if room < 0:
                break
            lines.append(line)
        blocks.append("\n".join(lines))
        if room < 0:
            blocks.append(f"Cut short here, with {counted(len(found) - index, noun)} not shown in full.")
            break
    return "\n\n".join(blocks) + "\n"


def escape(text: str) -> str:
    """For use inside a line, never at its start."""
    text = printable(text).translate(_ESCAPES)
    for start, harmless in _LINK_STARTS.items():
        text = text.replace(start, harmless)
    return text


def _lines(item: Item) -> Iterator[str]:
    report = item.report
    yield "### " + (f"`{report.commit[:10]}` " if report.commit else "") + escape(item.title) + "\n"
    about = [summary(report), item.author, item.date[:10], f"gate: {report.gate}" * (report.gate != "unchecked")]
    yield " · ".join(escape(part) for part in about if part) + "\n"
    for result in item.gravest_first:
        verdict = f"**{result.verdict}**" if result.verdict in VERDICTS[:2] else result.verdict
        claim = f" “{escape(' '.join(result.text.split()))}”" if result.text else ""
        where = "" if result.source == "message" else f" in {escape(result.source.removeprefix('doc:'))}"
        yield f"- {verdict}{claim}{where}: {escape(result.reason)} ({escape(result.rule)})"
        yield from _evidence(result.evidence)
        if result.hint and result.verdict != "supported":
            yield f"  - help: {escape(result.hint)}"
    for notice in report.notices:
        yield f"- notice: {escape(notice.reason)} ({escape(notice.rule)})"
        yield from _evidence(notice.evidence)


def _evidence(evidence: tuple[Evidence, ...]) -> Iterator[str]:
    for entry in evidence[:_MOST_EVIDENCE]:
        yield f"  - <code>{escape(describe_evidence(entry))}</code>"
