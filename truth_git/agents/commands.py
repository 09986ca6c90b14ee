"""Telling, without starting git, whether an agent's shell command can be worth a receipt."""

from __future__ import annotations

import os
import re

from truth_git.receipts.commands import is_check

_LARGEST_SETTINGS = 1 << 20


def may_be_check(command: str, folder: str) -> bool:
    """Errs towards yes. The settings themselves then decide."""
    return is_check(command) or any(own.removeprefix("./") in command for own in _perhaps_own_commands(folder))


def _perhaps_own_commands(folder: str) -> list[str]:
    top = os.path.abspath(folder)
    while not os.path.lexists(os.path.join(top, ".git")):
        if top == (top := os.path.dirname(top)):
            return []
    git_dir = os.path.join(top, ".git")
    if linked := _text(git_dir).removeprefix("gitdir:").strip():
        git_dir = os.path.join(top, linked)
        git_dir = os.path.join(git_dir, _text(os.path.join(git_dir, "commondir")).strip())
    personal = os.environ.get("GIT_CONFIG_GLOBAL") or os.path.expanduser("~/.gitconfig")
    lines = []
    for config in (os.path.join(git_dir, "config"), personal):
        for section in _text(config).split('[truth "commands"]')[1:]:
            lines += [line.partition("=")[2] for line in section.partition("\n[")[0].splitlines()]
    if team := _text(os.path.join(top, "truth.toml")).partition("commands")[2]:
        lines += re.findall(r"""["']([^"'\n]+)""", team)
    starts = (line.strip(' \t"').split()[:2] for line in lines)
    return [" ".join(words) for words in starts if words and any(map(str.isalnum, words[0]))]


def _text(path: str) -> str:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(_LARGEST_SETTINGS)
