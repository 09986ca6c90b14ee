"""A path in a message, beside what the change does to it."""

from __future__ import annotations

import re
from functools import cached_property
from posixpath import basename

from truth_git.claims.claim import Claim
from truth_git.evidence.change import Change
from truth_git.evidence.namesakes import likeness
from truth_git.evidence.paths import suffix_of
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Mention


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
        named, suffix = fold(self.message.text), suffix_of(self.place.name)
        unnamed = (file.path for file in self.change.files if file.suffix == suffix)
        unnamed = (path for path in unnamed if fold(basename(path)) not in named)
        return max(unnamed, key=lambda path: likeness(self.place.path, path), default=None)

    @property
    def is_said_to_lie_outside(self) -> bool:
        """Whether the message also gives it a path such as ~/.tool/NAME."""
        return bool(re.search(rf"(?<![\w./])[~/$%]\S{{0,200}}{re.escape(self.place.name)}", self.message.text))
