"""Choosing commits as `git rev-list` does, and finding their notes."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from typing import IO

from truth_git.git.objects import Commit, parse_commit
from truth_git.git.repo import GitError, Repo


def frugal_env(repo: Repo, delta_cache: str) -> dict[str, str]:
    """For git processes that stay up through a whole history, each of which would grow to some 200 MB."""
    limits = {"deltaBaseCacheLimit": delta_cache, "packedGitLimit": "16m", "packedGitWindowSize": "1m"}
    given = [repo.env.get("GIT_CONFIG_PARAMETERS", ""), *(f"'core.{name}={size}'" for name, size in limits.items())]
    return repo.env | {"GIT_CONFIG_PARAMETERS": " ".join(given).strip()}


def walk(repo: Repo, args: Sequence[str]) -> Iterator[Commit]:
    """Streams the commits as they are stored, which no `--format` does. One that cannot be read has no tree."""
    env = frugal_env(repo, "4m")
    with tempfile.TemporaryFile() as errors:

        def start(*command: str, stdin: int | None = None) -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                ["git", *command], cwd=repo.cwd, env=env, stdin=stdin, stdout=subprocess.PIPE, stderr=errors
            )

        with start("rev-list", "--default", "HEAD", *args) as lister:
            assert lister.stdout
            with start("cat-file", "--batch", stdin=lister.stdout.fileno()) as reader:
                assert reader.stdout
                try:
                    while header := reader.stdout.readline().split():
                        yield _read_commit(repo, header, reader.stdout)
                    failed = reader.wait() or lister.wait()
                finally:
                    reader.kill()
                    lister.kill()
        if failed:
            errors.seek(0)
            raise GitError(_cause(errors.read().decode(errors="replace"), args))


def _read_commit(repo: Repo, header: list[bytes], stream: IO[bytes]) -> Commit:
    if len(header) == 3 and header[1] == b"commit" and header[2].isdigit():
        return parse_commit(header[0].decode(), stream.read(int(header[2]) + 1)[:-1])
    if header[1:] == [b"missing"] and len(header[0]) == len(repo.empty_tree):
        # The commit graph lets git walk past a commit whose object is lost.
        return Commit(header[0].decode(), "", (), "", "", "")
    raise GitError("give only rev-list options that choose commits, not ones that print them")


def _cause(errors: str, args: Sequence[str]) -> str:
    if errors.startswith("usage:"):
        return f"git rev-list does not understand: {' '.join(args)}"
    lines = errors.splitlines() or ["git rev-list failed"]
    return next((line for line in lines if line.startswith("fatal: ")), lines[0]).removeprefix("fatal: ")


def count(repo: Repo, args: Sequence[str]) -> int | None:
    if "--stdin" in args:
        return None
    answer = repo.run("-C", repo.cwd, "rev-list", "--default", "HEAD", "--count", *args).stdout.strip()
    return int(answer) if answer.isdigit() else None


def unpublished(repo: Repo, tips: Sequence[str], published: Sequence[str]) -> list[str]:
    """Arguments that choose what the user committed and no remote is known to have."""
    address = os.fsdecode(repo.git("var", "GIT_COMMITTER_IDENT")).partition("<")[2].partition(">")[0]
    mine = ["--fixed-strings", "--regexp-ignore-case", f"--committer=<{address}>"]
    return [*mine, *tips, "--not", *published, "--remotes", "--"]


def shallow_commits(repo: Repo) -> frozenset[str]:
    """The commits at which this clone's history is cut off."""
    try:
        with open(os.path.join(repo.common_dir, "shallow"), encoding="ascii") as file:
            return frozenset(file.read().split())
    except FileNotFoundError:
        return frozenset()


def notes_refs(repo: Repo) -> dict[str, str]:
    """Each ref under refs/notes, with the commit that it points at."""
    listed = os.fsdecode(repo.git("for-each-ref", "--format=%(refname) %(objectname)", "refs/notes/"))
    return {name: tip for name, _, tip in (line.rpartition(" ") for line in listed.split("\n") if line)}


def notes_in(repo: Repo, tip: str) -> Iterator[tuple[str, str]]:
    """Pairs of an annotated object and the blob of its note."""
    for record in os.fsdecode(repo.git("ls-tree", "-r", "-z", "--full-tree", tip)).split("\0")[:-1]:
        about, _, path = record.partition("\t")
        yield path.replace("/", ""), about.rpartition(" ")[2]


def pager_command(repo: Repo) -> str | None:
    """The pager that git would use for `git truth`."""
    chosen = repo.config.get("pager.truth", ["true"])[-1]
    if chosen.lower() in ("false", "no", "off", "0"):
        return None
    if chosen.lower() in ("true", "yes", "on", "1") or "GIT_PAGER" in repo.env:
        chosen = os.fsdecode(repo.run("var", "GIT_PAGER").stdout).strip()
    return None if chosen in ("", "cat") else chosen


def find_commit(repo: Repo, revision: str) -> Commit:
    # Resolved first, since `:/text` would take a suffix for part of its pattern.
    named = repo.objects.info(revision)
    commit = repo.objects.commit(named[0]) if named else None
    if commit is None:
        raise GitError(f"unknown revision: {revision}")
    return commit
