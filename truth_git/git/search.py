"""Questions about a whole tree or about history. Each answers None where git could not tell in time."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from truth_git.git.repo import GitError, Repo

_PLAIN = "--no-color --no-column --no-line-number --full-name --no-textconv --no-recurse-submodules".split()
#: Text files only, in one format whatever the user's config says.
GREP = ("grep", "-z", "-I", *_PLAIN)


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
    repo: Repo,
    tree: str,
    pattern: str | set[str],
    skipped_suffixes: Iterable[str],
    timeout: float,
    among: list[str] | None = None,
) -> Searched | None:
    """The first few lines of each text file that match an extended pattern, or one of a set of texts, in any case."""
    if among == []:
        return Searched([], [])
    chosen = _only(among) if among else [f":(top,exclude)*.{suffix}" for suffix in skipped_suffixes]
    wanted = ["-E", f"-e{pattern}"] if isinstance(pattern, str) else ["-F", *(f"-e{text}" for text in pattern)]
    try:
        done = repo.run(*GREP, "-n", "-i", "-m5", *wanted, tree, "--", *chosen, timeout=timeout)
    except GitError:
        return None
    rows = [row[len(tree) + 1 :].split(b"\0", 2) for row in done.stdout.split(b"\n")[:2000]]
    found = [Match(os.fsdecode(row[0]), int(row[1]), row[2].decode(errors="replace")) for row in rows if len(row) == 3]
    # Git goes on past a blob that it cannot read, and only names it on stderr.
    complaints = os.fsdecode(done.stderr).splitlines()
    unread = [line.partition(f"{tree}:")[2].rpartition("'")[0] for line in complaints]
    return Searched(found, unread) if found or (done.returncode == 1 and all(unread)) else None


def paths_in(repo: Repo, tree: str) -> list[str] | None:
    done = repo.run("ls-tree", "-r", "-z", "--name-only", "--full-tree", tree)
    return os.fsdecode(done.stdout).split("\0")[:-1] if done.returncode == 0 else None


def unstaged_state(repo: Repo, path: str) -> str | None:
    """Why a file of the working tree is not in the staged change: "untracked", "ignored" or "not staged"."""
    listed = repo.run("status", "--porcelain", "-z", "--ignored=matching", "-uall", "--", *_only([path]))
    code = listed.stdout[:2]
    return {b"??": "untracked", b"!!": "ignored"}.get(code, "not staged" if code[1:].strip() else None)


def unstaged_paths(repo: Repo) -> dict[str, bool]:
    """Files that are untracked, which map to True, or that differ from the index."""
    listed = repo.run("ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard")
    return {row[2:]: row[0] == "?" for row in os.fsdecode(listed.stdout).split("\0")[:-1]}


def recent_commits(repo: Repo, tips: Iterable[str], limit: int) -> list[str]:
    return repo.run("rev-list", f"-n{limit}", *tips, "--").stdout.decode().split()


def unstaged_file_with(repo: Repo, word: str, unstaged: dict[str, bool]) -> str | None:
    """Of `unstaged_paths`, one with an edit to a line that holds `word`, or an untracked one that holds it."""
    untracked = [path for path, is_untracked in unstaged.items() if is_untracked]
    edits = ("diff-files", "-z", "--name-only", "--no-ext-diff", "--no-textconv", f"-G{re.escape(word)}")
    edited = repo.run(*edits).stdout if len(untracked) < len(unstaged) else b""
    if not edited and untracked:
        edited = repo.run(*GREP, "-l", "-F", "--untracked", "-e", word, "--", *_only(untracked[:500])).stdout
    return os.fsdecode(edited.partition(b"\0")[0]) or None
