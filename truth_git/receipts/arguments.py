"""Telling a command's options from its operands."""

from __future__ import annotations

from typing import NamedTuple


class Arguments(NamedTuple):
    options: list[tuple[str, str]]
    operands: list[str]

    def given(self, listed: str) -> list[tuple[str, str]]:
        names = {name.rstrip("=") for name in listed.split()}
        return [option for option in self.options if option[0] in names]


def split_arguments(words: list[str], listed: str, *, stop_at_operand: bool = False) -> Arguments:
    """`listed` names the options that take a value, each with `=` at its end."""
    valued = {name[:-1] for name in listed.split() if name.endswith("=")}
    options: list[tuple[str, str]] = []
    operands: list[str] = []
    waiting = words[::-1]
    while waiting:
        word = waiting.pop()
        name, joined, value = word.partition("=")
        if not word.startswith("-"):
            operands.append(word)
            if stop_at_operand:
                return Arguments(options, operands + waiting[::-1])
        elif name in valued and not joined:
            options.append((name, waiting.pop() if waiting and not waiting[-1].startswith("--") else ""))
        elif name not in valued and word[:2] in valued:
            options.append((word[:2], word[2:]))
        elif word != "--":
            options.append((name, value))
    return Arguments(options, operands)
