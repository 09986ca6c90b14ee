"""`truth_git.check`, and what the `check` command shares with it."""

from __future__ import annotations

import os
from collections.abc import Iterable

from truth_git.api import Checked, StrPath, Target, open_repo, run_check
from truth_git.evidence.facts import Genre, Outside
from truth_git.git.repo import Repo
from truth_git.report import Report


def check(
    text: str,
    repo: StrPath = ".",
    *,
    worktree: bool = False,
    commit: str | None = None,
    range: str | None = None,
    sources: Iterable[StrPath] = (),
    logs: Iterable[StrPath] = (),
    live: bool = False,
    online: bool = False,
    genre: Genre | None = None,
    record: bool = True,
) -> Report:
    """Check `text` against the staged change in `repo`, its working tree, a commit, or a range such as "main..HEAD".

    `sources` and `logs` are files to hold figures and events against. With them, `live` or `online`, no repository
    is needed. Raises TruthError if the check cannot run, and warns if it cannot be recorded in the ledger.
    """
    target, outside = Target(worktree, commit, range), Outside(_paths(sources), _paths(logs), live, online)
    opened = open_repo(repo, target, outside)
    try:
        checked = check_text(text, opened, target, outside, genre=genre, record=record)
    finally:
        if opened:
            opened.close()
    if checked.unrecorded:
        import warnings

        warnings.warn(f"the check was not recorded: {checked.unrecorded}", RuntimeWarning, stacklevel=2)
    return checked.report


def check_text(
    text: str, repo: Repo | None, target: Target, outside: Outside, *, genre: Genre | None, record: bool = True
) -> Checked:
    """A reply speaks of a whole turn, whose work may be committed already, so it is judged as at the end of one."""
    if genre == "reply" and repo and target.commit is None and target.range is None:
        from truth_git.agents.draft import judge_draft

        return run_check(text, repo, target, outside, genre=genre, record=record, judged=judge_draft)
    return run_check(text, repo, target, outside, genre=genre, record=record)


def _paths(paths: Iterable[StrPath]) -> tuple[str, ...]:
    return (os.fspath(paths),) if isinstance(paths, str | os.PathLike) else tuple(os.fspath(path) for path in paths)
