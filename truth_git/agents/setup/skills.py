"""The skill that tells an agent how to audit the docs."""

from __future__ import annotations

from pathlib import Path

from truth_git.agents.setup.document import remove_empty_folders
from truth_git.agents.setup.layouts import LAYOUTS, path_of
from truth_git.audit.prompt import PROMPT
from truth_git.files import replace_file
from truth_git.hooks.setup.script import content_of

NAME = "truth-audit"
_MARK = "<!-- git truth writes this file. Delete this line to keep your own edits. -->"
SKILL = f"""\
---
name: {NAME}
description: Audit the user docs against the code with git truth. Use when asked whether the docs are true.
---

{_MARK}

{PROMPT}"""


def write(agent: str, top: str | None) -> None:
    path = _path(agent, top)
    if not (path.exists() or path.is_symlink()) or _MARK in content_of(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, SKILL.encode())


def remove(agent: str, top: str | None) -> None:
    path = _path(agent, top)
    if _MARK in content_of(path):
        path.unlink()
        remove_empty_folders(path.parent)


def _path(agent: str, top: str | None) -> Path:
    return path_of(agent, LAYOUTS[agent].skills, top) / NAME / "SKILL.md"
