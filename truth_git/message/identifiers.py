"""Telling the names of things in the code from words that are only spelled like them."""

from __future__ import annotations

import re

from truth_git.message.tokens import Token

_DECLARED = ("function", "type", "member", "test")


def name_in(token: Token) -> str | None:
    """The name that a token gives: of `--depth=3`, `--depth`."""
    if token.kind == "assignment" and re.search(r"[<>@]|==", token.text):
        return None
    # `--min-age/size` is short for two flags, and `-Wshadow` is the compiler's.
    if re.match(r"--[\w-]+/|-W[a-z]", token.text):
        return None
    name = re.split(r"[=: <>~]", token.text)[0] if token.kind in ("flag", "assignment") else token.text
    return name if token.kind in ("name", "flag", "assignment") and len(name.strip("-_")) > 2 else None


def is_placeholder(name: str) -> bool:
    """Or the name of a style of names, or a keyword that is one of several."""
    if name in ("let", "var", "const"):
        return True
    return bool(
        re.search(
            r"XX|XYZ|[Xx]xx|[Xx]yz|[Ss]omething|[Ww]hatever|[A-Z]{3}[xn]$|_[NX]$|foo|Foo|(?i:(?:camel|pascal|snake|kebab|upper|lower).?case$)",
            name,
        )
    )


def looks_like_code(token: Token, noun: str | None = None) -> bool:
    """Brands are spelled like classes, so `GitHub` alone is not taken for an identifier."""
    text = token.text
    if token.marked or token.called or token.kind in ("flag", "assignment") or re.search("_|::|^X-", text):
        return True
    if "." in text:
        return noun in _DECLARED or bool(re.fullmatch(r"[A-Z][a-z]\w+\.[a-z]{2,}[A-Z]\w+", text))
    humps = len(re.findall(r"[A-Z][a-z]{2}", text))
    is_declared = noun in _DECLARED and (humps > 1 or bool(re.match(r"(?:Is|Has|Get|Set|New)[A-Z]", text)))
    return bool(re.match(r"[a-z]{2,}[A-Z][a-z]", text)) or humps > 2 or is_declared
