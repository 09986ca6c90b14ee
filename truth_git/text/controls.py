"""What a terminal or an old editor leaves in a text: escape sequences, and lines that end in a lone CR."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

#: Colours and cursor movements, titles and hyperlinks, and the reset that tput writes.
ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")


def with_line_feeds(text: str) -> str:
    """The same length, with LF for each CR that ends a line by itself."""
    return re.sub(r"\r+\n?", lambda ends: ends[0] if ends[0][-1] == "\n" else "\n" * len(ends[0]), text)


def as_displayed(text: str) -> str:
    return with_line_feeds(ESCAPE.sub("", text))


class Escapes:
    """The escape sequences of one text. They can stand inside a word, so they are cut out, not blanked."""

    def __init__(self, text: str) -> None:
        spans = [found.span() for found in ESCAPE.finditer(text)]
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        self._kept = list(zip(edges[::2], edges[1::2], strict=True))
        self._cut_before = [0, *accumulate(end - start for start, end in spans)]
        self._places = [start - cut for (start, _), cut in zip(spans, self._cut_before, strict=False)]

    def cut_from(self, text: str) -> str:
        """`text` is the original, or a copy of the same length."""
        return with_line_feeds("".join(text[start:end] for start, end in self._kept))

    def in_original(self, start: int, end: int) -> tuple[int, int]:
        start += self._cut_before[bisect_right(self._places, start)]
        return start, max(start, end + self._cut_before[bisect_left(self._places, end)])
