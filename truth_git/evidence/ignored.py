"""Code that a change imports and git ignores. It was there for every run, and will be in no other clone."""

from __future__ import annotations

import re
from posixpath import basename, splitext

from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_source
from truth_git.git.moves import ignored_paths

_IMPORT = r"""\s*(?:from |import |(?:pub )?mod |#include "|require_relative )|.*\b(?:from|require\() ?["'][.@~]"""
#: Names of what is ignored on purpose, and made or installed by each clone.
_MADE = r"(?i)^[._]|gen|proto|_pb2|local|version|secret|env|vendor|node_modules|^(?:build|dist|target|out|te?mp|logs?)$"


def ignored_import(change: Change) -> str | None:
    """A file or folder that only this change's new imports name."""
    files = [file for file in change.files if is_source(file.path)]
    new, old = (
        {word for line in lines if re.match(_IMPORT, line.text) for word in _modules(line.text)}
        for lines in (
            [line for file in files for line in file.added],
            [line for file in files for line in file.removed],
        )
    )
    if not new - old or any(basename(file.path) == ".gitignore" for file in change.files):
        return None
    for path in ignored_paths(change.repo):
        name = splitext(basename(path.rstrip("/")))[0]
        if name in new - old and (is_source(path) or path.endswith("/")) and not re.search(_MADE, name):
            tracked = {splitext(part)[0] for each in change.tree_paths or () for part in each.split("/")}
            if name not in tracked:
                return path
    return None


def _modules(line: str) -> list[str]:
    """The words of the path that is imported, without the names that are taken from it."""
    quoted = re.search(r"""["']([^"']+)""", line)
    return re.findall(r"[\w-]+", quoted[1] if quoted else re.sub(r"(?<=\w) import .*", "", line))
