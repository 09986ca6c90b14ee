"""Colour on a terminal, without the cost of importing click."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from typing import TextIO

_CODES = {
    "contradicted": "1;31",
    "doubted": "1;33",
    "supported": "32",
    "refused": "36",
    "notice": "35",
    "bold": "1",
    "dim": "2",
}


def wants_colour(stream: TextIO, config: Mapping[str, list[str]]) -> bool:
    """Follows git's color.ui in `config`, then NO_COLOR and whether `stream` is a terminal."""
    choice = config.get("color.ui", ["auto"])[-1].lower()
    if choice in ("never", "false", "no", "off", "0") or os.environ.get("NO_COLOR"):
        return False
    wanted = choice == "always" or (stream.isatty() and os.environ.get("TERM") != "dumb")
    if wanted and sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    return wanted


def paint(text: str, style: str, colour: bool) -> str:
    """`style` is a verdict, "notice", "bold" or "dim"."""
    return f"\x1b[{_CODES[style]}m{text}\x1b[m" if colour and text else text
