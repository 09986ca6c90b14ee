"""Reading a key that a setting names by its path."""

import os

from truth_git.receipts.recipes import read_text


def key_file(setting: str) -> str:
    """Empty for a relative path, which would let the change under check supply the key."""
    path = os.path.expanduser(setting)
    return read_text(path) if os.path.isabs(path) else ""
