"""Where HEAD has been, and what lies outside its trees."""

import os
import re
from collections.abc import Iterable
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


def local_tips(repo: Repo) -> tuple[str, ...]:
    """The commits that HEAD and the branches are on."""
    return tuple(dict.fromkeys(repo.run("rev-parse", "--revs-only", "--branches", "HEAD").stdout.decode().split()))


def commits_since(repo: Repo, tips: Iterable[str], branches_aside: Iterable[str], limit: int) -> list[str]:
    """What HEAD and the branches have gained since they were on `tips`, newest first."""
    choice = (*(f"--exclude={branch}" for branch in branches_aside), "--branches", "HEAD")
    known = "".join(f"^{tip}\n" for tip in tips).encode()
    listed = repo.git("rev-list", "--ignore-missing", f"-n{limit}", *choice, "--stdin", "--", stdin=known)
    return listed.decode().split()


def is_on_a_remote(repo: Repo, commit: str) -> bool:
    return not repo.git("rev-list", "-n1", commit, "--not", "--remotes", "--")


def other_worktrees(repo: Repo) -> list[tuple[str, str]]:
    """The folder and the branch of each that is on one."""
    listed = os.fsdecode(repo.git("worktree", "list", "--porcelain", "-z"))
    found = re.findall("worktree ([^\0]+)\0HEAD \\w+\0branch refs/heads/([^\0]+)", listed)
    return [(path, branch) for path, branch in found if os.path.realpath(path) != repo.top]
