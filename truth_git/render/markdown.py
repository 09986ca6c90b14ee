"""Reports as Markdown, in which other people's text stays text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from truth_git.render.history import claims_line, counted
from truth_git.render.items import Item, headline, verdict_counts, with_findings
from truth_git.render.terminal import describe_evidence, label, summary, tally
from truth_git.render.text import printable
from truth_git.report import Evidence, Result

_ESCAPES = str.maketrans({char: "\\" + char for char in "\\`*_[]|~$"} | {"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# GitHub makes links of these even when they are escaped, and notifies whoever they name. An invisible joiner stops it.
_LINK_STARTS = {"@": "@\u2060", "#": "#\u2060", "://": ":\u2060//", "www.": "www\u2060."}
_MOST_EVIDENCE = 3
_END_OF_FOLD = "\n</details>"


def render_markdown(
    items: Sequence[Item],
    title: str,
    *,
    noun: str = "commit",
    longest: int | None = None,
    badge: tuple[str, str] | None = None,
) -> str:
    """What is wrong comes first, and the rest is folded. What would take it past `longest` bytes is left out."""
    lines = [f"## {escape(title)}\n"]
    if badge:
        lines.append(f"✅ **{escape(badge[0])}: {escape(badge[1])}**\n")
    lines.append(f"**{headline(items, noun)}** {counted(len(items), noun)}, {claims_line(verdict_counts(items))}.")
    room = longest - 500 - len(title) if longest else float("inf")
    is_folded = False
    for line in _body(with_findings(items)):
        room -= len(line.encode()) + 1
        if room < 0:
            lines += [_END_OF_FOLD] * is_folded + ["\nCut short here. `git truth report` gives all of it."]
            break
        lines.append(line)
        is_folded = line != _END_OF_FOLD and (is_folded or line.startswith("\n<details>"))
    return "\n".join(lines) + "\n"


def escape(text: str) -> str:
    """For use inside a line, never at its start."""
    text = printable(text).translate(_ESCAPES)
    for start, harmless in _LINK_STARTS.items():
        text = text.replace(start, harmless)
    return text


def _body(items: list[Item]) -> Iterator[str]:
    for item in items:
        if item.needs_a_look:
            yield from _wrong(item)
    rest = [(item, [result for result in item.worst_first if not item.is_wrong(result)]) for item in items]
    counts: Counter[str] = Counter(result.verdict for _, results in rest for result in results)
    if counts:
        yield f"\n<details><summary>The rest: {tally(counts)}</summary>"
        for item, results in rest:
            if results:
                yield f"\n#### {_name(item)}\n"
                yield from (line for result in results for line in _result(result, is_wrong=False))
        yield _END_OF_FOLD


def _wrong(item: Item) -> Iterator[str]:
    report = item.report
    yield f"\n### {_name(item)}\n"
    about = [summary(report), item.author, item.date[:10], f"gate: {report.gate}" * (report.gate != "unchecked")]
    yield " · ".join(escape(part) for part in about if part) + "\n"
    for result in filter(item.is_wrong, item.worst_first):
        yield from _result(result, is_wrong=True)
    for notice in report.notices:
        yield f"- notice: {escape(notice.reason)} ({escape(notice.rule)})"
        yield from _evidence(notice.evidence)


def _name(item: Item) -> str:
    return (f"`{item.report.commit[:10]}` " if item.report.commit else "") + escape(item.title)


def _result(result: Result, *, is_wrong: bool) -> Iterator[str]:
    verdict = f"**{label(result.verdict)}**" if is_wrong else label(result.verdict)
    claim = f" “{escape(' '.join(result.text.split()))}”" if result.text else ""
    where = "" if result.source == "message" else f" in {escape(result.source.removeprefix('doc:'))}"
    yield f"- {verdict}{claim}{where}: {escape(result.reason)} ({escape(result.rule)})"
    yield from _evidence(result.evidence if is_wrong else result.evidence[:1])
    if result.hint and result.verdict != "supported":
        yield f"  - help: {escape(result.hint)}"


def _evidence(evidence: tuple[Evidence, ...]) -> Iterator[str]:
    for entry in evidence[:_MOST_EVIDENCE]:
        yield f"  - <code>{escape(describe_evidence(entry))}</code>"
