"""Where git looks for hooks, and running them as git would."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

from truth_git.git.repo import Repo


def hooks_folder(repo: Repo) -> str:
    return os.fsdecode(repo.git("rev-parse", "--path-format=absolute", "--git-path", "hooks")).rstrip("\n")


def hooks_path_scope(repo: Repo) -> str | None:
    """Where core.hooksPath is set: "local", "global" and so on."""
    return repo.run("config", "--show-scope", "core.hooksPath").stdout.partition(b"\t")[0].decode() or None


def git_version(repo: Repo) -> tuple[int, ...]:
    return tuple(map(int, re.findall(rb"\d+", repo.git("version"))[:3]))


def fire_hook(repo: Repo, name: str, args: list[str], env: Mapping[str, str]) -> str:
    """Have git run a hook, and return what it said."""
    return repo.run("hook", "run", name, "--", *args, env=env).stderr.decode(errors="replace")
