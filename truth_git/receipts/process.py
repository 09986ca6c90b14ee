"""Running a command as if nothing stood between it and its caller, while reading what it prints."""

from __future__ import annotations

import contextlib
import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from truth_git.errors import TruthError

#: Gets each piece of output as it comes, with the descriptor that it went to. Each stream calls from its own thread.
Listener = Callable[[int, bytes], None]

KEPT_HEAD, KEPT_TAIL = 1 << 20, 3 << 20
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_POSIX = os.name == "posix"


class CannotStart(TruthError):
    def __init__(self, program: str, error: OSError) -> None:
        absent = isinstance(error, FileNotFoundError)
        super().__init__(f"{program}: {'command not found' if absent else error.strerror}")
        self.status = 127 if absent else 126


class Finished(NamedTuple):
    #: The signal's number, negated, for a command that was killed.
    code: int
    output: str
    clipped: bool
    interrupted: bool

    @property
    def status(self) -> int:
        return self.code if self.code >= 0 else 128 - self.code


class Excerpt:
    """The start and the end of a stream, in constant memory."""

    def __init__(self) -> None:
        self._head, self._tail = bytearray(), bytearray()
        self.clipped = False

    def add(self, chunk: bytes) -> None:
        if len(self._head) < KEPT_HEAD:
            self._head += chunk
            return
        self._tail += chunk
        if len(self._tail) > 2 * KEPT_TAIL:
            del self._tail[:-KEPT_TAIL]
            self.clipped = True

    def text(self) -> str:
        return (self._head + b"\n" * self.clipped + self._tail).decode(errors="replace")


class _Relay(threading.Thread):
    """Carries the command's output to one of our own descriptors, through a terminal if that is one."""

    def __init__(self, target: int, listeners: Sequence[Listener], finished: int) -> None:
        super().__init__(daemon=True)
        self._target_fd, self._listeners, self._finished = target, listeners, finished
        self.excerpt = Excerpt()
        self._is_terminal = _POSIX and os.isatty(target)
        self._source, self.inlet = os.openpty() if self._is_terminal else os.pipe()
        if self._is_terminal:
            import termios

            modes = termios.tcgetattr(target)
            # The real terminal translates line ends, and once is enough.
            modes[1] &= ~termios.OPOST
            termios.tcsetattr(self.inlet, termios.TCSANOW, modes)
            self.resize()

    def resize(self) -> None:
        if self._is_terminal:
            import termios

            with contextlib.suppress(termios.error):
                termios.tcsetwinsize(self._source, termios.tcgetwinsize(self._target_fd))

    def run(self) -> None:
        # Closing the source when our reader has gone gives the command the broken pipe that it would have had.
        with contextlib.suppress(OSError):
            self._carry()
        os.close(self._source)

    def _carry(self) -> None:
        after_the_end = 0
        while True:
            if _POSIX:
                ready = select.select([self._source, self._finished], [], [])[0]
                if self._finished in ready:
                    if after_the_end > 1 << 20 or not select.select([self._source], [], [], 0.05)[0]:
                        return self._hand_over()
                    after_the_end += 1 << 14
            if not (chunk := os.read(self._source, 1 << 16)):
                return None
            self.excerpt.add(chunk)
            for listen in self._listeners:
                listen(self._target_fd, chunk)
            view = memoryview(chunk)
            while view:
                try:
                    view = view[os.write(self._target_fd, view) :]
                except BlockingIOError:
                    select.select([], [self._target_fd], [])

    def _hand_over(self) -> None:
        """The command has ended, but something that it started still writes, and may do so after we have gone."""
        subprocess.Popen(["cat"], stdin=self._source, stdout=self._target_fd, stderr=subprocess.DEVNULL)


class _Signals:
    """Passes on what was sent to us alone. What went to the whole group, as Ctrl-C does, the command already has."""

    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self.received: set[int] = set()
        self._waiting: set[int] = set()
        self._sentinel = self._new_sentinel()

    @staticmethod
    def _new_sentinel() -> subprocess.Popen[bytes] | None:
        """Nobody knows of this process, so a signal that ends it went to the group."""
        waits = ["/bin/sh", "-c", "trap exit QUIT; read _"]
        quiet = subprocess.DEVNULL
        return subprocess.Popen(waits, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) if _POSIX else None

    def handle(self, number: int, _frame: object) -> None:
        self.received.add(number)
        is_nested = bool(self._waiting)
        self._waiting.add(number)
        if is_nested or self._sentinel is None:
            return
        # Git passes on its own copy of the signal, which arrives meanwhile.
        time.sleep(0.1)
        if self._sentinel.poll() is not None:
            self.close()
            self._sentinel = self._new_sentinel()
        elif self.child:
            for waiting in list(self._waiting):
                self.child.send_signal(waiting)
        self._waiting.clear()

    def close(self) -> None:
        if self._sentinel:
            self._sentinel.communicate()


@contextlib.contextmanager
def _handling(handlers: Mapping[str, Callable[[int, object], None]]) -> Iterator[None]:
    numbers = {getattr(signal, name): handler for name, handler in handlers.items() if hasattr(signal, name)}
    # A signal that our caller ignores, as nohup does, stays ignored for the command.
    before = {n: signal.signal(n, handler) for n, handler in numbers.items() if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)


def startable(words: Sequence[str], env: Mapping[str, str] | None) -> list[str]:
    """Windows looks on the PATH only for an .exe, and npm, yarn and mvn are .cmd files."""
    if sys.platform == "win32":
        import shutil

        return [shutil.which(words[0], path=(env or os.environ).get("PATH")) or words[0], *words[1:]]
    return list(words)


def run_command(
    words: Sequence[str], cwd: str, env: Mapping[str, str] | None = None, listeners: Sequence[Listener] = ()
) -> Finished:
    finished, finish = os.pipe()
    # Two streams that end in one place must stay in order.
    relays = [_Relay(target, listeners, finished) for target in ((1,) if os.path.sameopenfile(1, 2) else (1, 2))]
    signals = _Signals()

    def resize(number: int, _frame: object) -> None:
        for relay in relays:
            relay.resize()

    with _handling({**dict.fromkeys(_ENDINGS, signals.handle), "SIGWINCH": resize}):
        try:
            out, err = relays[0].inlet, relays[-1].inlet
            signals.child = subprocess.Popen(
                startable(words, env), cwd=cwd, env=env, stdout=out, stderr=err, close_fds=not _POSIX
            )
            for early in list(signals.received):
                signals.child.send_signal(early)
        except OSError as error:
            raise CannotStart(words[0], error) from error
        finally:
            for relay in relays:
                os.close(relay.inlet)
                relay.start()
            code = signals.child.wait() if signals.child else 0
            os.close(finish)
            for relay in relays:
                relay.join()
            os.close(finished)
            signals.close()
    output = "\n".join(relay.excerpt.text() for relay in relays)
    return Finished(code, output, any(relay.excerpt.clipped for relay in relays), bool(signals.received))


def end_like(finished: Finished) -> int:
    """Die of the signal that stopped the command, so that a shell's loop stops too. Otherwise, its status."""
    if _POSIX and -finished.code in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE):
        signal.signal(-finished.code, signal.SIG_DFL)
        os.kill(os.getpid(), -finished.code)
    return finished.status
