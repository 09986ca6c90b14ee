"""One pinned tree: its files, which of them hold a name, and what they declare."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from truth_git.audit.selection import is_auxiliary, is_code, is_own_source
from truth_git.evidence.outline import Definition, Outline, Surface
from truth_git.evidence.paths import is_source
from truth_git.evidence.syntax import outline
from truth_git.git.blobs import blob_reader
from truth_git.git.entries import entries_of
from truth_git.git.repo import Repo
from truth_git.report import Evidence
from truth_git.text.spelling import fold, folded_words

#: After this many searches, a set of each file's words has paid for itself.
_SEARCHES_BEFORE_SETS = 40
_COMMENT_STARTS = ("#", "//", "/*", "* ", "<!--", ";", "-- ")
_RUST_TESTS = re.compile(rb"\n#\[cfg\(test\)\]\s*mod \w+ \{")
_LONGEST_LINE = 2000


def words_of(name: str) -> list[bytes]:
    return folded_words(name.encode(errors="replace")).split()


class Line(NamedTuple):
    path: str
    number: int
    text: str

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.path, self.number, self.text.strip()[:200])

    @property
    def is_comment(self) -> bool:
        text = self.text.lstrip()
        is_directive = text.startswith("#") and self.path.endswith(
            (".c", ".h", ".cc", ".cpp", ".hpp", ".cs", ".rs", ".h.in")
        )
        return text.startswith(_COMMENT_STARTS) and not is_directive


class Tree:
    """`like` is another tree of the same repository, whose reading of unchanged files is shared."""

    def __init__(self, repo: Repo, tree: str, like: Tree | None = None) -> None:
        self.repo, self.id = repo, tree
        self.files, self.symlinks, self.submodules = entries_of(repo.git, tree)
        self._contents: dict[str, bytes | None] = like._contents if like else {}
        self._words: dict[str, bytes] = like._words if like else {}
        self._outlines: dict[tuple[str, str], Outline | None] = like._outlines if like else {}
        self._lines: dict[str, list[str]] = {}
        self._definitions: dict[str, dict[str, list[Definition]]] = {}
        self._holding: dict[bytes, list[str]] = {}

    @cached_property
    def folders(self) -> set[str]:
        found = {""}
        for path in (*self.files, *self.symlinks, *self.submodules):
            while (path := path.rpartition("/")[0]) not in found:
                found.add(path)
        return found

    @cached_property
    def named(self) -> dict[str, list[str]]:
        """The paths that end in each file name."""
        paths: dict[str, list[str]] = {}
        for path in self.files:
            paths.setdefault(path.rpartition("/")[2], []).append(path)
        return paths

    def resolve(self, path: str) -> str | None:
        """Where a path leads, through symlinks. None if it leaves the tree, enters a submodule or loops."""
        parts, done, hops = path.split("/"), "", 0
        while parts and hops < 40:
            done = posixpath.normpath(posixpath.join(done, parts.pop(0)))
            if done == ".." or (parts and done in self.submodules):
                return None
            if done in self.symlinks:
                target = os.fsdecode(self.repo.objects.blob(self.symlinks[done]) or b"/")
                if target.startswith("/"):
                    return None
                parts, done, hops = target.split("/") + parts, posixpath.dirname(done), hops + 1
        return None if parts or path.startswith("/") else "" if done == "." else done

    def has(self, path: str) -> bool:
        return path in self.files or path in self.folders or path in self.submodules

    def load(self, paths: Iterable[str]) -> None:
        """Read many files at once, which is quicker than one by one."""
        blobs = {self.files[path] for path in paths}.difference(self._contents)
        read = blob_reader(self.repo, len(blobs))
        self._contents.update((blob, read(blob)) for blob in blobs)

    def content(self, path: str) -> bytes | None:
        """None if it is no file here, oversized, or absent from this clone."""
        if path not in self.files:
            return None
        if self.files[path] not in self._contents:
            self.load([path])
        return self._contents[self.files[path]]

    def product(self, path: str) -> bytes:
        """The content, less the module of tests with which a Rust file ends."""
        content = self.content(path) or b""
        tests = _RUST_TESTS.search(content) if path.endswith(".rs") else None
        return (
            content[: tests.start()]
            if tests and content.find(b"\n}", tests.end()) == content.rfind(b"\n}")
            else content
        )

    def text(self, path: str) -> str:
        return (self.content(path) or b"").decode("utf-8-sig", errors="replace")

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = self.text(path).split("\n")
        return self._lines[path]

    def line(self, path: str, number: int) -> Line:
        return Line(path, number, "".join(self.lines(path)[number - 1 : number])[:_LONGEST_LINE])

    def words(self, path: str) -> bytes:
        blob = self.files[path]
        if blob not in self._words:
            content = self.content(path)
            self._words[blob] = b"" if content is None or b"\0" in content[:8000] else folded_words(self.product(path))
        return self._words[blob]

    @cached_property
    def code(self) -> dict[str, bytes]:
        """The words of each file of code, the product's own files first."""
        paths = sorted(filter(is_code, self.files), key=lambda path: (is_auxiliary(path), not is_source(path)))
        self.load(paths)
        return {path: self.words(path) for path in paths}

    @cached_property
    def own_sources(self) -> dict[str, bytes]:
        """The words of each of the product's own source files."""
        return {path: words for path, words in self.code.items() if is_own_source(path)}

    @cached_property
    def unread(self) -> list[str]:
        """Source files in which anything might stand."""
        return [path for path, words in self.code.items() if not words and is_source(path)]

    @cached_property
    def _index(self) -> dict[bytes, list[str]]:
        index: dict[bytes, list[str]] = {}
        for path, words in self.code.items():
            for word in set(words.split()):
                index.setdefault(word, []).append(path)
        return index

    def holding(self, name: str) -> list[str]:
        """The files of code that hold every word of a name, in any spelling."""
        found = sorted(map(self._holding_word, words_of(name)), key=len)
        others = [set(paths) for paths in found[1:]]
        return [path for path in found[0] if all(path in paths for paths in others)] if found else []

    def _holding_word(self, word: bytes) -> list[str]:
        if word not in self._holding:
            if len(self._holding) >= _SEARCHES_BEFORE_SETS:
                return self._index.get(word, [])
            spaced = b" %b " % word
            self._holding[word] = [path for path, words in self.code.items() if word in words and spaced in words]
        return self._holding[word]

    def lines_with(self, text: str, paths: Iterable[str] | None = None) -> Iterator[Line]:
        """Each line that holds this very text, which starts and ends with whole words unless `paths` are given."""
        needle = text.encode(errors="replace")
        for path in self.holding(text) if paths is None else paths:
            content = self.product(path)
            at, counted, number = content.find(needle), 0, 1
            while at >= 0:
                number, counted = number + content.count(b"\n", counted, at), at
                yield self.line(path, number)
                end = content.find(b"\n", at)
                at = content.find(needle, end) if end >= 0 else -1

    def outline(self, path: str) -> Outline:
        """Empty and incomplete for a file that cannot be parsed."""
        key = (path, self.files[path])
        if key not in self._outlines:
            self._outlines[key] = outline(path, self.content(path) or b"")
        return self._outlines[key] or Outline((), (), (), False)

    def declared(self, path: str, kind: str) -> list[Surface]:
        return [each for each in self.outline(path).surface if each.kind == kind]

    def in_comment(self, line: Line) -> bool:
        """Whether the line holds nothing but a comment or part of a docstring."""
        return line.is_comment or any(
            first < line.number <= last or (first == line.number and not line.text[:column].strip())
            for first, column, last, _ in self.outline(line.path).comments
        )

    def definitions(self, path: str) -> dict[str, list[Definition]]:
        """By their names, folded."""
        if path not in self._definitions:
            by_name = self._definitions[path] = {}
            for each in self.outline(path).definitions:
                by_name.setdefault(fold(each.name), []).append(each)
        return self._definitions[path]

    def parse(self, paths: Iterable[str]) -> None:
        """Outline many files at once, through the index. What HEAD lacks stays out of it, and is parsed on use."""
        from truth_git.index.tree import read_tree

        if head := self.repo.objects.info("HEAD^{tree}"):
            stored = self.files if head[0] == self.id else entries_of(self.repo.git, head[0]).files
            wanted = {path for path in paths if stored.get(path) == self.files[path]}
            for path, facts in read_tree(self.repo, head[0], wanted.__contains__).items():
                self._outlines[path, self.files[path]] = facts.outline

    def searched(self, name: str) -> Evidence:
        return Evidence(search=f"{len(self.code):,} files of code for {name}")
