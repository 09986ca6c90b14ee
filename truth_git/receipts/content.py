"""What a file is to a run: an artifact, prose, or a test."""

from __future__ import annotations

import re
from collections.abc import Collection
from fnmatch import fnmatch

from truth_git.evidence.paths import is_prose, is_source, is_test, is_text, suffix_of

_CACHE_FOLDERS = frozenset(
    "__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .gradle .nyc_output .turbo "
    ".parcel-cache .vite htmlcov lcov-report".split()
)
_INSTALLED = r"(?:^|/)(?:node_modules|\.venv|\.eggs)/|^venv/(?:[Ll]ib|lib64|bin|Scripts|[Ii]nclude|share|pyvenv\.cfg)\b"
#: What a tool leaves in a folder that is all its own, after the folder.
_MARKS = (
    r"(.+/)(?:CACHEDIR\.TAG|pyvenv\.cfg|CMakeCache\.txt|conda-meta/history|maven-status/.*)"
    r"|((?:.+/)?build/)tmp/compile.*|((?:.+/)?coverage/)(?:lcov\.info|coverage-final\.json|\.resultset\.json)"
)
_COMPILED_SUFFIXES = frozenset("o class gcda gcno".split())
_CACHE_NAMES = frozenset(".DS_Store Thumbs.db .coverage .eslintcache .dmypy.json nohup.out".split())
_CACHE_SUFFIXES = frozenset("pyc pyo swp swo tsbuildinfo profraw".split())
_OUTPUT_FOLDERS = frozenset(
    "target coverage log logs test-results test-reports surefire-reports .idea .vscode .cache".split()
)
_OUTPUT_SUFFIXES = frozenset("log out tmp bak orig rej lcov prof pid".split())
_REPORT_NAMES = ("junit", "coverage", "report", "results", "test-results", "test-report", "TEST-")


def is_derived(path: str) -> bool:
    """A tool's own cache, of no account even where someone has committed it."""
    *folders, name = path.split("/")
    # A folder such as htmlcov may as well be a package of the project.
    if is_source(name) and suffix_of(name) != "js":
        folders = [folder for folder in folders if folder.startswith(".")]
    return (
        name in _CACHE_NAMES
        or suffix_of(name) in _CACHE_SUFFIXES
        or name.startswith(".coverage.")
        or any(folder in _CACHE_FOLDERS or folder.endswith(".egg-info") for folder in folders)
    )


def is_cache(path: str) -> bool:
    """A tool's own cache, or an installed package."""
    return is_derived(path) or bool(re.search(_INSTALLED, path))


def made_by_tools(new: Collection[str]) -> set[str]:
    """Those of these new files that are compiled, or lie in a folder that a tool has marked as its own."""
    marks = (re.fullmatch(_MARKS, path) for path in new)
    folders = tuple({mark[mark.lastindex or 0] for mark in marks if mark})
    return {
        path
        for path in new
        if path.startswith(folders) or is_derived(path) or (suffix_of(path) in _COMPILED_SUFFIXES and not is_test(path))
    }


def is_artifact(path: str) -> bool:
    """Named like a cache, log or report. That excuses it only while no code names it."""
    if is_cache(path):
        return True
    *folders, name = path.split("/")
    suffix = suffix_of(name)
    if is_source(name) or is_test("/".join([*folders, ""])):
        return False
    is_report = suffix in ("xml", "json", "info") and name.startswith(_REPORT_NAMES)
    return is_report or suffix in _OUTPUT_SUFFIXES or name.endswith("~") or not _OUTPUT_FOLDERS.isdisjoint(folders[:1])


def is_only_prose(path: str) -> bool:
    """Text under a folder of tests is their input, and data may be named like a changelog."""
    folder, _, name = path.rpartition("/")
    suffix = suffix_of(name)
    if is_test(folder + "/") and not name.lower().startswith("readme"):
        return False
    if suffix == "txt":
        named = ("readme", "note", "todo", "licen", "change", "news", "authors", "msg", "message", "commit", "out")
        return name.lower().startswith(named) or (folder.split("/")[0] in ("doc", "docs") and is_prose(path))
    return is_prose(path) and (suffix in ("md", "markdown", "rst", "adoc", "asciidoc", "org") or not suffix)


def is_read_as_bytes(path: str) -> bool:
    """Data, to which line ends may matter."""
    return not is_source(path) and (is_test(path) or not is_text(path)) and not path.rpartition("/")[2].startswith(".")


def is_test_file(path: str) -> bool:
    """A file that a runner collects, unlike the helpers and fixtures beside it."""
    name = path.rpartition("/")[2]
    collected = is_test(name) or "__tests__/" in path or (suffix_of(name) == "rs" and is_test(path))
    return collected and name != "conftest.py"


def covers(chosen: str, path: str) -> bool:
    return chosen == "." or path == chosen or path.startswith(chosen + "/") or ("*" in chosen and fnmatch(path, chosen))
