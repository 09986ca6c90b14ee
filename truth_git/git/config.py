"""Reading and writing git config, inside a repository or outside one."""

from __future__ import annotations

import os

from truth_git.git.repo import GitError, Repo, parse_config, run_git

_NO_SUCH_KEY = 5


def config_of(repo: Repo | None) -> dict[str, list[str]]:
    if repo:
        return repo.config
    return parse_config(run_git(("config", "-z", "--get-regexp", r"^(truth\.|color\.ui$)"), ".", os.environ).stdout)


def set_config(repo: Repo | None, key: str, values: list[str]) -> None:
    """Replace every value of `key` in the repository's config, or in the user's if `repo` is None."""
    scope = "--local" if repo else "--global"
    for change in (("--unset-all", "--", key), *(("--add", "--", key, value) for value in values)):
        done = run_git(("config", scope, *change), repo.top if repo else ".", repo.env if repo else os.environ)
        if done.returncode not in (0, _NO_SUCH_KEY):
            raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("error: "))
    if repo:
        vars(repo).pop("config", None)
