"""Which files are docs for users, and which are the code that they describe."""

from __future__ import annotations

import re
from functools import cache
from posixpath import basename

from truth_git.evidence.paths import (
    is_changelog,
    is_ci,
    is_data,
    is_lock,
    is_prose,
    is_snapshot,
    is_source,
    is_test,
    suffix_of,
)
from truth_git.text.spelling import parts_of

_MARKUP = frozenset(("md", "mdx", "markdown", "rst"))
_DOC_FOLDERS = frozenset("doc docs documentation website site wiki manual guide guides book man".split())
_THEIRS = frozenset(
    "node_modules vendor _vendor vendored third_party thirdparty third-party deps site-packages".split()
)
_ASIDE = frozenset("example examples sample samples demo demos scripts tools contrib benchmarks bench archive".split())
#: A page with one of these words in its path tells of the past or of plans, or is written for contributors or agents.
_NOT_FOR_USERS = frozenset(
    """changelog changes history news newsletter announce announcements release releases releasing blog posts updates
    roadmap strategy todo plan plans planning proposal proposals rfc rfcs adr adrs decisions design designs spec specs
    research ideas draft drafts notes archive archived legacy old obsolete deprecated deprecations deprecate historical
    removal migration migrations migrating upgrade upgrading compatibility versioned postmortem retrospective
    contributing contributor contributors contribute maintainer maintainers maintenance hacking development dev
    developer developers internal internals implementation refactoring review reviews verification philosophy charter
    conduct governance license licence licenses authors sponsors thanks attribution template templates""".split()
)
_FOR_AGENTS = re.compile(r"(?i)(?:agents?|claude|gemini|copilot|skill)(?:[_-]instructions)?\.\w+")


def is_markup(path: str) -> bool:
    return suffix_of(path) in _MARKUP


def is_user_doc(path: str) -> bool:
    """A README, a page at the top, or a page in a docs folder."""
    if not is_markup(path):
        return False
    *folders, name = path.lower().split("/")
    if any(folder.startswith(".") or folder in _THEIRS or re.fullmatch(r"v?\d[\d.x]*", folder) for folder in folders):
        return path.lower().startswith(".github/readme.")
    if is_changelog(path) or is_test(path.rpartition("/")[0] + "/") or _is_for_agents(path):
        return False
    if not _NOT_FOR_USERS.isdisjoint(parts_of(path)):
        return False
    return name.startswith("readme.") or not folders or not _DOC_FOLDERS.isdisjoint(folders)


def _is_for_agents(path: str) -> bool:
    """docs/agents.md is a page about agents; AGENTS.md instructs them."""
    name = basename(path)
    return bool(_FOR_AGENTS.fullmatch(name)) and ("/" not in path or name.partition(".")[0].isupper())


@cache
def is_code(path: str) -> bool:
    """Anything that may make the product behave as it does: source, scripts, manifests and configuration."""
    return not (
        is_prose(path)
        or is_test(path)
        or is_data(path)
        or is_lock(path)
        or is_snapshot(path)
        or "node_modules/" in path
    )


def is_build_file(path: str) -> bool:
    return bool(re.search(r"(?:CMakeLists\.txt|\.cmake|configure\.ac|\.m4|Makefile[.\w]*|\.mk|meson[._]\w+)$", path))


@cache
def is_auxiliary(path: str) -> bool:
    """Code that stands beside the product, and so speaks less for it: examples, scripts, CI, other people's code."""
    folders = path.lower().split("/")[:-1]
    return (
        is_ci(path)
        or any(folder in _ASIDE or folder in _THEIRS or folder.startswith(".") for folder in folders)
        or (bool(folders) and folders[0] in _DOC_FOLDERS)
        or any(word in basename(path).lower() for word in (".example", ".sample", ".template"))
    )


def is_own_source(path: str) -> bool:
    return is_source(path) and not is_auxiliary(path)
