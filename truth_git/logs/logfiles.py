"""Searching log files of any size in one pass: plain, JSON Lines or access logs, gzipped or not."""

from __future__ import annotations

import gzip
import json
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from truth_git.errors import TruthError
from truth_git.logs.events import Answer, Search, Tally, has_requests, sample_of
from truth_git.logs.stamps import format_of, moment_of
from truth_git.text.dates import Moment, Window

_BLOCK = 1 << 20
_OTHER_ARCHIVES = (b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"PK\x03\x04")
_SAMPLED_LINES = 20
_FEW = 100


def search_files(paths: Sequence[str], searches: Sequence[Search]) -> Answer:
    tallies = dict.fromkeys(searches, Tally())
    spans, requests, is_empty = [], False, True
    for path in {os.path.realpath(path): path for path in paths}.values():
        block, ends = None, list[Moment]()
        for data in _blocks(path):
            block, is_empty = _Block(data, path, block), is_empty and data.isspace()
            requests = requests or has_requests(
                data[: 1 << 16 if block.first_line == 1 else 2000].decode(errors="replace")
            )
            ends += block.moments_at_ends()
            ends = [min(ends), max(ends)] if ends else ends
            for search, tally in tallies.items():
                tallies[search] = block.added_to(tally, search)
        if ends:
            spans.append((ends[0], ends[1]))
    redacted = {search: tally._replace(sample=sample_of(tally.sample)) for search, tally in tallies.items()}
    return Answer(redacted, spans, ", ".join(paths), requests, is_empty)


