"""Narrowing a search to the files that may match. Trees in one history share most blobs, so each is read once."""

from __future__ import annotations

from collections.abc import Callable

from truth_git.errors import TruthError
from truth_git.git.entries import entries_of
from truth_git.git.objects import GitObject
from truth_git.text.spelling import distinct_words

#: Reading a tree costs about as much as this many plain searches of it, so they come first.
_PLAIN_SEARCHES = 3
#: So much is read for one tree, and the rest for those that follow. It is also the most that is kept of their words.
_MOST_BYTES = 64 * 1024 * 1024
_LARGEST_FILE = _MOST_BYTES // 2
#: A tree with more files is always searched whole, and so is one in which more may match.
_MOST_FILES, _MOST_PATHS = 20_000, 400


class Sieve:
    def __init__(self, git: Callable[..., bytes], read: Callable[[str, int], GitObject | None]) -> None:
        self._git, self._read = git, read
        self._asked = 0
        self._is_given_up = False
        self._tree = ""
        self._files: dict[str, str] = {}
        #: The distinct words of each blob of that tree that is read so far. None if it cannot be read.
        self._words: dict[str, bytes | None] = {}

    def paths_with(self, tree: str, text: str, is_searched: Callable[[str], bool]) -> list[str] | None:
        """Every file that may hold `text` in any case, with any dashes and underscores. None if any file may."""
        self.read(tree, is_searched)
        self._asked += 1
        if tree != self._tree:
            return None
        paths = list(self._files)
        for word in sorted(distinct_words(text.encode(errors="replace")).split(), key=len, reverse=True):
            paths = [path for path in paths if (words := self._words.get(self._files[path])) is None or word in words]
        return paths if len(paths) <= _MOST_PATHS else None

    def read(self, tree: str, is_searched: Callable[[str], bool]) -> None:
        """Learn the words of the files that are new to it, unless a plain search is the better way."""
        if self._asked < _PLAIN_SEARCHES or tree == self._tree or self._is_given_up:
            return
        try:
            files = {path: blob for path, blob in entries_of(self._git, tree).files.items() if is_searched(path)}
        except TruthError:
            return
        words = {blob: self._words[blob] for blob in files.values() if blob in self._words}
        kept = sum(map(len, filter(None, words.values())))
        self._is_given_up = len(files) > _MOST_FILES or kept > _MOST_BYTES
        self._tree, self._files, self._words = ("", {}, {}) if self._is_given_up else (tree, files, words)
        self._read_some()

    def _read_some(self) -> None:
        size = unread = 0
        for blob in self._files.values():
            if blob not in self._words and size < _MOST_BYTES and unread < _MOST_PATHS:
                found = self._read(blob, _LARGEST_FILE)
                self._words[blob] = found and distinct_words(found.data)
                size, unread = size + len(found.data if found else b""), unread + (found is None)
