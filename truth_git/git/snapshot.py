"""The working tree as a tree, found without writing to the index or to the repository's objects."""

import contextlib
import os
import stat
import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.git import line_ends, nested, stores
from truth_git.git.diff import SUBMODULE_MODE
from truth_git.git.nested import Excluder
from truth_git.git.objects import LARGEST_BLOB
from truth_git.git.pairs import Pair, pair_on_head
from truth_git.git.repo import Repo

# A copy of the index must not write shared indexes, fire hooks, or take anyone's word that a file is unchanged.
PLAIN_INDEX = (
    *("-c", "core.splitIndex=false", "-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false"),
    *("-c", "core.ignoreStat=false", "-c", "core.safecrlf=false", "-c", "index.skipHash=true"),
)
_CHANGES = ("diff-files", "--raw", "--no-renames", "--ignore-submodules=none")


class Snapshot(NamedTuple):
    tree: str
    #: Every path of the tree that is on disk.
    paths: list[bytes]
    #: What no tree can show: submodules with files of their own, and untracked repositories. Each ends in a slash.
    unseen: tuple[str, ...]
    #: The file system's clock, in nanoseconds, before anything was read.
    taken: int
    untracked: frozenset[str] = frozenset()


def fingerprint(repo: Repo, exclude: Excluder = lambda _: ()) -> Snapshot:
    """The tree that `git add -A` would stage, less the untracked paths that `exclude` picks. No content is stored."""
    return _take(repo, stores.FINGERPRINTS, exclude)


def take_snapshot(repo: Repo, store: str, leave_out: Callable[[str], bool] | None) -> Snapshot:
    return _take(repo, store, lambda untracked: set(filter(leave_out, untracked)) if leave_out else ())


def amended(repo: Repo, tree: str, entries: bytes) -> str:
    """A fingerprint with other entries, given as to `update-index -z --index-info`."""
    with stores.workspace(repo) as (folder, temporary):
        index = _IndexCopy(repo, os.path.join(folder, stores.FINGERPRINTS), temporary)
        index.git("read-tree", "--no-sparse-checkout", tree)
        index.git("update-index", "-z", "--index-info", stdin=entries)
        return index.git("write-tree", "--missing-ok").decode().strip()


def without(repo: Repo, tree: str, paths: Iterable[str]) -> str:
    entries = os.fsencode("".join(f"0 {tree}\t{path}\0" for path in paths))
    return amended(repo, tree, entries) if entries else tree


def with_line_ends(repo: Repo, snapshot: Snapshot, matter_to: Callable[[str], bool]) -> Snapshot:
    """A run reads a file as it is on disk, though git would store it with other line ends."""
    if not line_ends.may_convert(repo, snapshot.paths):
        return snapshot
    entries = line_ends.as_on_disk(repo, [path for path in snapshot.paths if matter_to(os.fsdecode(path))])
    return snapshot._replace(tree=amended(repo, snapshot.tree, entries)) if entries else snapshot


def worktree_tree(repo: Repo) -> str:
    """The working tree with its content, which `with_worktrees(repo)` can read for the next two days."""
    return take_snapshot(repo, stores.SCRATCH, None).tree


def with_worktrees(repo: Repo) -> Repo:
    """The same repository, able to read what `worktree_tree` has kept. The caller closes it."""
    return Repo.discover(repo.cwd, env=repo.env | stores.reading(repo, stores.SCRATCH))


def worktree_pair(repo: Repo) -> tuple[Repo, Pair]:
    """HEAD against the working tree, and a repository that can read both. The caller closes it."""
    tree = worktree_tree(repo)
    reader = with_worktrees(repo)
    return reader, pair_on_head(reader, tree)


def touched_since(folder: str, paths: Iterable[bytes], moment: int) -> list[str]:
    """Files written or removed since then, even if they were put back as they were: no program can set ctime."""
    top = os.fsencode(folder) + b"/"
    clock = "st_mtime_ns" if os.name == "nt" else "st_ctime_ns"
    touched = []
    for path in paths:
        try:
            found = os.lstat(top + path)
            if getattr(found, clock) > moment and not stat.S_ISDIR(found.st_mode):
                touched.append(os.fsdecode(path))
        except OSError:
            touched.append(os.fsdecode(path))
    return touched


class _IndexCopy:
    def __init__(self, repo: Repo, store: str, temporary: str) -> None:
        self._repo = repo
        copy = os.path.join(temporary, "index")
        if os.path.exists(repo.index_file):
            with open(repo.index_file, "rb") as source, open(copy, "wb") as target:
                target.write(source.read())
                written = os.fstat(source.fileno()).st_mtime_ns
            # Git trusts a file's size and time only if the file is older than the index.
            os.utime(copy, ns=(written, written))
        os.makedirs(store, exist_ok=True)
        self._env = {"GIT_INDEX_FILE": copy, "GIT_OBJECT_DIRECTORY": store}
        self._env |= stores.alternates(repo, [repo.objects_dir])
        # The LFS filter keeps a copy of all that it reads.
        self._options = (*PLAIN_INDEX, "-c", f"lfs.storage={os.path.join(temporary, 'lfs')}")

    def git(self, *args: str, stdin: bytes = b"") -> bytes:
        return self._repo.git(*self._options, *args, stdin=stdin, env=self._env)

    def listing(self, *args: str) -> list[bytes]:
        return self.git(*args, "-z").split(b"\0")[:-1]

    def update(self, paths: Iterable[bytes], *options: str) -> None:
        if listed := b"".join(path + b"\0" for path in paths):
            self.git("update-index", *options, "-z", "--stdin", stdin=listed)


