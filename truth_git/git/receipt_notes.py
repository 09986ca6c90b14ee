"""The notes that carry receipts: one line a receipt, so that two notes merge as their union."""

from __future__ import annotations

import os

from truth_git.git.objects import LARGEST_BLOB
from truth_git.git.repo import GitError, Repo

REF = "refs/notes/truth"
_INCOMING = REF + "-incoming"


def exist(repo: Repo) -> bool:
    return repo.objects.info(REF) is not None


def lines_on(repo: Repo, commit: str) -> list[bytes]:
    # Git moves notes into folders as they grow in number.
    for depth in range(4):
        path = "/".join([*(commit[at : at + 2] for at in range(0, 2 * depth, 2)), commit[2 * depth :]])
        if info := repo.objects.info(f"{REF}:{path}"):
            if info[2] > LARGEST_BLOB:
                raise GitError(f"their note is larger than {LARGEST_BLOB >> 20} MB")
            return [line for line in (repo.objects.blob(info[0]) or b"").splitlines() if line.strip()]
    return []


def notes(repo: Repo) -> dict[str, str]:
    """The blob of the note on each commit."""
    listed = repo.git("notes", "--ref", REF, "list").decode().split()
    return dict(zip(listed[1::2], listed[::2], strict=True))


def _write(repo: Repo, *args: str, stdin: bytes = b"") -> None:
    """CI often has no identity, and nothing rests on whose the notes' commits are."""
    nobody = {f"GIT_{role}_{part}": "git-truth" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
    env = nobody if repo.run("var", "GIT_COMMITTER_IDENT").returncode else {}
    repo.git("notes", "--ref", REF, *args, stdin=stdin, env=env)
    repo.close()


def add_lines(repo: Repo, commit: str, lines: list[bytes]) -> None:
    known = set(lines_on(repo, commit))
    if not known.issuperset(lines):
        _write(repo, "add", "-f", "-F", "-", commit, stdin=b"\n".join(sorted(known.union(lines))) + b"\n")


def default_remote(repo: Repo) -> str:
    branch = os.fsdecode(repo.run("symbolic-ref", "-q", "--short", "HEAD").stdout).strip()
    remote = repo.config.get(f"branch.{branch}.remote", ["."])[-1]
    return "origin" if remote == "." else remote


def remote_refs(repo: Repo, remote: str) -> dict[str, str]:
    listed = os.fsdecode(repo.git("ls-remote", "--", remote, "refs/heads/*", REF)).split()
    return dict(zip(listed[1::2], listed[::2], strict=True))


def fetch_and_merge(repo: Repo, remote: str) -> None:
    plain = ("-q", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-filter", "--refmap=")
    repo.git("fetch", *plain, "--", remote, f"+{REF}:{_INCOMING}")
    try:
        _write(repo, "merge", "-q", "-s", "cat_sort_uniq", _INCOMING)
    finally:
        repo.git("update-ref", "-d", _INCOMING)


def push(repo: Repo, remote: str) -> str:
    """Why it was refused, if it was."""
    # The user's pre-push hook is about code, and none is pushed here.
    done = repo.run("push", "-q", "--no-verify", "--no-follow-tags", "--no-recurse-submodules", "--", remote, REF)
    lines = done.stderr.decode(errors="replace").splitlines() or ["git push failed"]
    return next((line for line in lines if "rejected]" in line), lines[0]).strip() if done.returncode else ""
