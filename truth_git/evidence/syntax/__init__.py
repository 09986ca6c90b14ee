"""What a single file declares. Parsing happens in a child process, so a crash costs one file's facts."""

from __future__ import annotations

import marshal
from collections.abc import Collection
from functools import cached_property, lru_cache

from truth_git.evidence.outline import Definition, Outline, Shape, Surface
from truth_git.evidence.syntax.filenames import language_of
from truth_git.evidence.syntax.worker import Worker, shared_worker

__all__ = ["LARGEST_FILE", "Parsed", "language_of", "outline", "packed_outline", "parsed", "shape", "unpack_outline"]

LARGEST_FILE = 1024 * 1024
#: After this many questions about parts of one file, or one about most of it, all of it is worked out.
_MOST_PARTS = 8


class Parsed:
    """One version of a file. Most questions concern a few lines, and cost less than its whole outline."""

    def __init__(self, path: str, content: bytes) -> None:
        self._path, self._content = path, content
        self._length = content.count(b"\n")
        self._parts: dict[tuple[str, tuple[int, ...]], Outline | None] = {}
        #: Whether a question went unanswered: the file is too big, or the parser crashed or ran out of time.
        self.has_failed = False

    @cached_property
    def outline(self) -> Outline | None:
        """None if there is no grammar, the file is too big or binary, or the parser crashed or ran out of time."""
        return self._ask("outline", ())

    @property
    def surface(self) -> tuple[Surface, ...]:
        part = self._part("surface")
        return part.surface if part else ()

    @property
    def shape(self) -> Shape | None:
        found = shape(self._path, self._content)
        self.has_failed |= found is None and self.is_complete is not False
        return found

    @property
    def is_complete(self) -> bool | None:
        """Whether it has no syntax error. None where `outline` is."""
        part = next(iter(self._parts.values())) if self._parts else self._part("lines")
        return part.complete if part else None

    def definitions_on(self, lines: Collection[int]) -> list[Definition]:
        """Those whose name stands on one of these lines."""
        wanted = set(lines)
        part = self._part("lines", tuple(sorted(wanted))) if wanted else None
        return [each for each in part.definitions if each.line in wanted] if part else []

    def has_comment_at(self, line: int, byte_column: int) -> bool:
        part = self._part("lines", (line,))
        return bool(part and any(comment[:2] <= (line, byte_column) < comment[2:] for comment in part.comments))

    def _part(self, task: str, lines: tuple[int, ...] = ()) -> Outline | None:
        """An outline that holds at least what is asked for."""
        if "outline" in vars(self) or len(self._parts) >= _MOST_PARTS or 2 * len(lines) > self._length:
            return self.outline
        if (task, lines) not in self._parts:
            self._parts[task, lines] = self._ask(task, lines)
        return self._parts[task, lines]

    def _ask(self, task: str, lines: tuple[int, ...]) -> Outline | None:
        # A file that stalled the parser once would do so for every question.
        is_asked = not self.has_failed and _is_readable(self._path, self._content)
        packed = shared_worker().ask(task, self._path, self._content, lines) if is_asked else None
        self.has_failed = not packed
        return unpack_outline(packed) if packed else None


# In a run over history, one commit's old file is often the next one's new file.
@lru_cache(maxsize=32)
def parsed(path: str, content: bytes) -> Parsed:
    return Parsed(path, content)


def outline(path: str, content: bytes) -> Outline | None:
    return parsed(path, content).outline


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
