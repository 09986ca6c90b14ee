"""A report as text: each claim underlined where it stands, then its evidence and what to do next."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from truth_git.render.colour import paint
from truth_git.render.text import printable
from truth_git.report import Evidence, Notice, Report, Result, Verdict

#: Gravest first.
VERDICTS: tuple[Verdict, ...] = ("contradicted", "doubted", "supported", "refused")
_CONTEXT = 72
_LONGEST = 160
_MOST_LINES = 4
_MOST_EVIDENCE = 5


def label(verdict: str) -> str:
    """What people are shown. "Refused", the name in JSON, would read as "rejected"."""
    return "not checked" if verdict == "refused" else verdict


def tally(counts: Mapping[str, int], *, colour: bool = False) -> str:
    """Such as "1 contradicted, 11 supported"."""
    return ", ".join(paint(f"{counts[each]:,} {label(each)}", each, colour) for each in VERDICTS if counts.get(each))


def render_report(
    report: Report,
    texts: str | Mapping[str, str] = "",
    *,
    colour: bool = False,
    results: Iterable[Result] | None = None,
) -> str:
    """Every result (or only `results`), the notices and a line of totals, with no final newline.

    `texts` is the message, or the text of each source by name. A result whose source is not given is shown alone.
    """
    sources = {"message": texts} if isinstance(texts, str) else texts
    chosen = (result for result in (report.results if results is None else results) if result.kind != "notice")
    shown = sorted(chosen, key=lambda result: VERDICTS.index(result.verdict))
    blocks = [render_result(result, sources.get(result.source, ""), colour=colour) for result in shown]
    blocks += [render_notice(notice, colour=colour) for notice in report.notices]
    return "\n\n".join([*blocks, summary(report, colour=colour)])


def render_result(result: Result, text: str = "", *, colour: bool = False) -> str:
    if result.kind == "notice":
        return render_notice(Notice(result.rule, result.reason, result.evidence), colour=colour)
    lines = [_heading(result.verdict, result.reason, result.rule, colour)]
    if result.source != "message":
        lines.append(f"  in {printable(result.source.removeprefix('doc:'))}")
    lines += _underlined(result, text, colour)
    lines += _evidence_lines(result.evidence)
    if result.hint:
        lines.append(f"  {paint('help:', 'bold', colour)} {printable(result.hint)}")
    return "\n".join(lines)


def render_notice(notice: Notice, *, colour: bool = False) -> str:
    return "\n".join([_heading("notice", notice.reason, notice.rule, colour), *_evidence_lines(notice.evidence)])


def result_line(result: Result, *, colour: bool = False) -> str:
    """A result on one line, for lists."""
    if result.kind == "notice":
        return f"{paint('notice', 'notice', colour)}: {printable(result.reason)}"
    claim = " ".join(printable(result.text).split())
    return f'{paint(label(result.verdict), result.verdict, colour)}: "{_clipped(claim)}": {printable(result.reason)}'


def summary(report: Report, *, colour: bool = False) -> str:
    """Such as "1 contradicted, 2 supported; 2 of 7 statements checked"."""
    line = tally(Counter(result.verdict for result in report.results), colour=colour)
    total = len(report.statements)
    coverage = f"; {_statements_checked(report)} of {total} statement{'s' * (total != 1)} checked" if total else ""
    overridden = f" (overridden: {printable(report.override)})" if report.override else ""
    return (line or "no checkable claims") + coverage + overridden


def _statements_checked(report: Report) -> int:
    """Those in which some words were checked."""
    judged = (each for each in report.results if each.source == "message" and each.verdict != "refused")
    places = {at for result in judged for at in range(result.start, result.end)}
    return sum(not places.isdisjoint(range(*span)) for span in report.statements)


def describe_evidence(entry: Evidence) -> str:
    """Such as "app.py:4: MAX_RETRIES = 5"."""
    parts = []
    if entry.receipt:
        parts.append(f"receipt {entry.receipt[:12]}")
    if entry.commit:
        parts.append(f"commit {entry.commit[:12]}")
    if entry.path:
        line = f":{entry.line}" if entry.line else ""
        parts.append(entry.path + line + (" (before)" if entry.side == "old" else ""))
    if entry.search:
        parts.append(f"searched {entry.search}")
    if entry.quote:
        parts.append(_clipped(entry.quote.strip()))
    return printable(": ".join(parts))


def _heading(style: str, reason: str, rule: str, colour: bool) -> str:
    return f"{paint(label(style), style, colour)}: {printable(reason)} {paint(f'[{printable(rule)}]', 'dim', colour)}"


def _evidence_lines(evidence: tuple[Evidence, ...]) -> list[str]:
    more = len(evidence) - _MOST_EVIDENCE
    return [f"  --> {describe_evidence(entry)}" for entry in evidence[:_MOST_EVIDENCE]] + (
        [f"  --> and {more} more"] if more > 0 else []
    )


def _underlined(result: Result, text: str, colour: bool) -> Iterator[str]:
    start, end = result.start, result.end
    in_place = text[start:end] == result.text
    if not in_place:
        text, start, end = result.text, 0, len(result.text)
    if "\x1b" in text or "\r" in text:
        from truth_git.text.controls import ESCAPE, as_displayed

        start, end = (len(ESCAPE.sub("", text[:at])) for at in (start, end))
        text = as_displayed(text)
    lead = text[text.rfind("\n", 0, start) + 1 : start]
    tail = text[end : end + _CONTEXT + 1].partition("\n")[0].rstrip()
    pieces = text[start:end].split("\n")
    first = text.count("\n", 0, start) + 1
    margin = len(str(first + len(pieces) - 1))
    for index, piece in enumerate(pieces[:_MOST_LINES]):
        claim = piece.strip()
        before = (lead if index == 0 else "") + piece[: len(piece) - len(piece.lstrip())]
        before = printable(before if len(before) <= _CONTEXT else "..." + before[-_CONTEXT:])
        after = printable(_clipped(tail, _CONTEXT)) if index == len(pieces) - 1 else ""
        claim = printable(_clipped(claim))
        yield f"  {first + index if in_place else '':>{margin}} | {before}{claim}{after}"
        yield f"  {'':>{margin}} | {' ' * _width(before)}{paint('^' * _width(claim), result.verdict, colour)}"


def _clipped(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else text[:longest] + "..."


def _width(text: str) -> int:
    """Columns on a terminal."""
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)
