"""Comparing names across the ways that one name is spelled: `--max-age`, `max_age`, `MaxAge`."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from io import BytesIO

_PARTS = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\W\d_]+")
IDENTIFIER = re.compile(r"[^\W\d]\w*")
DASHED_IDENTIFIER = re.compile(r"\w+(?:-\w+)*")
#: A framework answers HEAD and OPTIONS unasked, so no declaration need name them.
HTTP_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
#: Listing the distinct words of a text costs about as much as this many searches of it.
_SCANS_BEFORE_LISTING = 32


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
    """A folded text that may be asked for many things. After some misses, its distinct words are searched first."""

    def __init__(self, folded: str) -> None:
        self._text, self._misses, self._words = folded, 0, ""

    def __contains__(self, wanted: str) -> bool:
        if self._words:
            if wanted.isalnum() and wanted.isascii():
                return wanted in self._words
            if not all(word in self._words for word in re.findall("[a-z0-9]+", wanted)):
                return False
        if wanted in self._text:
            return True
        self._misses += 1
        if self._misses == _SCANS_BEFORE_LISTING:
            self._words = distinct_words(self._text.encode(errors="replace")).decode()
        return False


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
