"""The calling side of the parser process."""

from __future__ import annotations

import atexit
import contextlib
import marshal
import os
import signal
import subprocess
import sys
import threading
from typing import IO

from truth_git.evidence.syntax.child import receive, send, serve_forked

#: Seconds of processor time for one file. The largest file that is read takes well under one.
DEADLINE = 2.0


class Worker:
    """One child process, started on use and again after it dies. Its pipes are unbuffered, as a fork copies buffers."""

    def __init__(self, deadline: float = DEADLINE) -> None:
        self._deadline = deadline
        self._lock = threading.Lock()
        self._pipes: tuple[IO[bytes], IO[bytes]] | None = None
        self._child: int | subprocess.Popen[bytes] | None = None

    def ask(self, task: str, path: str, content: bytes, lines: tuple[int, ...] = ()) -> bytes | None:
        """The marshalled answer, or None if there is none."""
        request = marshal.dumps((task, path, content, lines, self._deadline))
        with self._lock:
            answer = None
            try:
                with contextlib.suppress(OSError, EOFError):
                    answer = receive(self._deliver(request))
            finally:
                # An interrupt too: the late answer would be taken for the next file's.
                if answer is None:
                    self.stop()
            return answer or None

    def start(self) -> tuple[IO[bytes], IO[bytes]]:
        if self._pipes is None:
            # Another thread may hold a lock that a forked child would wait on for ever.
            self._pipes = self._fork() if hasattr(os, "fork") and threading.active_count() == 1 else self._spawn()
        return self._pipes

    def stop(self) -> None:
        child = self._child
        self.disown()
        if isinstance(child, int):
            with contextlib.suppress(ProcessLookupError, ChildProcessError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
        elif child:
            child.kill()
            child.wait()

    def disown(self) -> None:
        for pipe in self._pipes or ():
            pipe.close()
        self._pipes = self._child = None

    def _deliver(self, request: bytes) -> IO[bytes]:
        try:
            send(self.start()[0], request)
        except BrokenPipeError:
            # It died while idle, which is not this file's doing.
            self.stop()
            send(self.start()[0], request)
        return self.start()[1]

    def _fork(self) -> tuple[IO[bytes], IO[bytes]]:
        (child_in, requests), (answers, child_out) = os.pipe(), os.pipe()
        pipes = os.fdopen(requests, "wb", 0), os.fdopen(answers, "rb", 0)
        try:
            self._child = os.fork()
            if self._child == 0:
                try:
                    serve_forked(child_in, child_out)
                finally:
                    os._exit(0)
        finally:
            os.close(child_in)
            os.close(child_out)
        return pipes

    def _spawn(self) -> tuple[IO[bytes], IO[bytes]]:
        # -P keeps the repository that is being checked off the import path.
        path = [entry for entry in sys.path if os.path.isabs(entry)]
        program = f"import sys; sys.path[:] = {path!r}; from truth_git.evidence.syntax.child import serve; serve()"
        self._child = child = subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        assert child.stdin and child.stdout
        return child.stdin, child.stdout


_shared = Worker()


def shared_worker() -> Worker:
    return _shared


def _renew_after_fork() -> None:
    global _shared
    _shared.disown()
    _shared = Worker()


atexit.register(lambda: _shared.stop())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_after_fork)
