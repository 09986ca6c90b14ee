"""Narrowing a search to the files that may match. Trees in one history share most blobs, so each is read once."""

from __future__ import annotations

from collections.abc import Callable

from truth_git.errors import TruthError
from truth_git.git.entries import entries_of
from truth_git.text.spelling import folded_words

#: Reading a tree costs about as much as this many plain searches of it, so they come first.
_PLAIN_SEARCHES = 3
#: A larger tree is always searched whole.
_MOST_FILES, _MOST_BYTES = 20_000, 64 * 1024 * 1024
_MOST_PATHS = 200


class Sieve:
    def __init__(self, git: Callable[..., bytes], blob: Callable[[str], bytes | None]) -> None:
        self._git, self._blob = git, blob
        self._asked = 0
        self._is_given_up = False
        self._tree = ""
        self._files: dict[str, str] = {}
        #: The distinct words of each blob of that tree that was asked for. None if it cannot be read.
        self._words: dict[str, bytes | None] = {}

    def paths_with(self, tree: str, text: str, is_searched: Callable[[str], bool]) -> list[str] | None:
        """Every file that may hold `text` in any case, with any dashes and underscores. None if any file may."""
        is_ready = self.read(tree, is_searched)
        self._asked += 1
        word = max(folded_words(text.encode(errors="replace")).split(), key=len, default=None)
        if word is None or not is_ready:
            return None
        searched = ((path, self._words[blob]) for path, blob in self._files.items() if is_searched(path))
        paths = [path for path, words in searched if words is None or word in words]
        return paths if len(paths) <= _MOST_PATHS else None

    def read(self, tree: str, is_searched: Callable[[str], bool]) -> bool:
        """Learn the words of the files that are new to it. False where a plain search is the better way."""
        if self._asked < _PLAIN_SEARCHES or not self._turn_to(tree):
            return False
        size = unread = 0
        for path, blob in self._files.items():
            if blob not in self._words and is_searched(path):
                content = self._blob(blob)
                self._words[blob] = content and b" ".join(set(folded_words(content).split()))
                size, unread = size + len(content or b""), unread + (content is None)
            if size > _MOST_BYTES or unread > _MOST_PATHS:
                self._give_up()
                return False
        return True

    def _turn_to(self, tree: str) -> bool:
        if tree != self._tree and not self._is_given_up:
            try:
                self._tree, self._files = tree, entries_of(self._git, tree).files
            except TruthError:
                return False
            self._words = {blob: self._words[blob] for blob in self._files.values() if blob in self._words}
            if len(self._files) > _MOST_FILES:
                self._give_up()
        return not self._is_given_up

    def _give_up(self) -> None:
        self._is_given_up, self._files, self._words = True, {}, {}
