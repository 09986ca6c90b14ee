"""Where HEAD has been, and what lies outside its trees."""

from __future__ import annotations

import os
from typing import NamedTuple

from truth_git.git.repo import Repo


class Move(NamedTuple):
    #: Seconds since 1970.
    at: int
    commit: str
    #: Whether a plain commit or an amend made it, and not a checkout, pull, rebase or reset.
    is_commit: bool


def head_moves(repo: Repo, limit: int = 50) -> list[Move]:
    """This worktree's reflog, newest first."""
    options = ("-g", f"-n{limit}", "--no-show-signature", "--no-notes", "--date=unix", "--format=%H %gd %gs")
    moves = []
    for line in repo.run("log", *options, "HEAD", "--").stdout.decode(errors="replace").split("\n"):
        commit, selector, action, *_ = [*line.split(" "), "", ""]
        if (seconds := selector.partition("{")[2].rstrip("}")).isdecimal():
            moves.append(Move(int(seconds), commit, action.rstrip(":") == "commit"))
    return moves


def tip_at(repo: Repo, branch: str, moment: float) -> str | None:
    """By commit dates, which is a guess: a rebase changes them."""
    done = repo.run("rev-list", "-n1", "--first-parent", f"--min-age={int(moment)}", "--end-of-options", branch, "--")
    return done.stdout.decode().strip() or None


def ignored_paths(repo: Repo) -> list[str]:
    """A folder that is ignored whole is one entry, ending in a slash."""
    listed = repo.run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    return os.fsdecode(listed.stdout).split("\0")[:-1]
