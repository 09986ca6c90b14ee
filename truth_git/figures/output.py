"""The labelled numbers in a benchmark's output, for its receipt."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.figures import reading
from truth_git.figures.labels import terms_of, trend_of
from truth_git.figures.sources import json_entries
from truth_git.figures.tables import Entry, text_entries
from truth_git.receipts.receipt import Figure
from truth_git.redaction import redact
from truth_git.report import Evidence
from truth_git.text.controls import ESCAPE

_KEPT_BYTES = 256 << 10
_MOST_FIGURES = 500
_UNSEEN = re.compile(ESCAPE.pattern + r"|[^\n]*\r(?!\n)|\r")
_LONGEST_LABEL = 160
#: Stands in a label between its surroundings and its own words.
UNDER = " > "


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
                    _UNSEEN.sub("", line[-4000:])
                    for line in kept.decode(errors="replace").replace("\r\n", "\n").split("\n")
                )
            )
            try:
                entries = list(json_entries(text))
            except (ValueError, RecursionError):
                entries = list(text_entries(text))
            found += [figure for entry in entries for figure in _figures_of(entry)]
        return list(dict.fromkeys(found))[-_MOST_FIGURES:]


def _figures_of(entry: Entry) -> Iterator[Figure]:
    """Each label is the words of the output that the figure was read under, after those of its title and line."""
    words = re.findall(r"[^\s,;:=()\[\]，；：]+", entry.text)
    opening = re.split(r"\s\d", entry.text, maxsplit=1)[0]
    figures = list(reading.figures_of(entry, Evidence()))
    for figure, following in zip(figures, [*figures[1:], None], strict=False):
        own = [word for word in words if (terms := terms_of(word)) and terms <= figure.terms and not word[0].isdigit()]
        own += [word for word in words if figure.trend and trend_of(word) == figure.trend]
        label = " ".join(filter(None, entry.labels or dict.fromkeys(own)))
        label += " deviation" * ("deviation" in figure.terms - terms_of(label))
        around = [entry.title, "" if entry.labels or terms_of(opening) <= figure.terms else opening]
        if any(map(str.isalpha, label)):
            context = " ".join(" ".join(around).split())[-_LONGEST_LABEL:]
            value, _, unit = figure.written[:80].partition(" ")
            if following and value[-1].isdigit() and not unit and following.numeral.unit == figure.numeral.unit:
                # In "3.1 ± 0.2 times", the second figure holds the unit of both.
                unit = following.written.lstrip("0123456789.,").strip().replace("times", "x")
            yield Figure(f"{context}{UNDER}" * bool(context) + label[-_LONGEST_LABEL:], value, unit)
