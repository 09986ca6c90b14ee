"""Writing to a terminal, on which other people's text must not act."""

from __future__ import annotations

import contextlib
import os
import sys

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000)]
_HARMLESS = dict.fromkeys(_CONTROLS, "\ufffd") | dict.fromkeys(map(ord, "\t\n\r"), " ")


def printable(text: str) -> str:
    """One line of the same length, with no escape sequence, change of direction or stray byte."""
    return text.translate(_HARMLESS)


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
