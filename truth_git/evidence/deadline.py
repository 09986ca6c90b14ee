"""Giving up on a call that the system may never answer, such as a look-up or a read from a lost mount."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from truth_git.errors import Unanswered

T = TypeVar("T")


def within(seconds: float, call: Callable[[], T]) -> T:
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    # A daemon thread, because an executor would wait for it at exit.
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(seconds)
    if not future.done():
        raise Unanswered(f"there was no answer within {seconds:g} s")
    return future.result()
