"""Work that a caller will need later, and that can fill a wait for the parser."""

import contextlib
from collections.abc import Callable

_chores: list[Callable[[], object]] = []


def when_waiting(chore: Callable[[], object]) -> None:
    """It may never be done, and may fail unseen, so the caller must not rely on it."""
    _chores.append(chore)


def do_chores() -> None:
    while _chores:
        with contextlib.suppress(Exception):
            _chores.pop()()
