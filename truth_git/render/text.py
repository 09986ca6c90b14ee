"""Keeping other people's text from acting on a terminal."""

from __future__ import annotations

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000)]
_HARMLESS = dict.fromkeys(_CONTROLS, "\ufffd") | dict.fromkeys(map(ord, "\t\n\r"), " ")


def printable(text: str) -> str:
    """One line of the same length, with no escape sequence, change of direction or stray byte."""
    return text.translate(_HARMLESS)
