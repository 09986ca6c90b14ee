"""The labelled numbers in a benchmark's output, for its receipt."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.evidence.outside.measures import NO_UNIT, unit_in_label
from truth_git.evidence.outside.numerals import numerals_in
from truth_git.evidence.outside.sources import json_entries
from truth_git.evidence.outside.tables import Entry, text_entries
from truth_git.receipts.receipt import Figure
from truth_git.redaction import redact

_KEPT_BYTES = 256 << 10
MOST_FIGURES = 500
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[^\n]*\r(?!\n)|\r")
_LONGEST_LABEL = 160


class OutputFigures:
    """Keeps the end of each stream, where benchmarks print their results."""

    def __init__(self) -> None:
        self._streams: dict[int, bytearray] = {}

    def feed(self, stream: int, chunk: bytes) -> None:
        kept = self._streams.setdefault(stream, bytearray())
        kept += chunk
        if len(kept) > _KEPT_BYTES:
            del kept[: kept.find(b"\n", len(kept) - _KEPT_BYTES) + 1 or len(kept)]

    def figures(self) -> list[Figure]:
        found: list[Figure] = []
        for _, kept in sorted(self._streams.items(), reverse=True):
            # Secrets go first, since one that is cut into label and number would no longer be known.
            text = redact(
                "\n".join(
                    _ESCAPES.sub("", line[-4000:])
                    for line in kept.decode(errors="replace").replace("\r\n", "\n").split("\n")
                )
            )
            try:
                entries = list(json_entries(text))
            except (ValueError, RecursionError):
                entries = list(text_entries(text))
            found += [figure for entry in entries for figure in _figures_of(entry)]
        return list(dict.fromkeys(found))[-MOST_FIGURES:]


def _figures_of(entry: Entry) -> Iterator[Figure]:
    if entry.labels:
        corner = entry.title if unit_in_label(entry.title) != (NO_UNIT, 1) else ""
        yield _figure(" ".join((*entry.labels, corner)), entry.text)
        return
    numerals = numerals_in(entry.text)
    starts, ends = [*(each.start for each in numerals), None], [0, *(each.end for each in numerals)]
    gaps = [entry.text[end:start] for end, start in zip(ends, starts, strict=True)]
    name = gaps[0].partition(":")[0] if re.search(r":\s*\w", gaps[0]) else ""
    # Numbers that come before their words, as in "120 rows, 3 errors".
    words_follow = not any(map(str.isalpha, gaps[0]))
    for at, numeral in enumerate(numerals):
        before = re.split(r"[,;，；(\[]", gaps[at])[-1] if at else gaps[0]
        after = re.split(r"[,;，；(\[]|\s\s", gaps[at + 1])[0]
        is_own = words_follow or after != gaps[at + 1] or at == len(numerals) - 1
        label = f"{before} {after * is_own}" if not (words_follow and before == gaps[at]) else after
        if at and not any(map(str.isalpha, before)):
            label = f"{re.sub(r'[(（].*', '', gaps[0])} {label.replace('±', 'deviation')}"
        elif at:
            label = f"{name} {label}"
        if any(map(str.isalpha, label)):
            label = re.sub(r"mean ± σ", "mean", label)
            yield _figure(f"{entry.title} {label}", entry.text[numeral.start : numeral.end])


def _figure(label: str, written: str) -> Figure:
    value = re.match(r"\D*[\d.,_]*(?:[eE][+-]?\d+)?", written)
    cut = value.end() if value and not re.search(r"\d", written[value.end() :]) else len(written)
    # A letter that touches its number, as in 2.4M, reads differently from one that stands apart.
    cut = len(written) if re.fullmatch("[kKMB]", written[cut:]) else cut
    return Figure(
        " ".join(label.split()).strip(":=：, ")[-_LONGEST_LABEL:], written[:cut][:60], written[cut:].strip()[:20]
    )