def _blocks(path: str) -> Iterator[bytes]:
    """Whole lines, about a megabyte at a time."""
    try:
        with open(path, "rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            data = file.read(_BLOCK).removeprefix(b"\xef\xbb\xbf")
            # A log that was truncated while open starts with NUL bytes, and is text after them.
            if data.startswith(_OTHER_ARCHIVES) or b"\0" in data.lstrip(b"\0")[:200]:
                raise TruthError(f"{path} is neither UTF-8 text nor gzip: unpack it, or save it as UTF-8")
            newline = b"\r" if b"\n" not in data and b"\r" in data else b"\n"
            while data:
                data = (data + file.readline(_BLOCK)).replace(newline, b"\n")
                yield data.replace(b"\\/", b"/") if b"\\" in data else data
                data = file.read(_BLOCK)
    except (OSError, EOFError, zlib.error) as error:
        raise TruthError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


class _Block:
    def __init__(self, data: bytes, path: str, previous: _Block | None) -> None:
        self._data = data
        self._path = path
        self._written: float = previous._written if previous else os.path.getmtime(path)
        self.first_line: int = previous.first_line + previous._data.count(b"\n") if previous else 1
        self._format: re.Pattern[bytes] | None = previous._format if previous else None
        self._head, self._tail = data.split(b"\n", _SAMPLED_LINES)[:-1], data.rsplit(b"\n", _SAMPLED_LINES)[1:]
        if not (self._format and any(map(self._format.search, self._head))):
            self._format = format_of(data.split(b"\n", 200)[:200]) or self._format
        #: The lines of each search that took in every place where its text stands. No wider search finds more.
        self._exhaustive: dict[Search, list[bytes]] = {}
        self._placed: tuple[list[bytes], Window | None, list[tuple[Moment | None, int, bytes]]] = [], None, []
        #: The time of the lines that carry on an entry of the block before.
        self._opening: Moment | None = max(previous.moments_at_ends(), default=None) if previous else None

    @cached_property
    def _lines(self) -> list[bytes]:
        return self._data.split(b"\n")

    @cached_property
    def _lowered(self) -> bytes:
        return self._data.lower()

    def _moments(self, lines: Sequence[bytes]) -> list[Moment]:
        stamps = dict.fromkeys(self._format.findall(b"\n".join(lines))) if self._format else {}
        return [moment for stamp in stamps if (moment := moment_of(stamp, self._written))]

    def moments_at_ends(self) -> list[Moment]:
        """Enough to know what the block covers. If its lines are out of order, it is taken to cover less."""
        is_short = len(self._data) < _BLOCK
        return self._moments(self._lines if is_short else self._head + self._tail)

    def added_to(self, tally: Tally, search: Search) -> Tally:
        lines = self._matching(search)
        if not lines:
            return tally
        hits, outside, undated, last = tally[:4]
        latest = None
        for moment, count, line in self._by_moment(lines, search.window):
            if moment is None:
                undated += count
            if search.window and not (moment and search.window.holds(moment)):
                outside += count if moment else 0
                continue
            hits += count
            if last is None or (moment and moment >= last):
                last, latest = moment, line
        tally = tally._replace(hits=hits, outside=outside, undated=undated, last=last)
        if latest is None:
            return tally
        number = self.first_line + self._data.count(b"\n", 0, self._data.rfind(latest))
        return tally._replace(sample=latest[:4000].decode(errors="replace"), path=self._path, line=number)

    def _matching(self, search: Search) -> list[bytes]:
        if search.widens and search.widens in self._exhaustive and search.text == search.widens.text:
            return self._exhaustive[search.widens]
        text = search.text.lower() if search.ignore_case else search.text
        data = self._lowered if search.ignore_case else self._data
        # JSON Lines escape quotes, and often all that is not ASCII.
        spellings = {text, json.dumps(text)[1:-1], json.dumps(text, ensure_ascii=False)[1:-1]}
        counts = {re.escape(each): data.count(each.encode(errors="replace")) for each in spellings}
        # The text comes first and looks back, since a pattern that starts with plain text is many times faster.
        starts = [
            f"{each}(?<!{search.not_after}{each})" if search.not_after else each for each in counts if counts[each]
        ]
        if not starts:
            return []
        searched = data.split(b"\n") if search.ignore_case else self._lines
        found = list(
            filter(re.compile(f"(?:{'|'.join(starts)}){search.then}".encode(errors="replace")).search, searched)
        )
        if search.also:
            found = list(filter(re.compile(search.also.encode()).search, found))
        if search.unless:
            found = list(filterfalse(re.compile(search.unless.encode()).search, found))
        if search.ignore_case:
            found = [self._lines[at] for at in _places(found, searched)]
        if len(found) == sum(counts.values()):
            self._exhaustive[search] = found
        return found

    def _by_moment(self, lines: list[bytes], window: Window | None) -> list[tuple[Moment | None, int, bytes]]:
        """Each minute, with the number of these lines in it and the last of them."""
        if not self._format:
            return [(None, len(lines), lines[-1])]
        if self._placed[:2] != (lines, window):
            joined = b"\n".join(lines)
            self._placed = lines, window, self._as_one(lines, joined, window) or list(self._one_by_one(lines, joined))
        return self._placed[2]

    def _as_one(
        self, lines: list[bytes], joined: bytes, window: Window | None
    ) -> list[tuple[Moment | None, int, bytes]]:
        """Spares reading the times of many lines that share a day or an hour, if no end of the window is near."""
        assert self._format
        stamps = self._format.findall(lines[0] + b"\n" + lines[-1]) if len(lines) > _FEW else []
        first, last = [*(moment_of(stamp, self._written) for stamp in stamps), None, None][:2]
        if first and last and first <= last and stamps[1][0][-3:-2] == b":":
            for digits, seconds in ((5, 86400), (2, 3600)):
                is_near = window and any(abs(window.place(last) - end) < seconds for end in window[:2])
                if not is_near and joined.count(stamps[1][0][:-digits]) == len(lines):
                    return [(last, len(lines), lines[-1])]
        return []

    def _one_by_one(self, lines: list[bytes], joined: bytes) -> Iterator[tuple[Moment | None, int, bytes]]:
        assert self._format
        stamps = self._format.findall(joined)
        if len(stamps) == len(lines):
            last = dict(zip(stamps, lines, strict=True))
            yield from (
                (moment_of(stamp, self._written), count, last[stamp]) for stamp, count in Counter(stamps).items()
            )
            return
        # A line of a traceback has the time of the entry that it belongs to.
        moment, seen = self._opening, -1
        for index in _places(lines, self._lines):
            found = next(filter(None, (self._format.search(self._lines[at]) for at in range(index, seen, -1))), None)
            moment, seen = moment_of((found[1], found[2] or b""), self._written) if found else moment, index
            yield moment, 1, self._lines[index]


def _places(some: list[bytes], lines: list[bytes]) -> Iterator[int]:
    at = -1
    for line in some:
        yield (at := lines.index(line, at + 1))
