"""A fragment of code that a message quotes, and the changed lines that differ from it only in a value."""

import re
from functools import cached_property
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line
from truth_git.evidence.paths import is_lock, is_test

_VALUE = r"\d+(?:_\d{3})*(?:\.\d+)*|(?<![\w.])\.\d+|(?<![a-z])(?:true|false|asc|desc)(?![a-z])"
_BETWEEN = r"[\W_]{0,4}?v?"
_LONGEST = 80
_AS_NUMBER = {"true": "1", "false": "0"}


class Variant(NamedTuple):
    line: Line
    text: str
    values: tuple[str, ...]


class Fragment:
    """`timeout: 30` is the pattern "timeout, then a value", with the value 30."""

    def __init__(self, text: str) -> None:
        text = text[:_LONGEST].lower()
        pieces = re.findall(rf"({_VALUE})|([a-z]+)", text)
        self.values = tuple(value for value, _ in pieces if value)
        self.words = [word for _, word in pieces if word and word != "v"]
        self._parts = [f"({_VALUE})" if value else word for value, word in pieces if word != "v"]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![a-z\d]){_BETWEEN.join(self._parts)}(?![a-z\d]|[._]\d| ?(?:\*|<<))", re.I)

    def variants_in(self, change: Change) -> list[Variant]:
        """On both sides, whatever their values."""
        files = [file for file in change.text_files if not is_lock(file.path)]
        lines = change.lines_holding(max(self.words, key=len), files)
        return [
            Variant(line, found[0], tuple(value.lower() for value in found.groups()))
            for line in lines
            for found in self._pattern.finditer(line.text[:600])
        ]

    def fits(self, values: tuple[str, ...]) -> bool:
        """1.2 names 1.2.5 and py12, 012 names 12, and 0.6 names .60."""
        return all(
            _names(ours, theirs) or _names(theirs, ours) for ours, theirs in zip(self.values, values, strict=True)
        )

    def stands_in(self, text: str) -> bool:
        return any(self.fits(tuple(map(str.lower, found.groups()))) for found in self._pattern.finditer(text))


def _names(said: str, written: str) -> bool:
    said, written = (_AS_NUMBER.get(text, text).replace("_", "").lstrip("0") for text in (said, written))
    if not (said and written):
        return said == written
    is_one_fraction = said.count(".") == written.count(".") == 1 and said.rstrip("0") == written.rstrip("0")
    return is_one_fraction or f"{written}.".startswith(f"{said}.") or said.replace(".", "") == written


def in_new_code(variants: list[Variant], change: Change) -> list[Variant]:
    """Those in new code. Tests try out other values, and prose counts only where no code changes."""
    new = [each for each in variants if each.line.side == "new"]
    if not change.code_files:
        return new
    in_code = [each for each in new if each.line.file.is_code and each.text in each.line.code]
    is_test_only = all(is_test(file.path) for file in change.code_files)
    return [each for each in in_code if is_test_only or not is_test(each.line.file.path)]
