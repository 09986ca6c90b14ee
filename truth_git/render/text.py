"""Writing to a terminal, on which other people's text must not act."""

from __future__ import annotations

import contextlib
import os
import re
import sys

_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """One line of the same length, with no escape sequence, change of direction or stray byte."""
    return text if text.isprintable() else re.sub(_CONTROLS, "\ufffd", re.sub(r"[\t\n\r]", " ", text))


def say(line: str) -> None:
    """One line on stderr, which is where git shows what a hook says."""
    show(f"git truth: {printable(line)}")


def show(text: str) -> None:
    """Text that is already safe for a terminal. A closed pipe changes no verdict."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
