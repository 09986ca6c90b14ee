"""What stands in a receipt for a value that is withheld. Equal values have equal marks, so runs still compare."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
from typing import Any

from truth_git.git import stores
from truth_git.git.repo import Repo
from truth_git.ledger.hashing import sha256_hex
from truth_git.receipts.receipt import Receipt
from truth_git.redaction import REDACTED

MARK = re.escape(REDACTED) + "#[0-9a-f]{8}"
_KEY_FILE = "marks.key"
_WORDS = (r"[^\s`]+", r"""[^\s`=\[\]'"]+""")
_ENCLOSED = (r'"([^"\n]+)"', r"'([^'\n]+)'", r"`([^`\n]+)`", r"\[([^\n]+?)\](?!\w)", r"=([^\s`]+)")


def mark(key: str, value: str) -> str:
    """Keyed, since a bare digest would confirm a guess at a weak password."""
    return f"{REDACTED}#{sha256_hex(ascii((key, value)).encode())[:8]}"


def own_key(repo: Repo) -> str:
    """It is made on first use, and never leaves the machine."""
    if keys := _keys(repo):
        return keys[0]
    key = os.urandom(16).hex()
    with stores.workspace(repo) as (folder, temporary):
        with open(
            os.path.join(temporary, _KEY_FILE), "w", opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            file.write(key)
        os.replace(file.name, os.path.join(folder, _KEY_FILE))
    return key


def _keys(repo: Repo) -> list[str]:
    keys = []
    for folder in stores.existing_folders(repo):
        with contextlib.suppress(OSError), open(os.path.join(folder, _KEY_FILE), "rb") as file:
            keys.append(file.read().decode(errors="replace"))
    return keys


def spelled_in(repo: Repo, text: str) -> dict[str, str]:
    """Each word and quoted string of `text`, by the mark that this clone would give it."""
    words = {word for pattern in (*_WORDS, *_ENCLOSED) for word in re.findall(pattern, text)}
    words |= {word.strip(".,;:()") for word in words}
    words |= set(map(str.lower, words))
    return {mark(key, word): word for key in _keys(repo) for word in words}


def restored(receipt: Receipt, values: dict[str, str]) -> Receipt:
    """With these values put back, so that a claim which spells out its command still finds its run."""
    return Receipt.from_json(_restored(receipt.to_json(), "", values))


def _restored(value: Any, field: str, values: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _restored(inner, name, values) for name, inner in value.items()}
    if isinstance(value, list):
        return [_restored(inner, field, values) for inner in value]
    if not isinstance(value, str):
        return value
    spell = shlex.quote if field == "line" else str
    return re.sub(MARK, lambda found: spell(values[found[0]]) if found[0] in values else found[0], value)
