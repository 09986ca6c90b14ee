"""What sort of file a path names."""

from __future__ import annotations

import re
from functools import lru_cache
from posixpath import basename

SOURCE_SUFFIXES = frozenset(
    "py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte go rs java kt kts scala c h cc cpp cxx hpp hh m mm cs rb php "
    "swift sh bash zsh fish ps1 bat cmd pl pm lua ex exs erl hs ml dart zig nu r sql".split()
)
_CONFIG_SUFFIXES = frozenset("json yml yaml toml ini cfg conf env xml html css gradle cmake properties".split())
_DOC_SUFFIXES = frozenset("md mdx markdown rst adoc asciidoc org pod texi tex mdc 1 3 5 8".split())
_DOC_NAMES = frozenset(
    "readme license licence copying notice authors contributors thanks todo faq install contributing".split()
)
_DOC_FOLDERS = frozenset("doc docs documentation man website wiki".split())
_TEST_FOLDERS = frozenset(
    "test tests testing spec specs __tests__ __mocks__ __snapshots__ testdata test_data fixtures snapshots e2e "
    "cypress playwright mocks testutil testutils benches integration_tests".split()
)
_TEST_PROJECTS = ("Tests/", ".Test/", "_tests/", "-tests/", "_test/")
PICTURE_SUFFIXES = frozenset("svg png jpg jpeg gif ico webp pdf mp3 mp4 woff woff2 ttf".split())
#: Records and pictures. A name that stands in one says nothing about the code.
DATA_SUFFIXES = PICTURE_SUFFIXES | frozenset("jsonl ndjson log csv tsv map zip gz db sqlite".split())
_TEST_NAME = (
    r"^(?:test|conftest|jest|vitest|playwright|cypress)[_.-]|[_.-](?:tests?|spec)\.|[a-z](?:Tests?|Spec|IT)\.\w+$"
    r"|\.snap$|^tests\."
)
_CHANGELOG = r"(?:^|/)(?:change|release[-_.]?notes?|releases?[/.]|news|history\.|\.changeset|whats-?new)"


def suffix_of(path: str) -> str:
    name = basename(path)
    return name.rpartition(".")[2].lower() if "." in name else ""


def _folders(path: str) -> list[str]:
    return path.lower().split("/")[:-1]


def is_source(path: str) -> bool:
    return suffix_of(path) in SOURCE_SUFFIXES


def is_text(path: str) -> bool:
    """Known by its name to be source, prose or configuration."""
    return is_source(path) or is_prose(path) or suffix_of(path) in _CONFIG_SUFFIXES


@lru_cache(maxsize=4096)
def is_test(path: str) -> bool:
    is_in_a_suite = not _TEST_FOLDERS.isdisjoint(_folders(path)) or any(each in path for each in _TEST_PROJECTS)
    return is_in_a_suite or bool(re.search(_TEST_NAME, basename(path)))


@lru_cache(maxsize=4096)
def is_changelog(path: str) -> bool:
    is_written = suffix_of(path) in _DOC_SUFFIXES or suffix_of(path) in ("", "txt") or path.endswith("changes.xml")
    return is_written and bool(re.search(_CHANGELOG, path.lower()))


def is_prose(path: str) -> bool:
    """Written for people, whatever folder it is in."""
    name, suffix = basename(path).lower(), suffix_of(path)
    if suffix == "txt":
        return not any(word in path.lower() for word in ("requirements", "constraints", "cmakelists"))
    return (
        suffix in _DOC_SUFFIXES or (not suffix and (name in _DOC_NAMES or is_docs_folder(path))) or is_changelog(path)
    )


def is_docs_folder(path: str) -> bool:
    return not _DOC_FOLDERS.isdisjoint(_folders(path))


def is_docs(path: str) -> bool:
    return is_prose(path) or is_docs_folder(path)


def is_data(path: str) -> bool:
    return suffix_of(path) in DATA_SUFFIXES or path.endswith((".min.js", ".min.css"))


def is_lock(path: str) -> bool:
    return path.endswith((".lock", "-lock.json", "-lock.yaml", "go.sum", ".lockb", ".lockfile"))


def is_ci(path: str) -> bool:
    return path.startswith((".github/workflows/", ".github/actions/", ".circleci/", ".gitlab-ci", ".ci/", ".travis"))


def is_snapshot(path: str) -> bool:
    return suffix_of(path) in ("snap", "golden", "ambr")


def is_project_page(path: str) -> bool:
    """A document that no program keeps for its users."""
    return is_changelog(path) or is_docs_folder(path) or basename(path).lower().partition(".")[0] in _DOC_NAMES


def is_makefile(path: str) -> bool:
    return bool(re.search(r"(?i)(?:^|/)(?:makefile[^/]*|cmakelists\.txt)$|\.(?:mk|make|am)$", path))
