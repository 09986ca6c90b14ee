"""A change: the files that differ between two trees, and the trees around them."""

from __future__ import annotations

import time
from functools import cached_property
from typing import TYPE_CHECKING

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.paths import DATA_SUFFIXES, is_lock, is_text
from truth_git.git.diff import SUBMODULE_MODE, DiffEntry
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.report import TOO_SLOW
from truth_git.text.spelling import Haystack, fold, parts_of

if TYPE_CHECKING:
    from truth_git.evidence.numbers import Numbers
    from truth_git.evidence.testcases import Tally
    from truth_git.evidence.versions import Step
    from truth_git.git.search import Match, Searched

#: All searches of the tree for one message share this many seconds. Past it, a name's absence is unknown.
SEARCH_SECONDS = 4.0


def _is_searched(path: str) -> bool:
    return path.rpartition(".")[2] not in DATA_SUFFIXES


class Change:
    def __init__(self, repo: Repo, pair: Pair) -> None:
        self.repo = repo
        self.pair = pair
        self._searches: dict[str, list[Match] | None] = {}
        self._holding: dict[str, list[FileChange]] = {}
        self._search_seconds = SEARCH_SECONDS
        #: Why a question could not be answered, once for each time that one was asked.
        self.gaps: list[str] = []

    @cached_property
    def entries(self) -> list[DiffEntry]:
        return self.repo.diffs.between(self.pair.base, self.pair.tree)

    @cached_property
    def files(self) -> list[FileChange]:
        return [FileChange(self.repo, entry, self.gaps) for entry in self.entries]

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
    def numbers(self) -> Numbers:
        from truth_git.evidence.numbers import Numbers

        return Numbers(self.text_files)

    @cached_property
    def version_steps(self) -> list[Step]:
        from truth_git.evidence.versions import version_steps

        return version_steps(self.code_files)

    @cached_property
    def tallies(self) -> list[Tally]:
        from truth_git.evidence.testcases import tallies

        return tallies(self.code_files)

    @cached_property
    def is_small(self) -> bool:
        """In a large change, every common word both comes and goes."""
        return sum((entry.patch or b"").count(b"\n") for entry in self.entries) <= 3000

    @cached_property
    def unreadable(self) -> FileChange | None:
        """A changed file whose lines are unknown, so that nothing can be proved absent from the change."""
        for file in (file for file in self.text_files if not is_lock(file.path)):
            if SUBMODULE_MODE in (file.entry.old_mode, file.entry.new_mode):
                return file
            if file.entry.patch is None and b"\0" not in (file.content("new") or file.content("old") or b""):
                return file
        return None

    def lines_holding(self, text: str, files: list[FileChange] | None = None) -> list[Line]:
        """Changed lines of code and prose that hold `text` in any spelling, even inside a word. `files` narrows it."""
        wanted = fold(text)
        if wanted not in self._holding:
            self._holding[wanted] = [file for file in self.text_files if wanted in file.in_patch]
        holding = self._holding[wanted] if files is None else filter(set(files).__contains__, self._holding[wanted])
        return [line for file in holding for line in file.lines_holding(wanted)]

    @cached_property
    def _folded(self) -> Haystack:
        paths = "\n".join(f"{file.old_path} {file.new_path} " for file in self.files).encode(errors="replace")
        return Haystack(b"\n".join([paths, *(entry.patch or b"" for entry in self.entries)]))

    def has_word(self, word: str) -> bool:
        """Whether a changed line, the header of a hunk or a path holds this word in lower case."""
        return word in self._folded

    def files_holding(self, text: str) -> list[FileChange]:
        """Changed files of code and prose that hold `text` on any line, changed or not."""
        wanted = fold(text)
        return [file for file in self.text_files if not is_lock(file.path) and file.holds(wanted)]

    def search(self, name: str) -> list[Match]:
        """Lines of the new tree that hold `name` in any spelling. A search that cannot finish leaves a gap."""
        parts = tuple(parts_of(name))
        if name not in self._searches:
            found = self._grep(name, parts) if parts and self._search_seconds > 0 else None
            is_partial = found and not found.matches and any(map(is_text, found.unread))
            self._searches[name] = found.matches if found and not is_partial else None
        if self._searches[name] is None and parts:
            self.gaps.append(TOO_SLOW if self._search_seconds <= 0 else "this clone lacks a file of the tree")
        return self._searches[name] or []

    def _grep(self, name: str, parts: tuple[str, ...]) -> Searched | None:
        from truth_git.git.search import grep

        sieve, tree = self.repo.sieve, self.pair.tree
        # The first read of the tree serves later messages too, so it is not held against this one's time.
        sieve.read(tree, _is_searched)
        began = time.monotonic()
        among = sieve.paths_with(tree, name, _is_searched)
        # Git finds fixed texts twice as fast as a pattern.
        spellings = {name.lower().strip("-_"), *(joint.join(parts) for joint in ("", "_", "-"))}
        found = grep(self.repo, tree, spellings, DATA_SUFFIXES, self._search_seconds, among)
        self._search_seconds -= time.monotonic() - began
        return found

    @cached_property
    def _listed(self) -> list[str] | None:
        from truth_git.git.search import paths_in

        return paths_in(self.repo, self.pair.tree)

    @property
    def tree_paths(self) -> list[str]:
        """Every file of the new tree."""
        if self._listed is None:
            self.gaps.append("this clone cannot list the files of the tree")
        return self._listed or []

    @cached_property
    def unstaged_paths(self) -> dict[str, bool]:
        from truth_git.git.search import unstaged_paths

        return unstaged_paths(self.repo)

    def exists(self, side: Side, path: str) -> bool:
        tree = self.pair.base if side == "old" else self.pair.tree
        return not path.startswith(("./", "../")) and self.repo.objects.info(f"{tree}:{path}") is not None

    def unchanged_file(self, path: str) -> FileChange:
        """A file of the new tree, to read in the same way as a changed one."""
        blob = f"{self.pair.tree}:{path}"
        return FileChange(self.repo, DiffEntry(path, path, blob, blob, "", "", b""), self.gaps)
