"""Telling a command's options from its operands."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from typing import NamedTuple


class Arguments(NamedTuple):
    options: list[tuple[str, str]]
    operands: list[str]

    def given(self, listed: str) -> list[tuple[str, str]]:
        names = {name.rstrip("=") for name in listed.split()}
        return [option for option in self.options if option[0] in names]

    def beyond(self, listed: str) -> list[str]:
        """The options that are not listed, with their values. `-p=no:*` lists an option only with such a value."""
        patterns = [f"{name}={value or '*'}" for name, _, value in (each.partition("=") for each in listed.split())]
        return [
            f"{name} {value}".strip()
            for name, value in self.options
            if not any(fnmatchcase(f"{name}={value}", pattern) for pattern in patterns)
        ]


def split_arguments(words: list[str], listed: str, *, stop_at_operand: bool = False, letters: bool = True) -> Arguments:
    """Each option in `listed` that takes a value has a `=`. With `letters`, `-xk1` may be `-x -k 1`."""
    valued = {name.partition("=")[0] for name in listed.split() if "=" in name}
    flags = set(listed.split())
    options: list[tuple[str, str]] = []
    operands: list[str] = []
    waiting = words[::-1]
    while waiting:
        word = waiting.pop()
        name, joined, value = word.partition("=")
        may_be_several = letters and len(word) > 2 and name not in valued and name not in flags
        if not word.startswith("-"):
            operands.append(word)
            if stop_at_operand:
                return Arguments(options, operands + waiting[::-1])
        elif name in valued and not joined:
            has_value = waiting and not re.fullmatch(r"--.*|-[A-Za-z]\S*", waiting[-1])
            options.append((name, waiting.pop() if has_value else ""))
        elif may_be_several and word[:2] in valued:
            options.append((word[:2], word[2:]))
        elif may_be_several and word[:2] in flags and (f"-{word[2]}" in flags or f"-{word[2]}" in valued):
            options.append((word[:2], ""))
            waiting.append("-" + word[2:])
        elif word != "--":
            options.append((name, value))
    return Arguments(options, operands)
