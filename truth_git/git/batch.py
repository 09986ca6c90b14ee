"""A git process that stays open and answers one line at a time."""

from __future__ import annotations

import contextlib
import subprocess
from collections.abc import Mapping
from io import BufferedReader
from typing import cast


class Batch:
    """Starts on first use, and again after `close`. Git dies on some missing objects, so callers close on no answer."""

    def __init__(self, args: tuple[str, ...], cwd: str, env: Mapping[str, str]) -> None:
        self._args, self._cwd, self._env = args, cwd, env
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes) -> BufferedReader:
        if self._process is None:
            self._process = subprocess.Popen(
                ["git", *self._args],
                cwd=self._cwd,
                env=self._env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
        return cast(BufferedReader, self._process.stdout)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with contextlib.suppress(BrokenPipeError), process:
                pass
