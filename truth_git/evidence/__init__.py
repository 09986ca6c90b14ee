"""Lazy, cached facts about a change. Nothing here knows how messages are worded."""

import contextlib
from collections.abc import Callable

#: Work that a caller will need later, and that can fill a wait for the parser.
_waiting: list[Callable[[], object]] = []


def when_waiting(work: Callable[[], object]) -> None:
    """It may never be done, and may fail unseen, so the caller must not rely on it."""
    _waiting.append(work)


def do_prefetches() -> None:
    while _waiting:
        with contextlib.suppress(Exception):
            _waiting.pop()()
