"""A file of someone else's settings, changed in place and otherwise left as it was."""

from __future__ import annotations

import contextlib
import json
import re
from pathlib import Path
from typing import Any

from truth_git.errors import TruthError
from truth_git.files import replace_file


class Document:
    """JSON or TOML, by its suffix. One that cannot be parsed is refused."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._is_toml = path.suffix == ".toml"
        try:
            stored = path.read_bytes().decode() if path.exists() else ""
            self._mark, self._text = "\ufeff" * stored.startswith("\ufeff"), stored.removeprefix("\ufeff")
            self.data: Any = self._parsed()
        except UnicodeDecodeError as error:
            raise self.refusal("it is not UTF-8 text") from error
        except (ValueError, RecursionError) as error:
            if isinstance(error, json.JSONDecodeError) and error.doc.startswith(("//", "/*"), error.pos):
                raise self.refusal(f"its comment on line {error.lineno} would be lost: take it out for now") from error
            raise self.refusal(f"it is not valid {'TOML' if self._is_toml else 'JSON'}: {error}") from error
        if not isinstance(self.data, dict):
            raise self.refusal("it holds no object")

    def refusal(self, cause: str) -> TruthError:
        return TruthError(f"{self.path} is left as it is, since {cause}")

    def table(self, key: str) -> Any:
        """The object under `key`, made if it is missing."""
        if key not in self.data and self._is_toml:
            import tomlkit

            self.data[key] = tomlkit.table(is_super_table=True)
        found = self.data.setdefault(key, {})
        if not isinstance(found, dict):
            raise self.refusal(f'its "{key}" is no object')
        return found

    @property
    def is_changed(self) -> bool:
        return bool(self.data != self._parsed())

    def save(self) -> None:
        """A file with nothing left in it is removed. A link stays a link."""
        text = self._dumped()
        if text.strip() in ("", "{}") and not self.path.is_symlink():
            self.path.unlink()
            remove_empty_folders(self.path.parent)
            return
        self.path.resolve().parent.mkdir(parents=True, exist_ok=True)
        replace_file(self.path, (self._mark + text).encode(errors="backslashreplace"))

    def _parsed(self) -> Any:
        if self._is_toml:
            import tomlkit

            return tomlkit.parse(self._text)
        return json.loads(self._text, object_pairs_hook=_without_repeats) if self._text.strip() else {}

    def _dumped(self) -> str:
        if self._is_toml:
            text = self.data.as_string().rstrip("\r\n") + "\n"
        else:
            indent = re.search(r'\n([ \t]+)"', self._text)
            ending = "\n" if self._text.endswith("\n") or not self._text else ""
            text = json.dumps(self.data, indent=indent[1] if indent else 2, ensure_ascii=False) + ending
        return re.sub(r"\r?\n", "\r\n", text) if "\r\n" in self._text else text


def remove_empty_folders(folder: Path) -> None:
    """Up to the agent's own, whose name starts with a dot."""
    folders = [folder, *folder.parents][:3]
    depth = next((at + 1 for at, each in enumerate(folders) if each.name.startswith(".")), 0)
    with contextlib.suppress(OSError):
        for each in folders[:depth]:
            each.rmdir()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Writing such an object back would lose one of the values."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f'"{key}" is given twice')
        table[key] = value
    return table
