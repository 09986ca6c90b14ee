"""What a single file declares. Parsing happens in a child process, so a crash costs one file's facts."""

from __future__ import annotations

import marshal
from functools import lru_cache

from truth_git.evidence.outline import Definition, Outline, Shape, Surface
from truth_git.evidence.syntax.filenames import language_of, may_hold_tests
from truth_git.evidence.syntax.worker import Worker, shared_worker

__all__ = ["LARGEST_FILE", "language_of", "outline", "packed_outline", "shape", "unpack_outline"]

LARGEST_FILE = 1024 * 1024


def outline(path: str, content: bytes) -> Outline | None:
    """None if there is no grammar, the file is too big or binary, or the parser crashed or ran out of time."""
    language = language_of(path)
    return _outline(language, may_hold_tests(path), content) if language and _is_readable(content) else None


def shape(path: str, content: bytes) -> Shape | None:
    """None as for `outline`, and on a syntax error."""
    language = language_of(path)
    return _shape(language, content) if language and _is_readable(content) else None


def packed_outline(path: str, content: bytes, worker: Worker) -> bytes | None:
    """An outline in a form that can be stored, from a worker of the caller's own."""
    language = language_of(path)
    return (
        worker.ask("outline", language, content, may_hold_tests(path)) if language and _is_readable(content) else None
    )


def unpack_outline(packed: bytes) -> Outline:
    definitions, surface, comments, complete = marshal.loads(packed)
    return Outline(tuple(map(Definition._make, definitions)), tuple(map(Surface._make, surface)), comments, complete)


def _is_readable(content: bytes) -> bool:
    return len(content) <= LARGEST_FILE and b"\0" not in content[:8000]


# In a run over history, one commit's old file is often the next one's new file.
@lru_cache(maxsize=48)
def _outline(language: str, with_tests: bool, content: bytes) -> Outline | None:
    packed = shared_worker().ask("outline", language, content, with_tests)
    return unpack_outline(packed) if packed else None


@lru_cache(maxsize=16)
def _shape(language: str, content: bytes) -> Shape | None:
    packed = shared_worker().ask("shape", language, content)
    return Shape._make(marshal.loads(packed)) if packed else None
