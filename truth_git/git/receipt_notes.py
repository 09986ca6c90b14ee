"""The notes that carry receipts: one line a receipt, so that two notes merge as their union."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator
from itertools import chain

from truth_git.git.objects import LARGEST_BLOB
from truth_git.git.repo import GitError, Repo
from truth_git.git.walk import notes_in

#: Where a remote has them, and where git's own fetch may put them in a clone.
REF = "refs/notes/truth"
#: Those of every remote. It is not under refs/notes, which people push whole to any one of them.
KEPT = "refs/truth/receipts"
_INCOMING = REF + "-incoming"


def tips(repo: Repo) -> dict[str, str]:
    """This clone's refs that hold receipts, with their commits."""
    return {ref: info[0] for ref in (KEPT, REF) if (info := repo.objects.info(ref))}


def all_lines_on(repo: Repo, commit: str) -> list[bytes]:
    return list(dict.fromkeys(line for ref in tips(repo) for line in lines_on(repo, commit, ref)))


def lines_on(repo: Repo, commit: str, ref: str) -> list[bytes]:
    # Git moves notes into folders as they grow in number.
    for depth in range(4):
        path = "/".join([*(commit[at : at + 2] for at in range(0, 2 * depth, 2)), commit[2 * depth :]])
        if info := repo.objects.info(f"{ref}:{path}"):
            if info[2] > LARGEST_BLOB:
                raise GitError(f"their note is larger than {LARGEST_BLOB >> 20} MB")
            return [line for line in (repo.objects.blob(info[0]) or b"").splitlines() if line.strip()]
    return []


def notes(repo: Repo, ref: str = KEPT) -> dict[str, str]:
    """The blob of the note on each commit."""
    return dict(notes_in(repo, ref)) if repo.objects.info(ref) else {}


def _write(repo: Repo, *args: str, stdin: bytes = b"") -> str:
    """CI often has no identity, and nothing rests on whose the notes' commits are."""
    nobody = {f"GIT_{role}_{part}": "git-truth" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
    env = nobody if repo.run("var", "GIT_COMMITTER_IDENT").returncode else {}
    output = repo.git(*args, stdin=stdin, env=env)
    repo.close()
    return output.decode().strip()


def set_lines(repo: Repo, commit: str, lines: list[bytes], ref: str) -> None:
    """No lines remove the note."""
    text = b"".join(line + b"\n" for line in sorted(set(lines)))
    _write(repo, "notes", "--ref", ref, "add", "-f", "-F", "-", commit, stdin=text)


def every_version(repo: Repo) -> Iterator[tuple[str, list[bytes]]]:
    """The blob and lines of each note that this clone holds or has held."""
    logged = (repo.run("rev-list", "--walk-reflogs", ref, "--").stdout.decode().split() for ref in tips(repo))
    starts = [*tips(repo), *_left_behind(repo), *chain.from_iterable(logged)]
    listing = ("rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--stdin")
    for name in repo.git(*listing, stdin="\n".join(starts).encode()).decode().split() if starts else ():
        if (found := repo.objects.read(name)) and found.type == "blob":
            yield name, found.data.splitlines()


def start_afresh(repo: Repo, blobs: set[str], is_unwanted: Callable[[bytes], bool]) -> None:
    """Take the unwanted lines out of the notes that are one of `blobs`, and drop their history and reflog."""
    for ref, tip in tips(repo).items():
        with _scratch_ref(repo) as copy:
            repo.git("update-ref", copy, tip)
            for commit, blob in notes(repo, ref).items():
                if blob in blobs and (note := repo.objects.read(blob)):
                    set_lines(repo, commit, [line for line in note.data.splitlines() if not is_unwanted(line)], copy)
            root = _write(repo, "commit-tree", "--no-gpg-sign", "-m", "Receipts", copy + "^{tree}")
            _write(repo, "update-ref", ref, root)
            repo.run("reflog", "expire", "--expire=all", ref)
    for ref in _left_behind(repo):
        repo.git("update-ref", "-d", ref)


def _left_behind(repo: Repo) -> list[str]:
    """Scratch refs of a process that was killed."""
    return repo.git("for-each-ref", "--format=%(refname)", _INCOMING + "*").decode().split()


@contextlib.contextmanager
def _scratch_ref(repo: Repo) -> Iterator[str]:
    """Git edits notes only under refs/notes."""
    ref = f"{_INCOMING}-{os.urandom(4).hex()}"
    try:
        yield ref
    finally:
        repo.git("update-ref", "-d", ref)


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
    plain = ("-q", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-filter", "--refmap=")
    with _scratch_ref(repo) as ref:
        if REF in refs:
            repo.git("fetch", *plain, "--", remote, f"+{REF}:{ref}")
            repo.close()
        yield ref
        if repo.objects.info(ref):
            if kept := tips(repo).get(KEPT, ""):
                _write(repo, "notes", "--ref", ref, "merge", "-q", "-s", "cat_sort_uniq", KEPT)
            _write(repo, "update-ref", KEPT, ref, kept)


def push(repo: Repo, remote: str, ref: str) -> str:
    """Make `ref` the remote's notes. Returns why it was refused, if it was."""
    # The user's pre-push hook is about code, and none is pushed here.
    plain = ("-q", "--no-verify", "--no-follow-tags", "--no-recurse-submodules")
    done = repo.run("push", *plain, "--", remote, f"{ref}:{REF}")
    lines = done.stderr.decode(errors="replace").splitlines() or ["git push failed"]
    return next((line for line in lines if "rejected]" in line), lines[0]).strip() if done.returncode else ""
