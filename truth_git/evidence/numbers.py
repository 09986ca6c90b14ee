"""The numbers on the changed lines of a program, and the words that they stand beside."""

import re
from functools import cached_property
from typing import NamedTuple

from truth_git.evidence.files import FileChange, Line, Side
from truth_git.evidence.literals import Amount, amounts_in
from truth_git.evidence.paths import is_lock
from truth_git.text.spelling import stems_of

#: In a larger change, every number is somewhere.
_MOST_LINES = 6000
_DIGIT = re.compile(r"(?<![A-Za-z_])\d")
_SETTING = (
    r"""(?:[#a-z()]+ ){0,4}["']?([\w.-]+)["']?(?:: ?[\w:]+(?= =))? ?(?::?=|:| ) *"""
    r"(?:[\w:.]+\()?\d[\d_.* ]*(?:[a-zA-Z][\w.]*)?\)?[,;]?"
)


class Written(NamedTuple):
    line: Line
    amount: Amount

    @property
    def stems(self) -> frozenset[str]:
        return stems_of(self.line.text[:300])

    @property
    def remark(self) -> frozenset[str]:
        """The stems of the comment on its line, or else of the new one right above it."""
        line = self.line
        hunk = line.file.hunks[line.hunk].added if line.side == "new" else []
        above = hunk[line.number - hunk[0].number - 1] if hunk and line.number > hunk[0].number else None
        return stems_of((line.text[len(line.code) :] or (above.text if above and not above.code else ""))[:300])

    @property
    def is_code(self) -> bool:
        """As opposed to a comment or prose."""
        return self.line.file.is_code and self.amount in amounts_in(self.line.code)

    def is_before(self, noun: str) -> bool:
        return bool(re.search(rf"\b{self.amount.value:g}\+?[ -](?:\w+ )?{re.escape(noun)}", self.line.text, re.I))

    @property
    def setting(self) -> str | None:
        """The name that the line gives to just this number."""
        found = re.fullmatch(_SETTING, self.line.code.strip()[:200])
        return found[1] if found else None


class Edit(NamedTuple):
    went: Written
    came: Written

    @property
    def is_in_place(self) -> bool:
        """Otherwise the unit may change with the number."""
        return _without_numbers(self.went.line) == _without_numbers(self.came.line)

    @property
    def rises(self) -> bool:
        old, new = (each.amount.value * (each.amount.unit.sizes[0] if each.amount.unit else 1) for each in self)
        return new > old

    def __str__(self) -> str:
        return f"{self.went.amount} gives way to {self.came.amount}"


class Numbers:
    def __init__(self, text_files: list[FileChange]) -> None:
        self._text_files = text_files
        self._on: dict[Side, list[Written]] = {}

    @cached_property
    def files(self) -> list[FileChange]:
        files = [file for file in self._text_files if not is_lock(file.path)]
        return files if sum(file.patch.count("\n") for file in files) <= _MOST_LINES else []

    def on(self, side: Side) -> list[Written]:
        """In comments and prose too."""
        if side not in self._on:
            lines = (line for file in self.files for line in file.changed(side) if _DIGIT.search(line.text))
            self._on[side] = [Written(line, amount) for line in lines for amount in amounts_in(line.text)]
        return self._on[side]

    @cached_property
    def new_with_words(self) -> list[tuple[Written, frozenset[str]]]:
        """Each number on a new line, with the stems of that line and of its remark."""
        return [(each, each.stems | each.remark) for each in self.on("new")]

    @cached_property
    def edits(self) -> list[Edit]:
        """Numbers that give way to another on lines that are otherwise alike."""
        edits = []
        for hunk in (hunk for file in self.files for hunk in file.hunks if hunk.removed and hunk.added):
            earlier = {_without_numbers(line): line for line in hunk.removed}
            sole = hunk.removed[0] if len(hunk.removed) == len(hunk.added) == 1 else None
            for line in hunk.added:
                if twin := earlier.get(_without_numbers(line), sole):
                    pairs = zip(amounts_in(twin.code), amounts_in(line.code), strict=False)
                    edits += [
                        Edit(Written(twin, old), Written(line, new)) for old, new in pairs if old.value != new.value
                    ]
        return edits

    @cached_property
    def are_all_that_changes(self) -> bool:
        """But for a few lines, and comments."""
        return sum(bool(line.code.strip()) for file in self.files for line in file.added) <= len(self.edits) + 4


def _without_numbers(line: Line) -> str:
    return re.sub(r"\d[\d_.]*[a-z]{0,2}\b|[\d_.\s]+", "", line.code)
