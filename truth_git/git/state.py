"""Where a working tree stands now: its branch, its edits, and what its remotes are known to have."""

from __future__ import annotations

import os
import re

from truth_git.git.repo import Repo

_SECONDS = 3


def current_branch(repo: Repo) -> str | None:
    name = repo.run("symbolic-ref", "--quiet", "HEAD", timeout=_SECONDS).stdout
    return os.fsdecode(name).strip().removeprefix("refs/heads/") or None


def uncommitted(repo: Repo) -> tuple[list[str], list[str]]:
    """The tracked paths with edits, staged or not, and the untracked ones."""
    listed = repo.git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", timeout=_SECONDS)
    entries = os.fsdecode(listed).split("\0")[:-1]
    return [each[3:] for each in entries if each[0] != "?"], [each[3:] for each in entries if each[0] == "?"]


def remote_branches_holding(repo: Repo, commit: str) -> list[str]:
    """Such as "origin/main", as of the last fetch or push."""
    asked = "for-each-ref", "--format=%(refname:lstrip=2)", f"--contains={commit}", "refs/remotes"
    return [name for name in os.fsdecode(repo.git(*asked, timeout=_SECONDS)).split() if not name.endswith("/HEAD")]


def remotes(repo: Repo) -> dict[str, bool]:
    """Each remote, and whether a push of any branch to it leaves a trace here."""
    names = [
        key[len("remote.") : -len(".url")] for key in repo.config if key.startswith("remote.") and key.endswith(".url")
    ]
    return {
        name: any("refs/heads/*:" in spec for spec in repo.config.get(f"remote.{name}.fetch", ())) for name in names
    }


def moves_since(repo: Repo, moment: float) -> list[tuple[str, str]] | None:
    """Where HEAD has gone since then and by what, such as "commit (amend)", newest first. None with no reflog."""
    asked = "log", "-g", "-n200", "--no-show-signature", "--no-notes", "--date=unix", "--format=%H %gd %gs", "HEAD"
    entries = re.findall(r"(?m)^(\w+) \S*\{(\d+)\} ([^:\n]*)", os.fsdecode(repo.run(*asked, timeout=_SECONDS).stdout))
    if not entries:
        return None
    # Its entries have only whole seconds.
    reflog = os.path.join(repo.git_dir, "logs", "HEAD")
    if os.path.exists(reflog) and os.path.getmtime(reflog) < moment:
        return []
    return [(commit, action) for commit, at, action in entries if int(at) >= int(moment)]


def has_newer_branch(repo: Repo, moment: float) -> bool:
    """Whether some branch has had a commit since then, as in another worktree."""
    asked = "for-each-ref", "--count=1", "--sort=-committerdate", "--format=%(committerdate:unix)", "refs/heads"
    return int(repo.git(*asked, timeout=_SECONDS).strip() or 0) > moment


def changed_paths(repo: Repo, base: str, tree: str) -> list[str]:
    return os.fsdecode(repo.git("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, tree)).split("\0")[:-1]
