"""From the text in a source file to the names that it stands for."""

from __future__ import annotations

import re

LONGEST_VALUE = 200


def shortened(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else value[: LONGEST_VALUE - 1] + "…"


def unquoted(text: str) -> str:
    """What is inside a string literal, symbol or quoted name. Other text stays as it is."""
    if text[-1:] in "\"'`#" and (found := re.fullmatch(r'(?s)[A-Za-z@$:]{0,2}(#*)("""|\'\'\'|["\'`])(.*)\2\1', text)):
        return found[3]
    return text


def as_written(text: str) -> list[str]:
    return [text]


def first_word(text: str) -> list[str]:
    return [word for word in text.split()[:1] if word[0].isalnum()]


def dashed(text: str) -> list[str]:
    """The flags in "-p, --port <n>", "--color/--no-color" and "--[no-]color"."""
    if not text.startswith("-"):
        return []
    flags = re.findall(r"(?<![^\s,/|])--?(?:\[no-\])?\w[\w.-]*", text)
    return [name for flag in flags for name in dict.fromkeys((flag.replace("[no-]", ""), re.sub(r"[][]", "", flag)))]


def flag(text: str) -> list[str]:
    return ["-" + text if len(text) == 1 else "--" + text] if text else []


def either_dash(text: str) -> list[str]:
    """Go's flag package takes one dash or two."""
    return ["-" + text, "--" + text]


def kebab(text: str) -> list[str]:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", text.removeprefix("r#"))
    return [words.strip("_").lower().replace("_", "-")]


def kebab_flag(text: str) -> list[str]:
    return ["--" + kebab(text)[0]]


def initial_flag(text: str) -> list[str]:
    return ["-" + kebab(text)[0][:1]]
