"""What `git config -z` prints."""

import os


def parse_config(listed: bytes) -> dict[str, list[str]]:
    """Every value of every key. A key with no value reads as "true"."""
    values: dict[str, list[str]] = {}
    for entry in os.fsdecode(listed).split("\0")[:-1]:
        key, has_value, value = entry.partition("\n")
        values.setdefault(key, []).append(value if has_value else "true")
    return values
