"""A list under "Files changed", which says what the whole change holds. rules/file.py judges each entry."""

from __future__ import annotations

from posixpath import basename

from truth_git.claims.relevance.overlap import is_routine
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.statement import Clause

_CHANGED = frozenset("changed modified touched edited".split())
#: "Key files changed" and "Files changed by the generator" have other words, and promise less.
_HEADING = _CHANGED | frozenset("files the following all were i created added in this commit pr and".split())
_MOST_PATHS = 100


def _heads_a_list(clause: Clause | None) -> bool:
    tokens = clause.passage if clause else []
    end = next((at for at, token in enumerate(tokens) if token.low == ":"), None)
    words = {token.low for token in tokens[:end] if token.kind not in ("mark", "number")}
    return "files" in words and words <= _HEADING and not words.isdisjoint(_CHANGED)


def unlisted(message: Message, change: Change) -> list[FileChange]:
    """The changed files that are named nowhere, if the text has such a list."""
    named = [each for each in message.mentions if each.token.kind == "path"][:_MOST_PATHS]
    listed = (each for each in named if _heads_a_list(each.clause) or _heads_a_list(each.clause.lead))
    if not any(Place(change, each.text).changed for each in listed):
        return []
    places = [Place(change, each.text) for each in named]

    files = (file for file in change.files if basename(file.path) not in message.text and not is_routine(file))
    return [file for file in files if not any(place.covers(file.path) for place in places)]
