"""A change: the files that differ between two trees, and the trees around them."""

from __future__ import annotations

import re
import time
from functools import cached_property
from posixpath import dirname

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.paths import DATA_SUFFIXES, is_text
from truth_git.evidence.spelling import fold, parts_of
from truth_git.git import search
from truth_git.git.diff import SUBMODULE_MODE, DiffEntry
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.git.search import Searched

#: All searches of the tree for one message share this many seconds. Past it, a name's absence is unknown.
SEARCH_SECONDS = 4.0


def _is_searched(path: str) -> bool:
    return path.rpartition(".")[2] not in DATA_SUFFIXES


class Change:
    def __init__(self, repo: Repo, pair: Pair) -> None:
        self.repo = repo
        self.pair = pair
        self._searches: dict[tuple[str, ...], list[search.Match] | None] = {}
        self._search_seconds = SEARCH_SECONDS

    @cached_property
    def entries(self) -> list[DiffEntry]:
        return self.repo.diffs.between(self.pair.base, self.pair.tree)

    @cached_property
    def files(self) -> list[FileChange]:
        return [FileChange(self.repo, entry) for entry in self.entries]

    @cached_property
    def code_files(self) -> list[FileChange]:
        return [file for file in self.files if file.is_code]

    @cached_property
    def text_files(self) -> list[FileChange]:
        """Code and prose."""
        return [file for file in self.files if not file.is_data]

    @cached_property
    def manifests(self) -> list[FileChange]:
        from truth_git.evidence.manifests import is_manifest

        return [file for file in self.files if is_manifest(file.path)]

    @cached_property
    def folders(self) -> set[str]:
        return {dirname(file.path) for file in self.files}

    @cached_property
    def is_small(self) -> bool:
        """In a large change, every common word both comes and goes."""
        return sum((entry.patch or b"").count(b"\n") for entry in self.entries) <= 3000

    @cached_property
    def unreadable(self) -> FileChange | None:
        """A changed file whose lines are unknown, so that nothing can be proved absent from the change."""
        for file in self.text_files:
            if SUBMODULE_MODE in (file.entry.old_mode, file.entry.new_mode):
                return file
            if file.entry.patch is None and b"\0" not in (file.content("new") or file.content("old") or b""):
                return file
        return None

    def lines_holding(self, text: str, files: list[FileChange] | None = None) -> list[Line]:
        """Changed lines of code and prose that hold `text` in any spelling, even inside a longer word."""
        wanted = fold(text)
        return [
            line
            for file in (self.text_files if files is None else files)
            if wanted in file.folded_patch
            for folded, line in file.folded_lines
            if wanted in folded
        ]

    def files_holding(self, text: str) -> list[FileChange]:
        """Changed files of code and prose that hold `text` on any line, changed or not."""
        wanted = fold(text)
        return [file for file in self.text_files if wanted in file.folded_text]

    def holds_nearby(self, name: str) -> bool:
        """Whether a file beside a changed one holds `name`. Most cited names do, which spares a search of the tree."""
        folders = {dirname(file.path) for file in self.code_files[:20]} - {""}
        return bool(folders) and search.occurs(self.repo, self.pair.tree, name, folders)

    def search(self, name: str) -> list[search.Match] | None:
        """Lines of the new tree that hold `name` in any spelling. None if the search could not finish."""
        parts = tuple(parts_of(name))
        if parts not in self._searches:
            found = self._grep(parts) if parts and self._search_seconds > 0 else None
            is_partial = found and not found.matches and any(map(is_text, found.unread))
            self._searches[parts] = found.matches if found and not is_partial else None
        return self._searches[parts]

    def _grep(self, parts: tuple[str, ...]) -> Searched | None:
        sieve, tree = self.repo.sieve, self.pair.tree
        # The first read of the tree serves later messages too, so it is not held against this one's time.
        sieve.read(tree, _is_searched)
        began = time.monotonic()
        among = sieve.paths_with(tree, "".join(parts), _is_searched)
        pattern = "[-_]*".join(map(re.escape, parts))
        found = search.grep(self.repo, tree, pattern, DATA_SUFFIXES, self._search_seconds, among)
        self._search_seconds -= time.monotonic() - began
        return found

    @cached_property
    def tree_paths(self) -> list[str] | None:
        """Every file of the new tree."""
        return search.paths_in(self.repo, self.pair.tree)

    @cached_property
    def unstaged_paths(self) -> list[str]:
        return search.unstaged_paths(self.repo) if self.pair.staged else []

    def unstaged_hint(self, name: str) -> str | None:
        """What to run where a name is in the working tree but not in the staged change."""
        path = search.unstaged_file_with(self.repo, name) if self.pair.staged else None
        return path and f"{name} is in {path}, but not staged: {add_command(path)}"

    def exists(self, side: Side, path: str) -> bool:
        tree = self.pair.base if side == "old" else self.pair.tree
        return not path.startswith(("./", "../")) and self.repo.objects.info(f"{tree}:{path}") is not None

    def unchanged_file(self, path: str) -> FileChange:
        """A file of the new tree, to read in the same way as a changed one."""
        blob = f"{self.pair.tree}:{path}"
        return FileChange(self.repo, DiffEntry(path, path, blob, blob, "", "", b""))


def add_command(path: str, *, force: bool = False) -> str:
    from shlex import quote

    return f"git add {'-f ' * force}{'-- ' * path.startswith('-')}{quote(path)}"