def _take(repo: Repo, store: str, exclude: Excluder) -> Snapshot:
    """The working tree, written to one of the `stores`. Only the scratch store keeps content."""
    if repo.work_tree is None:
        raise TruthError("this needs a working tree, and there is none here")
    top = os.fsencode(repo.work_tree) + b"/"
    with stores.workspace(repo) as (folder, temporary):
        taken = os.stat(temporary).st_mtime_ns
        index = _IndexCopy(repo, os.path.join(folder, store), temporary)
        # Both walk the whole tree, so they go side by side.
        early: list[list[bytes]] = []
        walker = threading.Thread(target=_try_changes, args=(index, early))
        walker.start()
        listed = index.listing("ls-files", "-v", "--cached", "--others", "--exclude-standard")
        paths = [entry[2:] for entry in listed if entry[0] not in b"?Ss"]
        flagged = [entry for entry in listed if entry[0] in b"hSs"]
        walker.join()
        # Outside a sparse checkout's cone a file is absent, not deleted.
        skipped = [entry[2:] for entry in flagged if entry[0] in b"Ss" and os.path.lexists(top + entry[2:])]
        index.update([entry[2:] for entry in flagged if entry[0] in b"hs"], "--no-assume-unchanged")
        index.update(skipped, "--no-skip-worktree")
        untracked = [os.fsdecode(entry[2:]) for entry in listed if entry[0] in b"?"]
        left_out = exclude(untracked)
        untracked = [path for path in untracked if path not in left_out]
        # A name that ends in a slash is a repository of its own.
        new = [os.fsencode(path) for path in untracked if not path.endswith("/")]

        raw = early[0] if early and not flagged else index.listing(*_CHANGES)
        changes = {path: fields.decode().split() for fields, path in zip(raw[::2], raw[1::2], strict=True)}
        deleted = {path for path, fields in changes.items() if fields[4] == "D" or not os.path.lexists(top + path)}
        present = [path for path in changes if path not in deleted] + new
        kept = {path for path in present if store == stores.SCRATCH and _is_readable(top + path)}
        index.update(deleted, "--force-remove")
        index.update(kept, "--add", "--remove", "--replace")
        index.update([path for path in present if path not in kept], "--add", "--remove", "--replace", "--info-only")
        tree = index.git("write-tree", "--missing-ok").decode().strip()
    submodules = [os.fsdecode(path) for path, fields in changes.items() if fields[1] == SUBMODULE_MODE]
    paths = [path for path in paths if path not in deleted] if deleted else paths
    unseen = _unseen(repo, submodules, untracked, exclude) if store == stores.FINGERPRINTS else ()
    return Snapshot(tree, paths + skipped + new, unseen, taken, frozenset(untracked))


def _try_changes(index: _IndexCopy, answers: list[list[bytes]]) -> None:
    """A failure is met again, and reported, by the caller."""
    with contextlib.suppress(TruthError):
        answers.append(index.listing(*_CHANGES))


def _is_readable(path: bytes) -> bool:
    """A file too large to be read as evidence is not worth a copy."""
    try:
        return os.lstat(path).st_size <= LARGEST_BLOB
    except OSError:
        return False


def _unseen(repo: Repo, submodules: list[str], untracked: list[str], exclude: Excluder) -> tuple[str, ...]:
    dirty = [path + "/" for path in submodules if nested.has_loose_files(repo, path, exclude)]
    return (*dirty, *nested.foreign_repositories(repo, [path for path in untracked if path.endswith("/")]))


def paths_between(repo: Repo, tested: list[str], tree: str) -> dict[str, dict[str, str]]:
    """For each fingerprint that can still be read, the paths at which `tree` differs: A(dded), D(eleted) or M."""
    env = stores.reading(repo, stores.FINGERPRINTS) | {"GIT_INDEX_FILE": os.path.join(repo.truth_dir, "no-index")}
    command = ("diff-tree", "-r", "-z", "--name-status", "--no-renames", "--ignore-submodules=none", "--stdin")
    answers: dict[str, dict[str, str]] = {tree: {}} if tree in tested else {}
    waiting = [one for one in dict.fromkeys(tested) if one != tree]
    while waiting:
        done = repo.run(*command, stdin="".join(f"{one} {tree}\n#\n" for one in waiting).encode(), env=env)
        output, at = os.fsdecode(done.stdout), 0
        # Git echoes the "#" line after each answer, and dies in the middle of one whose subtree has been pruned.
        while waiting:
            one = waiting.pop(0)
            readable = output.startswith(f"{one} {tree}\n", at)
            at += readable * (len(one) + len(tree) + 2)
            paths = {}
            while output[at + 1 : at + 2] == "\0" and (end := output.find("\0", at + 2)) > 0:
                paths[output[at + 2 : end]] = output[at] if output[at] in "AD" else "M"
                at = end + 1
            if not output.startswith("#\n", at):
                break
            at += 2
            if readable:
                answers[one] = paths
    return answers
