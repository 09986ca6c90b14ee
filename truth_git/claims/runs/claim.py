"""A claim about a run, apart from its wording."""

from __future__ import annotations

from typing import NamedTuple


class Claim(NamedTuple):
    start: int
    end: int
    #: test, lint, types, format, build or hooks; "command" until `command` has been read; or "proof".
    kind: str
    tool: str = ""
    command: str = ""
    #: Commands named elsewhere in its sentence, which may say what it is about.
    beside: tuple[str, ...] = ()
    #: Words, paths and names that confine it to some of the tests.
    topics: tuple[str, ...] = ()
    #: Options that the run must have had.
    options: tuple[str, ...] = ()
    passed: int | None = None
    out_of: int | None = None
    failed: int | None = None
    skipped: int | None = None
    says_all: bool = False
    #: "Clean" allows no warnings.
    says_clean: bool = False
    #: A place or setting that no receipt records, such as "on Windows".
    elsewhere: str = ""
    #: Why it may be doubted but never contradicted.
    hedge: str = ""
    #: Whether the message owns up to failures.
    admits: bool = False
