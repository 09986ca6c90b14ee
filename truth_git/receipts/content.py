"""What a file is to a run: litter, prose, or a test."""

from __future__ import annotations

from fnmatch import fnmatch

from truth_git.evidence.paths import is_prose, is_source, is_test, suffix_of

_CACHE_FOLDERS = frozenset(
    "__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .venv venv node_modules .gradle .cache "
    ".nyc_output .turbo .parcel-cache htmlcov .eggs".split()
)
_CACHE_NAMES = frozenset(".DS_Store Thumbs.db .coverage .eslintcache .dmypy.json nohup.out".split())
_CACHE_SUFFIXES = frozenset("pyc pyo swp swo tsbuildinfo profraw".split())
_OUTPUT_FOLDERS = frozenset("target coverage log logs test-results test-reports surefire-reports .idea .vscode".split())
_OUTPUT_SUFFIXES = frozenset("log out tmp bak orig rej o class lcov prof pid".split())
_REPORT_NAMES = ("junit", "coverage", "report", "results", "test-results", "test-report", "TEST-")


def is_cache(path: str) -> bool:
    """Made by tools, and of no account even where someone has committed it."""
    *folders, name = path.split("/")
    return (
        name in _CACHE_NAMES
        or suffix_of(name) in _CACHE_SUFFIXES
        or name.startswith(".coverage.")
        or any(folder in _CACHE_FOLDERS or folder.endswith(".egg-info") for folder in folders)
    )


def is_litter(path: str) -> bool:
    """A cache, log or report. Of no account while it is untracked."""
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


def is_test_file(path: str) -> bool:
    """A file that a runner collects, unlike the helpers and fixtures beside it."""
    name = path.rpartition("/")[2]
    collected = is_test(name) or "__tests__/" in path or (suffix_of(name) == "rs" and is_test(path))
    return collected and name != "conftest.py"


def covers(chosen: str, path: str) -> bool:
    return chosen == "." or path == chosen or path.startswith(chosen + "/") or ("*" in chosen and fnmatch(path, chosen))
