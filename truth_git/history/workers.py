"""Spreading commits over the machine's cores, once there prove to be enough of them."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from truth_git.errors import TruthError
from truth_git.evidence.syntax.worker import shared_worker
from truth_git.git.repo import Repo
from truth_git.git.walk import frugal_env
from truth_git.history.examiner import Answer, Examiner, Job
from truth_git.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

#: About what it costs to start the workers. Until this much is spent, commits are judged in this process.
_WORTH_SECONDS = 0.25
_MOST_WORKERS = 4

T = TypeVar("T")
_examiner: Examiner | None = None


class Pending(NamedTuple):
    is_done: Callable[[], bool]
    #: Called once for each, in the order of submission.
    answers: Callable[[], list[Answer]]


class Workers:
    """This process is one of the `count`."""

    def __init__(self, repo: Repo, settings: Settings, count: int | None = None) -> None:
        self.repo = Repo(repo.cwd, frugal_env(repo, "8m"))
        self._settings = settings
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.count = count or min(cores, _MOST_WORKERS)
        self._here = Examiner(self.repo, settings)
        self._spent = 0.0
        self._pool: ProcessPoolExecutor | None = None
        self._queued: deque[tuple[Future[list[Answer]], list[Job]]] = deque()
        self._taken_back: dict[Future[list[Answer]], list[Answer]] = {}

    def submit(self, jobs: list[Job]) -> Pending:
        if self.count == 1 or self._spent < _WORTH_SECONDS or not jobs:
            began = time.monotonic()
            answers = [self._here.answer(job) for job in jobs]
            self._spent += time.monotonic() - began
            return Pending(lambda: True, lambda: answers)
        self._pool = self._pool or self._start()
        with _interrupts_held():
            future = _unless_broken(partial(self._pool.submit, _answer_all, jobs))
        self._queued.append((future, jobs))
        return Pending(future.done, partial(self._wait_for, future))

    def _wait_for(self, future: Future[list[Answer]]) -> list[Answer]:
        """Meanwhile it takes back the newest batches, so each process keeps to neighbouring commits and their files."""
        if future in self._taken_back:
            return self._taken_back.pop(future)
        self._queued.popleft()
        while not future.done() and self._queued and self._queued[-1][0].cancel():
            newest, jobs = self._queued.pop()
            self._taken_back[newest] = [self._here.answer(job) for job in jobs]
        return _unless_broken(future.result)

    def _start(self) -> ProcessPoolExecutor:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # A spawned Python would otherwise import the user's own signal.py or random.py from the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        # Spawned, because a fork would share this process's pipes to git, the parser and the pager.
        context = multiprocessing.get_context("spawn")
        _fork_parser()
        given = (self.repo.cwd, self.repo.env, self._settings, gc.get_threshold()[0])
        return ProcessPoolExecutor(self.count - 1, context, _prepare, given)

    def close(self) -> None:
        self.repo.close()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _fork_parser() -> None:
    """While there is one thread. Later it would have to be spawned, which takes ten times as long."""
    shared_worker().start()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C cannot end its imports with a traceback."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _unless_broken(action: Callable[[], T]) -> T:
    from concurrent.futures import BrokenExecutor

    try:
        return action()
    except BrokenExecutor as error:
        raise TruthError("a worker process died; what was checked is cached, so run the command again") from error


def _prepare(cwd: str, env: dict[str, str], settings: Settings, collect_after: int) -> None:
    import threading

    global _examiner
    gc.set_threshold(collect_after)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _fork_parser()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _examiner = Examiner(Repo(cwd, env), settings)


def _end_with_parent() -> None:
    """A pool's workers would wait forever for a parent that was killed."""
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _answer_all(jobs: list[Job]) -> list[Answer]:
    assert _examiner
    return [_examiner.answer(job) for job in jobs]
