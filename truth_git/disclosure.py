"""What a report may say once it is stored or passed on: its places, and words that do not come from the code.

No pattern can know every way to write a secret, so this lists what stays. The rest of the code's text goes.
"""

from __future__ import annotations

import os
import re
from functools import cache
from typing import Any

from truth_git.redaction import REDACTED, names_secret

_WORD_OR_STRING = r"""(?<!\w)[a-zA-Z]{0,2}(["'])(?:\\.|.)*?(?:\1+(?!\w)|$)|\S+"""
_NUMBER = r"[-+v^~<>=]{0,2}\d{1,7}(?:[.,/:-]\d{1,6}){0,4}(?:%|[a-zA-Z]{1,2})?"
_PUNCTUATION = "\"'`()[]{}<>,.;:?“”‘’"
_GUARD_NOTHING = frozenset("a an and as false for if in is it no none not null of on or the to true".split())
_SUFFIXES = frozenset(
    "py pyi js jsx mjs cjs ts tsx go rs java kt rb php cs swift c h cc cpp hpp sh md rst txt toml json yaml yml xml "
    "ini cfg lock mod html css sql csv log".split()
)


@cache
def own_words() -> frozenset[str]:
    """The words that this program's reasons and hints are made of, as docs/generate.py collects them."""
    with open(os.path.join(os.path.dirname(__file__), "own_words.txt"), "rb") as file:
        return frozenset(file.read().decode().split())


def is_plain(word: str) -> bool:
    """One of this program's own words, a short number or a version."""
    if word in own_words() or word[:1].lower() + word[1:] in own_words():
        return True
    return any(map(str.isdigit, word)) and re.fullmatch(_NUMBER, word) is not None


def without_code(data: Any, text: str = "") -> Any:
    """JSON data in which each result and notice keeps only what may be disclosed. `text` is what was judged."""
    if isinstance(data, list):
        return [without_code(inner, text) for inner in data]
    if not isinstance(data, dict):
        return data
    if "evidence" not in data:
        return {key: without_code(inner, text) for key, inner in data.items()}
    places = [{key: value for key, value in entry.items() if key != "quote"} for entry in data["evidence"]]
    # An agent that reads the docs writes its own reasons, as an author writes a message.
    if data.get("rule", "reading-").startswith("reading-"):
        return data | {"evidence": places}
    names = [entry.get(key, "") for entry in places for key in ("path", "commit", "receipt")]
    known = "\n".join([data.get("text", ""), *names, text])
    quoted = " ".join(entry.get("quote", "") for entry in data["evidence"] if "path" in entry)
    # Beside a secret's name, even a common word or a number may be its value.
    barred = quoted if quoted and names_secret(f"{data.get('text', '')} {quoted}") else ""

    def filtered(record: dict[str, Any], *keys: str) -> dict[str, Any]:
        return record | {key: known_words(record[key], known, barred) for key in keys if record.get(key)}

    return filtered(data, "reason", "hint") | {"evidence": [filtered(entry, "search") for entry in places]}


def known_words(prose: str, known: str, barred: str = "") -> str:
    """`prose` with only plain words, the names of files and options, and what `known` says anyway.

    A quoted string stays or goes whole. Given `barred`, its words, all numbers and all strings must be in `known`.
    """
    known = known.lower()
    barred_words = set(re.findall(r"[^\W_]+", barred.lower())) - _GUARD_NOTHING if barred else set()

    def may_stay(word: str) -> bool:
        core = word.strip(_PUNCTUATION).removesuffix("'s")
        # Plain words come first, since `known` can be a long text.
        if (not barred and is_plain(core)) or core.lower() in known or core == REDACTED[1:-1]:
            return True
        if not any(map(str.isalnum, core)):
            return len(core) <= 2
        if barred and (core.lower() in barred_words or word[0] in "\"'" or re.match(_NUMBER, core)):
            return False
        return is_plain(core) or _is_name(core) or _is_joined(core, known)

    def replace(found: re.Match[str]) -> str:
        if all(map(may_stay, found[0].split())):
            return found[0]
        parts = re.fullmatch(r"(?s)(\(?)([\w./:-]+(?:=|(?=\[)))?(.*?)([),;:?]{0,2})", found[0])
        assert parts
        opening, name, value, closing = parts.groups("")
        # In --tb=short or test_login[admin], the name may stay though the value goes.
        if name and may_stay(name.rstrip("=")):
            return found[0] if name[-1] == "=" and may_stay(value) else opening + name + REDACTED + closing
        return opening + REDACTED + closing

    return re.sub(_WORD_OR_STRING, replace, prose)


def _is_name(word: str) -> bool:
    """An option without a value, or a file with perhaps a line."""
    if word.startswith("-"):
        return len(word) == 2 or re.fullmatch("--[a-z]+(?:-[a-z]+)*", word) is not None
    found = re.fullmatch(r"[\w./*-]+\.([a-z]+)(?::\d+)?", word)
    return found is not None and found[1] in _SUFFIXES


def _is_joined(word: str, known: str) -> bool:
    """As Parser.parse is, where the text names both."""
    return all(len(piece) > 2 and piece.lower() in known for piece in re.split(r"::|[./#]", word))
