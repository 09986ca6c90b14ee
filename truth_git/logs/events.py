"""A question to a log, and its answer: counts and one redacted sample, never the lines themselves."""

from __future__ import annotations

import re
from typing import NamedTuple

from truth_git.redaction import redact
from truth_git.text.dates import Moment, Window
from truth_git.text.spelling import HTTP_METHODS

_PERSONAL = (
    (r"[\w.+-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63})+", "[email]"),
    (r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", "[uuid]"),
    (r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\d)", "[ip]"),
    (
        r"(?i)(?<![\w:])(?:(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?=[0-9a-f:]{0,40}\d)[0-9a-f:]{0,30}::[0-9a-f:]{0,30})"
        r"(?![\w:])",
        "[ip]",
    ),
    # The user of an access log, and the values in a query.
    (r"^(\S+) \S+ \S+ (?=\[\d\d/)", r"[ip] - - "),
    (r"""([?&][\w.\[\]-]{1,40}=)[^&\s"']+""", r"\1[value]"),
    (r"""(?i)((?:session|cookie|auth|sid|user(?:name)?)\w{0,12}"?[=:] ?"?)[^\s",;]+""", r"\1[value]"),
    (r"(?<![\w+=-])(?=[\w+=-]{0,200}\d)(?=[\w+=-]{0,200}[A-Za-z])[\w+=-]{20,}", "[token]"),
)


class Search(NamedTuple):
    """The lines that hold a text. Its patterns keep to what Python and RE2 both understand."""

    text: str
    #: A pattern for what follows it, and a class of the characters that may not stand right before it.
    then: str = ""
    not_after: str = ""
    #: Patterns that the line must also match, and must not.
    also: str = ""
    unless: str = ""
    ignore_case: bool = False
    window: Window | None = None
    #: A search all of whose lines this one finds too.
    widens: Search | None = None


class Tally(NamedTuple):
    #: The matching lines in the window, or in the whole log if there is none.
    hits: int = 0
    #: Those outside the window, and those that have no time.
    outside: int = 0
    undated: int = 0
    #: The latest of the hits.
    last: Moment | None = None
    sample: str = ""
    path: str = ""
    line: int | None = None


class Answer(NamedTuple):
    tallies: dict[Search, Tally]
    #: The times that each file runs from and to.
    spans: list[tuple[Moment, Moment]]
    searched: str
    #: Whether it records requests at all.
    has_requests: bool
    is_empty: bool


def has_requests(text: str) -> bool:
    lead = rf'\b(?:{"|".join(HTTP_METHODS)}|HEAD)\s+"?|(?:path|ur[il]|route|endpoint)"?[=:] ?"?'
    return bool(re.search(f"(?i)(?:{lead})(?:\\\\?/|http)", text))


def sample_of(line: str) -> str:
    line = redact(line[:4000].strip())
    for pattern, replacement in _PERSONAL:
        line = re.sub(pattern, replacement, line)
    return line[:200]
