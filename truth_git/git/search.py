"""Questions about a whole tree or about history. Each answers None where git could not tell in time."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import NamedTuple

from truth_git.git.repo import GitError, Repo


class Match(NamedTuple):
    path: str
    line: int
    text: str


class Searched(NamedTuple):
    matches: list[Match]
    #: Files whose content this clone lacks.
    unread: list[str]


def _only(paths: Iterable[str]) -> list[str]:
    return [f":(top,literal){path}" for path in paths]


def grep(
    repo: Repo, tree: str, pattern: str, skipped_suffixes: Iterable[str], timeout: float, among: list[str] | None = None
) -> Searched | None:
    """The first few lines of each text file that match an extended pattern, in any case."""
    if among == []:
        return Searched([], [])
    chosen = _only(among) if among else [f":(top,exclude)*.{suffix}" for suffix in skipped_suffixes]
    options = ("-z", "-n", "-I", "-i", "-E", "-m5", "--no-color", "--no-column", "--full-name", "--no-textconv")
    try:
        done = repo.run(
            "grep", *options, "--no-recurse-submodules", "-e", pattern, tree, "--", *chosen, timeout=timeout
        )
    except GitError:
        return None
    rows = [row[len(tree) + 1 :].split(b"\0", 2) for row in done.stdout.split(b"\n")[:2000]]
    found = [Match(os.fsdecode(row[0]), int(row[1]), row[2].decode(errors="replace")) for row in rows if len(row) == 3]
    # Git goes on past a blob that it cannot read, and only names it on stderr.
    complaints = os.fsdecode(done.stderr).splitlines()
    unread = [line.partition(f"{tree}:")[2].rpartition("'")[0] for line in complaints]
    return Searched(found, unread) if found or (done.returncode == 1 and all(unread)) else None


def occurs(repo: Repo, tree: str, text: str, folders: Iterable[str]) -> bool:
    """Stops at the first file that holds `text`."""
    prefixes = tuple(f"{folder}/" for folder in folders)
    among = repo.sieve.paths_with(tree, text, lambda path: path.startswith(prefixes))
    options = ("-q", "-I", "-F", "--no-textconv", "--no-recurse-submodules")
    return among != [] and repo.run("grep", *options, "-e", text, tree, "--", *_only(among or prefixes)).returncode == 0


def paths_in(repo: Repo, tree: str) -> list[str] | None:
    done = repo.run("ls-tree", "-r", "-z", "--name-only", "--full-tree", tree)
    return os.fsdecode(done.stdout).split("\0")[:-1] if done.returncode == 0 else None


def unstaged_state(repo: Repo, path: str) -> str | None:
    """Why a file of the working tree is not in the staged change: "untracked", "ignored" or "not staged"."""
    listed = repo.run("status", "--porcelain", "-z", "--ignored=matching", "-uall", "--", *_only([path]))
    code = listed.stdout[:2]
    return {b"??": "untracked", b"!!": "ignored"}.get(code, "not staged" if code[1:].strip() else None)


def unstaged_paths(repo: Repo) -> list[str]:
    """Files that are untracked, or differ from the index."""
    listed = repo.run("ls-files", "-z", "--modified", "--others", "--exclude-standard")
    return list(dict.fromkeys(os.fsdecode(listed.stdout).split("\0")[:-1]))


def unstaged_file_with(repo: Repo, word: str) -> str | None:
    paths = _only(unstaged_paths(repo)[:500])
    found = repo.run("grep", "-z", "-l", "-I", "-F", "--untracked", "-e", word, "--", *paths).stdout if paths else b""
    return os.fsdecode(found.partition(b"\0")[0]) or None


def recent_commits(repo: Repo, tips: Iterable[str], limit: int) -> list[str]:
    return repo.run("rev-list", f"-n{limit}", *tips, "--").stdout.decode().split()


def recent_messages(repo: Repo, tips: Iterable[str], limit: int) -> dict[str, str]:
    """By commit, newest first, without merges."""
    listed = repo.run("rev-list", f"-n{limit}", "--no-merges", "--no-commit-header", "--format=%x00%H %B", *tips, "--")
    return dict(entry.partition(" ")[::2] for entry in listed.stdout.decode(errors="replace").split("\0")[1:])


def paths_changed_by(repo: Repo, commit: str) -> list[str]:
    listed = repo.run("diff-tree", "-r", "-z", "--name-only", "--root", "--no-commit-id", commit)
    return os.fsdecode(listed.stdout).split("\0")[:-1]
