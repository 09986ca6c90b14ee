"""The parser process: it answers requests on its standard streams until they close."""

from __future__ import annotations

import gc
import marshal
import os
import signal
import sys
from operator import itemgetter
from typing import IO, Any

from truth_git.evidence.syntax.filenames import language_of, may_hold_tests

_LINE_BASED = ("ini", "env")


def serve_forked(requests: int, answers: int) -> None:
    """Let go of all that came with the fork: git would wait for its pipes to close, and so would a pager."""
    import faulthandler
    import fcntl

    gc.freeze()
    sys.settrace(None)
    faulthandler.disable()
    signal.set_wakeup_fd(-1)
    # The pipes are moved clear first, in case the parent's own standard streams were closed.
    sources = [fcntl.fcntl(fd, fcntl.F_DUPFD, 3) for fd in (requests, answers, os.open(os.devnull, os.O_WRONLY))]
    for target, source in enumerate(sources):
        os.dup2(source, target)
    os.closerange(3, max(map(int, os.listdir("/dev/fd"))) + 1 if os.path.isdir("/dev/fd") else 4096)
    serve()


def serve() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        fatal = (signal.SIGPROF, signal.SIGALRM, signal.SIGTERM)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, fatal)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setrecursionlimit(3000)
    # Garbage is collected between files, while nobody is waiting.
    gc.disable()
    with open(0, "rb", 0) as requests, open(1, "wb", 0) as answers:
        while True:
            try:
                task, path, content, lines, deadline = marshal.loads(receive(requests))
            except EOFError:
                return
            _die_after(deadline)
            found = answer(task, path, content, lines)
            _die_after(0)
            send(answers, marshal.dumps(found) if found else b"")
            gc.collect(0)


def _die_after(seconds: float) -> None:
    """The default action of a timer stops even a parser that never returns to Python. Zero cancels it."""
    import faulthandler

    if sys.platform != "win32":
        # Processor time, so that a busy machine gives the same facts as an idle one.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds * 10)
    elif seconds:
        faulthandler.dump_traceback_later(seconds * 2, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def answer(task: str, path: str, content: bytes, lines: tuple[int, ...]) -> tuple[Any, ...] | None:
    """The task is "shape", "tokens", "outline", or a part of one: "surface", or "lines" for what bears on `lines`."""
    language = language_of(path) or ""
    # Some grammars need the last line to end.
    source = content.replace(b"\r\n", b"\n") + b"\n"
    if language in _LINE_BASED:
        from truth_git.evidence.syntax.lines import outline, shape

        return shape(language, source) if task == "shape" else outline(language, source)

    from truth_git.evidence.syntax.grammar import parse, table_of

    table, root = table_of(language), parse(language, path, source)
    if task in ("shape", "tokens"):
        from truth_git.evidence.syntax.digest import digests, tokens

        if root.has_error and not lines:
            return None
        return digests(table, root, source) if task == "shape" else (tokens(table, root, source, lines),)

    from truth_git.evidence.syntax.definitions import Walk
    from truth_git.evidence.syntax.focus import Focus

    walk = Walk(table, source, may_hold_tests(path), None if task == "outline" else Focus(table, lines))
    walk.visit(root, (), ())
    walk.definitions.sort(key=itemgetter(3))
    offered = []
    if task != "lines":
        from truth_git.evidence.syntax.surface import surface

        offered = surface(table, root, source)
    return walk.definitions, offered, tuple(walk.comments), not root.has_error


def send(pipe: IO[bytes], data: bytes) -> None:
    view = memoryview(len(data).to_bytes(4) + data)
    while view:
        view = view[pipe.write(view) :]


def receive(pipe: IO[bytes]) -> bytes:
    return _read(pipe, int.from_bytes(_read(pipe, 4)))


def _read(pipe: IO[bytes], size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (part := pipe.read(size - len(data))):
            raise EOFError
        data += part
    return bytes(data)
