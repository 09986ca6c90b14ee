"""Writing a user's file whole or not at all."""

from __future__ import annotations

import contextlib
import errno
import os
import stat

from truth_git.errors import TruthError


def replace_file(path: str | os.PathLike[str], content: bytes, *, mode: int | None = None) -> None:
    """A link stays a link, and the file keeps its permissions unless `mode` gives others."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device has nothing to lose, and must stay what it is.
            with open(path, "wb") as stream:
                stream.write(content)
        else:
            _replace(os.path.realpath(path), content, mode)
    except OSError as error:
        raise TruthError(f"{os.fspath(path)} was not written: {error.strerror}") from error


def _replace(target: str, content: bytes, mode: int | None) -> None:
    if os.path.lexists(target):
        old_mode = stat.S_IMODE(os.stat(target).st_mode)
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        mode = old_mode if mode is None else mode
    draft = os.path.join(os.path.dirname(target), f".truth-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode or 0o666)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(draft, mode)
        os.replace(draft, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)
