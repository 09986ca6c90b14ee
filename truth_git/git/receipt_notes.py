"""The notes that carry receipts: one line a receipt, so that two notes merge as their union."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator

from truth_git.git.objects import LARGEST_BLOB
from truth_git.git.repo import GitError, Repo

REF = "refs/notes/truth"
_INCOMING = REF + "-incoming"


def exist(repo: Repo) -> bool:
    return repo.objects.info(REF) is not None


def lines_on(repo: Repo, commit: str, ref: str = REF) -> list[bytes]:
    # Git moves notes into folders as they grow in number.
    for depth in range(4):
        path = "/".join([*(commit[at : at + 2] for at in range(0, 2 * depth, 2)), commit[2 * depth :]])
        if info := repo.objects.info(f"{ref}:{path}"):
            if info[2] > LARGEST_BLOB:
                raise GitError(f"their note is larger than {LARGEST_BLOB >> 20} MB")
            return [line for line in (repo.objects.blob(info[0]) or b"").splitlines() if line.strip()]
    return []


def notes(repo: Repo) -> dict[str, str]:
    """The blob of the note on each commit."""
    listed = repo.git("notes", "--ref", REF, "list").decode().split()
    return dict(zip(listed[1::2], listed[::2], strict=True))


def _write(repo: Repo, *args: str, stdin: bytes = b"") -> str:
    """CI often has no identity, and nothing rests on whose the notes' commits are."""
    nobody = {f"GIT_{role}_{part}": "git-truth" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
    env = nobody if repo.run("var", "GIT_COMMITTER_IDENT").returncode else {}
    output = repo.git(*args, stdin=stdin, env=env)
    repo.close()
    return output.decode().strip()


def set_lines(repo: Repo, commit: str, lines: list[bytes], ref: str = REF) -> None:
    """No lines remove the note."""
    text = b"".join(line + b"\n" for line in sorted(set(lines)))
    _write(repo, "notes", "--ref", ref, "add", "-f", "-F", "-", commit, stdin=text)


def every_version(repo: Repo) -> Iterator[tuple[str, list[bytes]]]:
    """The blob and lines of each note that the ref holds or has held."""
    tips = [*_refs(repo), *repo.run("rev-list", "--walk-reflogs", REF, "--").stdout.decode().split()]
    listing = ("rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--stdin")
    for name in repo.git(*listing, stdin="\n".join(tips).encode()).decode().split() if tips else ():
        if (found := repo.objects.read(name)) and found.type == "blob":
            yield name, found.data.splitlines()


def start_afresh(repo: Repo, blobs: set[str], is_unwanted: Callable[[bytes], bool]) -> None:
    """Take the unwanted lines out of the notes that are one of `blobs`, and drop the ref's history and reflog."""
    for commit, blob in notes(repo).items():
        if blob in blobs and (note := repo.objects.read(blob)):
            set_lines(repo, commit, [line for line in note.data.splitlines() if not is_unwanted(line)])
    for ref in _refs(repo):
        if ref == REF:
            root = _write(repo, "commit-tree", "--no-gpg-sign", "-m", "Receipts", REF + "^{tree}")
            repo.git("update-ref", REF, root)
            repo.run("reflog", "expire", "--expire=all", REF)
        else:
            repo.git("update-ref", "-d", ref)


def _refs(repo: Repo) -> list[str]:
    """With any copy of a remote's notes that a killed process left."""
    return repo.git("for-each-ref", "--format=%(refname)", REF, _INCOMING + "*").decode().split()


def default_remote(repo: Repo) -> str:
    branch = os.fsdecode(repo.run("symbolic-ref", "-q", "--short", "HEAD").stdout).strip()
    remote = repo.config.get(f"branch.{branch}.remote", ["."])[-1]
    return "origin" if remote == "." else remote


def remote_refs(repo: Repo, remote: str) -> dict[str, str]:
    listed = os.fsdecode(repo.git("ls-remote", "--", remote, "refs/heads/*", REF)).split()
    return dict(zip(listed[1::2], listed[::2], strict=True))


def push_targets(repo: Repo, remote: str) -> list[str]:
    """Where a push to `remote` goes, which need not be where it is fetched from."""
    fetched, pushed = (repo.run("remote", "get-url", *more, "--", remote).stdout for more in ((), ("--push", "--all")))
    return [remote] if fetched == pushed else os.fsdecode(pushed).splitlines()


@contextlib.contextmanager
def copy_of(repo: Repo, remote: str, refs: dict[str, str]) -> Iterator[str]:
    """A ref that holds the notes of one remote and nothing else. At the end it is merged into this clone's."""
    ref = f"{_INCOMING}-{os.urandom(4).hex()}"
    plain = ("-q", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-filter", "--refmap=")
    if REF in refs:
        repo.git("fetch", *plain, "--", remote, f"+{REF}:{ref}")
        repo.close()
    try:
        yield ref
        if repo.objects.info(ref):
            _write(repo, "notes", "--ref", REF, "merge", "-q", "-s", "cat_sort_uniq", ref)
    finally:
        repo.git("update-ref", "-d", ref)


def push(repo: Repo, remote: str, ref: str) -> str:
    """Make `ref` the remote's notes. Returns why it was refused, if it was."""
    # The user's pre-push hook is about code, and none is pushed here.
    plain = ("-q", "--no-verify", "--no-follow-tags", "--no-recurse-submodules")
    done = repo.run("push", *plain, "--", remote, f"{ref}:{REF}")
    lines = done.stderr.decode(errors="replace").splitlines() or ["git push failed"]
    return next((line for line in lines if "rejected]" in line), lines[0]).strip() if done.returncode else ""
