"""Encrypting what is derived from some content under that content, so that a cache tells nothing once git drops it."""

from __future__ import annotations

import os
import sqlite3
from hashlib import sha256

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

_NONCE = 12
_FORMAT = 1


def open_cache(path: str, table: str, timeout: float) -> sqlite3.Connection:
    """A database with this one table. Rows that an earlier version left unsealed are erased."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    db = sqlite3.connect(path, timeout=timeout)
    try:
        if db.execute("PRAGMA user_version").fetchone()[0] != _FORMAT:
            fresh = f"DROP TABLE IF EXISTS {table.split()[0]}; CREATE TABLE {table}; PRAGMA user_version = {_FORMAT}"
            db.executescript(f"BEGIN IMMEDIATE; {fresh}; COMMIT; VACUUM")
    except sqlite3.Error:
        db.close()
        raise
    return db


def seal(data: bytes, content: bytes) -> bytes:
    nonce = os.urandom(_NONCE)
    return nonce + _cipher(content).encrypt(nonce, data, None)


def unseal(sealed: bytes, content: bytes) -> bytes | None:
    """None if it is damaged, or was sealed under other content."""
    try:
        return _cipher(content).decrypt(sealed[:_NONCE], sealed[_NONCE:], None)
    except (InvalidTag, ValueError, TypeError):
        return None


def _cipher(content: bytes) -> ChaCha20Poly1305:
    # The prefix keeps the key apart from any id that git gives the same content.
    return ChaCha20Poly1305(sha256(b"truth-git cache\0" + content).digest())
