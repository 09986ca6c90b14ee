"""A path in a message, beside what the change does to it."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from posixpath import basename

from truth_git.claims.claim import Claim
from truth_git.evidence.change import Change
from truth_git.evidence.namesakes import likeness
from truth_git.evidence.paths import is_source, is_test, suffix_of
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Mention

_FEW = 8


@lru_cache(maxsize=1)
def _test_for_names_in(text: str) -> Callable[[str], bool]:
    """Every claim of a message asks about the same files, so each is looked for once."""
    folded = fold(text)
    return cache(lambda name: fold(name) in folded)


class FileClaim(Claim):
    def __init__(self, message: Message, mention: Mention, change: Change) -> None:
        super().__init__(message, mention.clause, mention.token.span)
        self.mention = mention
        self.clause = mention.clause
        self.change = change
        self.place = Place(change, mention.text)

    @cached_property
    def stand_in(self) -> str | None:
        """The changed file of the same sort that is most like this one, of those that the message does not name."""
        is_named, suffix = _test_for_names_in(self.message.text), suffix_of(self.place.name)
        alike = [file for file in self.change.files if file.suffix == suffix]
        # A namesake in another folder is named only by its path.
        unnamed = [
            each for each in alike if not is_named(each.path if self.place.name in each.path else basename(each.path))
        ]
        whole = [] if self.place.in_tree else [file for file in unnamed if file.status != "edited"]
        paths = [file.path for file in whole or unnamed]
        best = max(paths, key=lambda path: likeness(self.place.path, path), default=None)
        # A large change leaves out many files, whatever its message says.
        is_telling = best and (len(paths) <= _FEW or likeness(self.place.name, basename(best)) >= 0.5)
        return best if is_telling else None

    @cached_property
    def is_listed_with_changed_files(self) -> bool:
        """Whether the files beside it, in its clause or its list, are ones that change."""
        listed = [each for each in self.clause.having(self.mention.role) if each is not self.mention]
        if self.mention.role == "label":
            siblings = (sibling for sibling in self.clause.siblings[:40] if sibling is not self.clause)
            listed += [label for sibling in siblings for label in sibling.having("label")[:1]]
        places = [Place(self.change, each.text) for each in listed if each.token.kind == "path"]
        return bool(places) and all(place.changed for place in places)

    @property
    def is_said_to_lie_outside(self) -> bool:
        """Whether the message also gives it a path such as ~/.tool/NAME."""
        return bool(re.search(rf"(?<![\w./])[~/$%]\S{{0,200}}{re.escape(self.place.name)}", self.message.text))

    @property
    def is_tested_or_documented(self) -> bool:
        """A change to nothing but tests, docs and manifests names the source that they are about."""
        path, files = self.place.path, [file for file in self.change.text_files if file not in self.change.manifests]
        is_beside = all(file.is_prose or (is_test(file.path) and not is_test(path)) for file in files)
        return bool(files) and is_beside and is_source(path)
