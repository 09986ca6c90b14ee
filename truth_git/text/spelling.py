"""Comparing names across the ways that one name is spelled: `--max-age`, `max_age`, `MaxAge`."""

from __future__ import annotations

import re
from functools import cache, cached_property, lru_cache
from io import BytesIO

_PARTS = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\W\d_]+")
IDENTIFIER = re.compile(r"[^\W\d]\w*")
DASHED_IDENTIFIER = re.compile(r"\w+(?:-\w+)*")
#: A framework answers HEAD and OPTIONS unasked, so no declaration need name them.
HTTP_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
#: Listing the distinct words of a text costs about as much as this many searches of it.
_SCANS_BEFORE_LISTING = 32
_LOWER = bytes(range(256)).lower()


def fold(text: str) -> str:
    """Lower case, with no dashes or underscores. Line breaks stay, so lines can still be counted."""
    return text.lower().replace("_", "").replace("-", "").replace("\u2011", "")


def folded_words(content: bytes) -> bytes:
    """ASCII words between spaces, each folded. Line breaks become spaces too."""
    return b" %b " % content.translate(_spaced(), b"_-")


@cache
def _spaced() -> bytes:
    return bytes(ord(char.lower()) if char.isascii() and char.isalnum() else 32 for char in map(chr, range(256)))


def distinct_words(content: bytes) -> bytes:
    """Each of its folded words once, which for code is about a sixth as long."""
    stream, words = BytesIO(content), set[bytes]()
    # In pieces, since a list of words takes ten times the room of their text.
    while piece := stream.read(1 << 20) + stream.readline():
        words.update(folded_words(piece).split())
    return b" ".join(words)


class Haystack:
    """A text to look for folded words in. It is kept as bytes, which fold several times faster."""

    def __init__(self, content: bytes) -> None:
        self._content, self._folded = content, content.translate(_LOWER, b"_-")
        if not content.isascii():
            self._folded = self._folded.replace("\u2011".encode(), b"")
        self._misses, self._words = 0, b""

    @cached_property
    def _folded_in_any_script(self) -> bytes:
        return fold(self._content.decode(errors="replace")).encode()

    def __contains__(self, wanted: str) -> bool:
        if not wanted.isascii():
            return wanted.encode(errors="replace") in self._folded_in_any_script
        # After some misses, its distinct words are searched first.
        if self._words and wanted.isalnum():
            return wanted.encode() in self._words
        if self._words and not all(word in self._words for word in folded_words(wanted.encode()).split()):
            return False
        if wanted.encode() in self._folded:
            return True
        self._misses += 1
        if self._misses == _SCANS_BEFORE_LISTING:
            self._words = distinct_words(self._folded)
        return False

    def lines_holding(self, wanted: str) -> list[int]:
        return lines_holding(self._folded if wanted.isascii() else self._folded_in_any_script, wanted)


def lines_holding(content: bytes, word: str) -> list[int]:
    """The numbers of the lines that hold `word`."""
    wanted, numbers = word.encode(errors="replace"), []
    number, start = 0, 0
    while wanted and (at := content.find(wanted, start)) >= 0:
        number += content.count(b"\n", start, at) + 1
        numbers.append(number)
        start = content.find(b"\n", at) + 1 or len(content)
    return numbers


def parts_of(name: str) -> list[str]:
    return list(map(str.lower, _PARTS.findall(name)))


def column_of(name: str, line: str) -> int:
    """Where `name` stands in `line` as a whole word, or -1."""
    at = line.find(name) if name else -1
    while at >= 0:
        before, after = line[at - 1 : at], line[at + len(name) : at + len(name) + 1]
        joins = "_-" if "-" in name else "_"
        joined_before = name[0].isalnum() or name[0] in joins
        joined_after = name[-1].isalnum() or name[-1] in joins
        if not (joined_before and before and (before.isalnum() or before in joins)) and not (
            joined_after and after and (after.isalnum() or after in joins)
        ):
            return at
        at = line.find(name, at + 1)
    return -1


def loose_column_of(name: str, line: str) -> int:
    """Where `name` stands in `line` as a whole word in any spelling, or -1."""
    wanted = fold(name)
    for pattern in (DASHED_IDENTIFIER, IDENTIFIER):
        for word in pattern.finditer(line):
            if fold(word[0]) == wanted:
                return word.start()
    return -1


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """Enough of a word that its plural and its tenses compare equal."""
    for ending in ("ies", "ing", "ed", "es", "s", "y", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word[: -len(ending)]
    return word


@lru_cache(maxsize=4096)
def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(stem, parts_of(text)))
