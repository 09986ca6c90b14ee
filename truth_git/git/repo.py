"""A repository, as git itself sees it."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping
from functools import cached_property
from subprocess import PIPE
from typing import TYPE_CHECKING, Self

from truth_git.errors import TruthError
from truth_git.git.diff import DiffReader
from truth_git.git.objects import ObjectReader

if TYPE_CHECKING:
    from truth_git.git.sieve import Sieve

_EMPTY_TREES = {
    "sha1": "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
    "sha256": "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
}
# Checking never fetches, never takes a lock that it can do without, and reads objects as they are stored.
_QUIET_ENV = {"GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_REPLACE_OBJECTS": "1"}
LIST_CONFIG = ("config", "-z", "--list")


class GitError(TruthError):
    """A git command failed."""


def run_git(
    args: tuple[str, ...], cwd: str, env: Mapping[str, str], stdin: bytes = b"", timeout: float | None = None
) -> subprocess.CompletedProcess[bytes]:
    return _finish(_start(args, cwd, env), stdin, timeout)


def _start(args: tuple[str, ...], cwd: str, env: Mapping[str, str]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(["git", *args], cwd=cwd, env=env, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    except OSError as error:
        raise GitError(f"cannot run git in {cwd}: {error.strerror}") from error


def _finish(
    process: subprocess.Popen[bytes], stdin: bytes = b"", timeout: float | None = None
) -> subprocess.CompletedProcess[bytes]:
    with process:
        try:
            stdout, stderr = process.communicate(stdin, timeout)
        except subprocess.TimeoutExpired as error:
            raise GitError(f"git took more than {timeout} s") from error
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def _output(done: subprocess.CompletedProcess[bytes]) -> bytes:
    if done.returncode == 0:
        return done.stdout
    lines = done.stderr.decode(errors="replace").splitlines()
    cause = next((line for line in lines if line.startswith("fatal: ")), lines[0] if lines else "git failed")
    raise GitError(cause.removeprefix("fatal: "))


def parse_config(listed: bytes) -> dict[str, list[str]]:
    """Every value of every key that `git config -z` prints. A key with no value reads as "true"."""
    values: dict[str, list[str]] = {}
    for entry in os.fsdecode(listed).split("\0")[:-1]:
        key, has_value, value = entry.partition("\n")
        values.setdefault(key, []).append(value if has_value else "true")
    return values


class Repo:
    """Paths are absolute. `work_tree` is None in a bare repository."""

    def __init__(self, cwd: str, env: Mapping[str, str]) -> None:
        self.cwd = cwd
        self.env = dict(env)
        self._begun: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}
        asked = ["--git-dir", "--git-common-dir", "--git-path", "index", "--git-path", "objects"]
        asked += ["--show-object-format", "--is-inside-work-tree", "--show-cdup"]
        answer = _output(run_git(("rev-parse", "--path-format=absolute", *asked), cwd, self.env))
        lines = os.fsdecode(answer).split("\n")
        self.git_dir, self.common_dir, self.index_file, self.objects_dir, self.object_format = lines[:5]
        self.work_tree = os.path.realpath(os.path.join(cwd, lines[6])) if lines[5] == "true" else None
        # Git hands hooks relative paths, which would break once a command runs from the top.
        for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
            if name in self.env:
                self.env[name] = os.path.join(cwd, self.env[name])

    @classmethod
    def discover(cls, path: str | os.PathLike[str] = ".", env: Mapping[str, str] | None = None) -> Self:
        """The repository that git finds from `path`, with `env` added to the environment of every command."""
        return cls(os.path.abspath(path), {**os.environ, **_QUIET_ENV, **(env or {})})

    @property
    def top(self) -> str:
        """Where commands run, so that paths are relative to the root of the tree."""
        return self.work_tree or self.cwd

    @property
    def truth_dir(self) -> str:
        return os.path.join(self.common_dir, "truth")

    @property
    def empty_tree(self) -> str:
        return _EMPTY_TREES[self.object_format]

    def begin(self, *args: str) -> None:
        """Start a command now, for a later `run` with the same arguments to collect."""
        if args not in self._begun:
            self._begun[args] = _start(args, self.top, self.env)

    def run(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, timeout: float | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        """Run git and leave its status to the caller."""
        if not env and args in self._begun:
            return _finish(self._begun.pop(args), stdin, timeout)
        return run_git(args, self.top, {**self.env, **(env or {})}, stdin, timeout)

    def git(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, timeout: float | None = None
    ) -> bytes:
        """Git's output, or GitError with the cause that git gave."""
        return _output(self.run(*args, stdin=stdin, env=env, timeout=timeout))

    @cached_property
    def config(self) -> dict[str, list[str]]:
        return parse_config(self.git(*LIST_CONFIG))

    @cached_property
    def objects(self) -> ObjectReader:
        return ObjectReader(self.top, self.env)

    @cached_property
    def diffs(self) -> DiffReader:
        # With no index to load, git starts five times sooner in a large repository.
        env = {**self.env, "GIT_INDEX_FILE": os.path.join(self.git_dir, "no-such-index")}
        return DiffReader(self.top, env, self.git, lambda name: self.objects.info(name))

    @cached_property
    def sieve(self) -> Sieve:
        from truth_git.git.sieve import Sieve

        return Sieve(self.git, lambda name, largest: self.objects.read(name, largest))

    def close(self) -> None:
        """Stop the long-lived git processes. They start again on use."""
        # A command that was begun may hold a lock, so it is let finish.
        while self._begun:
            _finish(self._begun.popitem()[1])
        for name in ("objects", "diffs"):
            if name in self.__dict__:
                self.__dict__.pop(name).close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
