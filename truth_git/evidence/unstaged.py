"""Work that is in the working tree but not in the staged change, with the command that stages it."""

from __future__ import annotations

from collections.abc import Callable
from shlex import quote

from truth_git.evidence.change import Change
from truth_git.git import search


def _add_command(path: str, *, force: bool = False) -> str:
    return f"git add {'-f ' * force}{'-- ' * path.startswith('-')}{quote(path)}"


def unstaged_word(change: Change, word: str) -> str | None:
    path = search.unstaged_file_with(change.repo, word, change.unstaged_paths)
    return path and f"the edit to {word} in {path} is not staged: {_add_command(path)}"


def unstaged_file(change: Change, is_meant: Callable[[str], bool], ignored: str = "") -> str | None:
    """`ignored` is the path to try where no file fits, since git does not list what it ignores."""
    path = next(filter(is_meant, change.unstaged_paths), ignored)
    state = search.unstaged_state(change.repo, path) if path else None
    return state and f"{path} is {state}: {_add_command(path, force=state == 'ignored')}"
