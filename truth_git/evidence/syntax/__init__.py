"""What a single file declares. Parsing happens in a child process, so a crash costs one file's facts."""

from __future__ import annotations

import marshal
from functools import lru_cache

from truth_git.evidence.outline import Definition, Outline, Shape, Surface
from truth_git.evidence.syntax.filenames import language_of
from truth_git.evidence.syntax.worker import Worker, shared_worker

__all__ = ["LARGEST_FILE", "language_of", "outline", "packed_outline", "shape", "unpack_outline"]

LARGEST_FILE = 1024 * 1024


# In a run over history, one commit's old file is often the next one's new file.
@lru_cache(maxsize=32)
def outline(path: str, content: bytes) -> Outline | None:
    """None if there is no grammar, the file is too big or binary, or the parser crashed or ran out of time."""
    packed = packed_outline(path, content, shared_worker())
    return unpack_outline(packed) if packed else None


@lru_cache(maxsize=16)
def shape(path: str, content: bytes) -> Shape | None:
    """None as for `outline`, and on a syntax error."""
    packed = shared_worker().ask("shape", path, content) if _is_readable(path, content) else None
    return Shape._make(marshal.loads(packed)) if packed else None


def packed_outline(path: str, content: bytes, worker: Worker) -> bytes | None:
    """An outline in a form that can be stored."""
    return worker.ask("outline", path, content) if _is_readable(path, content) else None


def unpack_outline(packed: bytes) -> Outline:
    definitions, surface, comments, complete = marshal.loads(packed)
    return Outline(tuple(map(Definition._make, definitions)), tuple(map(Surface._make, surface)), comments, complete)


def _is_readable(path: str, content: bytes) -> bool:
    return language_of(path) is not None and len(content) <= LARGEST_FILE and b"\0" not in content[:8000]
