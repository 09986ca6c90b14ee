"""The fate of a path in a change, from a name that may be bare, partial or a pattern."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from functools import cached_property
from posixpath import basename, dirname

from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange, Line
from truth_git.report import Evidence
from truth_git.text.spelling import fold

_MOST_NAMESAKES = 20
#: In characters.
_LONGEST_STUB = 300


def _stem(path: str) -> str:
    return fold(basename(path).lstrip(".").partition(".")[0])


class Place:
    def __init__(self, change: Change, written: str) -> None:
        self.change = change
        self.path = re.sub(r"(?::\d[\d:-]*|::.*|#.*)$", "", written).removeprefix("./").removesuffix("/")
        self.name = basename(self.path)
        #: Whether it is spelled like a file of a repository, and not a folder, a template or a path on a machine.
        self.is_file = not written.endswith("/") and not re.search(r"^[~/$]|^\.\./|^\.git/|[*{}<>…]|\.\.\.", self.path)
        self.is_file &= "." in self.name or (self.name == self.path and self.name[:1].isalpha())

    def names(self, path: str | None) -> bool:
        """Whether this is `path`, by its whole name or its last parts."""
        if path is None:
            return False
        if "*" in self.path:
            return fnmatchcase(path, self.path) or fnmatchcase(path, f"*/{self.path}")
        if self.name.isupper() and "." not in self.name:
            path = dirname(path) + "/" + basename(path).partition(".")[0]
        return f"/{path}".endswith(f"/{self.path}")

    def holds(self, path: str | None) -> bool:
        return path is not None and f"/{self.path}/" in f"/{path}"

    def covers(self, path: str | None) -> bool:
        return self.names(path) or self.holds(path)

    @cached_property
    def changed(self) -> list[FileChange]:
        """The changed files that it names or holds."""
        files = self.change.files
        exact = [file for file in files if self.path in (file.old_path, file.new_path) and "/" in self.path]
        return exact or [file for file in files if self.covers(file.old_path) or self.covers(file.new_path)]

    @cached_property
    def arrivals(self) -> list[FileChange]:
        """The changed files that are here now and were not before."""
        return [file for file in self.changed if self.covers(file.new_path) and not self.covers(file.old_path)]

    @cached_property
    def departures(self) -> list[FileChange]:
        return [file for file in self.changed if self.covers(file.old_path) and not self.covers(file.new_path)]

    @cached_property
    def in_tree(self) -> list[str]:
        """The files of the new tree that it names or holds."""
        if self.change.exists("new", self.path):
            return [self.path]
        return [path for path in self.change.tree_paths if self.name in path and self.covers(path)]

    @property
    def lookalike(self) -> FileChange | None:
        """A changed file that may be meant: in another case, folder or suffix, or a template of it."""
        wanted = _stem(self.name)
        paths = ((file, path) for file in self.change.files for path in filter(None, (file.old_path, file.new_path)))
        return next((file for file, path in paths if _stem(path) == wanted or wanted in fold(path).split("/")), None)

    @property
    def points_to_a_change(self) -> bool:
        """Whether it is a symbolic link to a changed file, or a stub that only includes one."""
        texts = (self.change.unchanged_file(path).text("new") for path in self.in_tree[:_MOST_NAMESAKES])
        stubs = [text for text in texts if len(text) <= _LONGEST_STUB]
        return any(basename(file.path) in text for text in stubs for file in self.change.files)

    def resembles(self, path: str) -> bool:
        """Whether `path` may be what is meant, by its stem or by a folder that it lies in."""
        ours = [fold(part) for part in self.path.split("/") if part not in ("", ".", "..")]
        theirs = fold(path).split("/")
        return (
            not ours
            or path.endswith(self.name)
            or fold(self.name.rpartition(".")[0] or self.name) == fold(basename(path).rpartition(".")[0])
            or ours[-1] in theirs[:-1]
            or "*" in self.path
            or "{" in self.path
        )

    @cached_property
    def written_on(self) -> list[Line]:
        """Changed lines that hold its name: a path can be data, such as an entry of a list."""
        return self.change.lines_holding(self.name)

    @cached_property
    def handled_by_code(self) -> bool:
        """Whether changed code names it anywhere, and so may be what reads, writes or generates it."""
        return any(file.is_code for file in self.change.files_holding(self.name))

    def cite_absence(self) -> Evidence:
        return Evidence(search=f"{self.path} among the changed files")
