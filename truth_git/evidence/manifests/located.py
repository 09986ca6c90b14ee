"""Parsed data together with the lines that it came from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from truth_git.evidence.outline import Definition, Dependency
from truth_git.evidence.syntax import outline


def keys_of(extension: str, text: str) -> tuple[Definition, ...]:
    found = outline(f"data.{extension}", text.encode())
    if found is None or (extension in ("yaml", "ini") and not found.complete):
        raise ValueError(f"not {extension}")
    return found.definitions


def matches(pattern: str, text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each match of a multi-line pattern, with the line on which its last group begins."""
    line, at = 1, 0
    for match in re.finditer(pattern, text, re.MULTILINE):
        start = match.start(match.lastindex or 0)
        line, at = line + text.count("\n", at, start), start
        yield match, line


class Document:
    """A TOML or JSON file. A standard parser gives its values, and its outline their lines."""

    def __init__(self, extension: str, text: str) -> None:
        if extension == "toml":
            from tomllib import loads
        else:
            from json import loads

        self._data = loads(text)
        self._rows = text.split("\n")
        self._keys = {(*key.parents, key.name): key for key in reversed(keys_of(extension, text))}

    def get(self, *keys: str) -> Any:
        value: Any = self._data
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def text(self, *keys: str) -> str | None:
        return value if isinstance(value := self.get(*keys), str) else None

    def table(self, *keys: str) -> dict[str, Any]:
        return value if isinstance(value := self.get(*keys), dict) else {}

    def line(self, *keys: str) -> int:
        """The line of a key, or of the nearest key around it that is written out."""
        inside = (key.line for path, key in self._keys.items() if path[: len(keys)] == keys)
        return self._keys[keys].line if keys in self._keys else min(inside, default=0) or self.line(*keys[:-1])

    def strings(self, *keys: str) -> Iterator[tuple[str, int]]:
        """The strings in an array, each with its line."""
        items = self.get(*keys)
        for item in items if isinstance(items, list) else ():
            if isinstance(item, str):
                first, start = self.line(*keys), re.split("[\"']", item)[0]
                rows = range(first, self._keys[keys].last_line + 1 if keys in self._keys else first)
                written = [f"{quote}{item}{quote}" if start == item else quote + start for quote in "\"'"]
                code = ((row, self._rows[row - 1].partition(" #")[0]) for row in rows)
                yield item, next((row for row, text in code if any(each in text for each in written)), first)

    def versions(self, group: str, *keys: str) -> Iterator[Dependency]:
        """A table of names, each with a version or with a table that may hold one."""
        for name, value in self.table(*keys).items():
            where = (*keys, name, "version") if isinstance(value, dict) else (*keys, name)
            yield Dependency(name, self.text(*where), self.line(*where), group)

    def single(self, name: str, group: str, *keys: str) -> list[Dependency]:
        return [Dependency(name, version, self.line(*keys), group)] if (version := self.text(*keys)) else []

    def own(self, *keys: str) -> Dependency | None:
        name, version = self.text(*keys, "name"), self.text(*keys, "version")
        return (
            Dependency(name or "", version, self.line(*keys, "version" if version else "name"))
            if name or version
            else None
        )
