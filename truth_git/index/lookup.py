"""Everything that a tree says about one name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.evidence.manifests import read_manifest
from truth_git.evidence.outline import Outline
from truth_git.evidence.paths import is_lock, is_prose
from truth_git.evidence.syntax import outline
from truth_git.evidence.syntax.spelling import shortened
from truth_git.git.repo import Repo
from truth_git.git.search import Match
from truth_git.git.traces import Touch, every_match, touches
from truth_git.index.tree import FileFacts, read_tree

_LONGEST_NAME = 200
_HISTORIES = 3
_HISTORY_SECONDS = 5.0
#: These kinds are listed last, in this order: a name is far more often passed or read than declared.
_MINOR = ("env", "key", "variable", "parameter", "locked")


class Declaration(NamedTuple):
    #: With the names that enclose it.
    name: str
    kind: str
    path: str
    line: int
    first_line: int
    last_line: int
    #: A value, a default, a version, or a route's methods.
    value: str | None


class Author(NamedTuple):
    name: str
    commits: int
    #: The date of their latest.
    last: str


class Lookup(NamedTuple):
    definitions: list[Declaration]
    uses: list[Match]
    comments: list[Match]
    docs: list[Match]
    #: None if history could not be read in time.
    authors: list[Author] | None
    #: False if some file could not be searched or parsed, so that there may be more.
    complete: bool


def look_up(repo: Repo, tree: str, commit: str | None, name: str, *, keep: bool = True) -> Lookup:
    """`commit` is the one whose history says who has worked on it."""
    words = re.findall(r"[^\W_]+", re.split(r"::|[./:#]", name.rstrip("./:#"))[-1])
    if not words or len(name) > _LONGEST_NAME or not name.isprintable():
        raise TruthError(f"a name is one line of at most {_LONGEST_NAME} characters, and ends in a word")
    # Wider than the name: --dry-run may be declared as dry_run or DryRun, and a route in parts.
    lines, complete = every_match(repo, tree, "[^[:alnum:]]*".join(words))
    files = read_tree(repo, tree, {line.path for line in lines}.__contains__, keep=keep)
    found = [each for path, facts in files.items() for each in _declarations(name, path, facts)]
    found.sort(key=lambda each: _MINOR.index(each.kind) if each.kind in _MINOR else -1)

    members = any(each.kind not in ("route", "flag", "env", "dependency", "locked") for each in found)
    written = re.split(r"::|[.#]", name)[-1] if members and " " not in name else name
    edge = r"[\w-]" if "-" in name else r"\w"
    word = re.compile(("" if name[0] == "/" else f"(?<!{edge})") + f"{re.escape(written)}(?!{edge})")
    declared = {(each.path, each.line) for each in found}
    uses: list[Match] = []
    comments: list[Match] = []
    docs: list[Match] = []
    for line in lines:
        if line[:2] not in declared and not is_lock(line.path) and (first := word.search(line.text)):
            parsed = files[line.path].outline if line.path in files else None
            commented = all(_in_comment(parsed, line, each.start()) for each in word.finditer(line.text))
            group = docs if is_prose(line.path) and not parsed else comments if commented else uses
            group.append(line._replace(text=shortened(line.text[max(0, first.start() - 100) :].strip())))
    authors = _authors(repo, commit, name, found) if commit else []
    return Lookup(found, uses, comments, docs, authors, complete and all(map(any, files.values())))


def _declarations(name: str, path: str, facts: FileFacts) -> Iterator[Declaration]:
    ending = "." + re.sub("::|#", ".", name)
    for each in facts.outline.definitions if facts.outline else ():
        qualified = ".".join((*each.parents, each.name))
        if each.kind != "argument" and (each.name == name or f".{qualified}".endswith(ending)):
            yield Declaration(qualified, each.kind, path, each.line, each.first_line, each.last_line, each.value)
    for offer in facts.outline.surface if facts.outline else ():
        if offer.name == name or (offer.kind == "route" and name[0] == "/" and offer.name.endswith(name)):
            value = offer.default or ", ".join(offer.methods) or None
            yield Declaration(offer.name, offer.kind, path, offer.line, offer.line, offer.line, value)
    for needed in facts.manifest.dependencies if facts.manifest else ():
        if facts.manifest and re.search(f"(?:^|[/:]){re.escape(_package(name))}$", _package(needed.name)):
            kind = "locked" if facts.manifest.is_lock else "dependency"
            yield Declaration(needed.name, kind, path, needed.line, needed.line, needed.line, needed.version)


def _package(name: str) -> str:
    return name.lower().replace("_", "-")


def _in_comment(parsed: Outline | None, line: Match, column: int) -> bool:
    at = (line.line, len(line.text[:column].encode()))
    return bool(parsed and any(comment[:2] <= at < comment[2:] for comment in parsed.comments))


def _authors(repo: Repo, commit: str, name: str, found: list[Declaration]) -> list[Author] | None:
    history: set[Touch] = set()
    for wanted in found[:_HISTORIES]:
        # The definition may stand on other lines in the commit than in the tree that was searched.
        content = repo.objects.blob(f"{commit}:{wanted.path}") or b""
        facts = FileFacts(outline(wanted.path, content), read_manifest(wanted.path, content))
        same = [each for each in _declarations(name, wanted.path, facts) if each[:2] == wanted[:2]]
        if then := min(same, key=lambda each: abs(each.line - wanted.line), default=None):
            commits = touches(repo, commit, then.path, then.first_line, then.last_line, _HISTORY_SECONDS)
            if commits is None:
                return None
            history.update(commits)
    dates: dict[str, list[str]] = {}
    for touch in history:
        dates.setdefault(touch.author, []).append(touch.date)
    authors = [Author(author, len(days), max(days)) for author, days in sorted(dates.items())]
    return sorted(authors, key=lambda author: (author.commits, author.last), reverse=True)
