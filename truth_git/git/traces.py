"""Where a word stands in a tree, and who has changed some lines."""

import os
from typing import NamedTuple

from truth_git.git.repo import GitError, Repo
from truth_git.git.search import GREP, Match


class Touch(NamedTuple):
    commit: str
    author: str
    #: The author's date, as YYYY-MM-DD.
    date: str


def every_match(repo: Repo, tree: str, pattern: str) -> tuple[list[Match], bool]:
    """Every line that matches an extended pattern in any case, and whether every file could be searched."""
    done = repo.run(*GREP, "-E", "-n", "-i", "-e", pattern, tree, "--", ":/")
    found, output, at = [], done.stdout, 0
    # A path may hold a line end, so the NULs are found first.
    while (middle := output.find(b"\0", at)) >= 0 and (end := output.find(b"\n", middle)) >= 0:
        line, _, text = output[middle + 1 : end].partition(b"\0")
        found.append(Match(os.fsdecode(output[at + len(tree) + 1 : middle]), int(line), text.decode(errors="replace")))
        at = end + 1
    return found, done.returncode in (0, 1) and not done.stderr


def touches(repo: Repo, commit: str, path: str, first: int, last: int, timeout: float) -> list[Touch] | None:
    """The commits that changed these lines, newest first. None if git could not tell in time."""
    options = ("-s", "--no-show-signature", "--no-notes", "--no-color", "--format=%x00%H%x00%aN%x00%as")
    try:
        output = repo.git("log", *options, f"-L{first},{last}:{path}", commit, timeout=timeout)
    except GitError:
        return None
    rows = (row.split("\0") for row in output.decode(errors="replace").split("\n"))
    return [Touch(*row[1:]) for row in rows if len(row) == 4]
