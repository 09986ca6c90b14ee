"""Confining a command to a copy of the project."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.git.nested import for_another
from truth_git.git.repo import Repo
from truth_git.receipts import lending

#: Emptied inside the sandbox: they hold other programs' sockets, which no lack of network would stop.
_PRIVATE = ("/tmp", "/var/tmp", "/run")
_PATH_VARIABLES = (
    "PATH HOME VIRTUAL_ENV CONDA_PREFIX PYTHONPATH NODE_PATH GOROOT GOPATH CARGO_HOME RUSTUP_HOME JAVA_HOME"
)
_NODE_CACHES = (".cache", ".vite", ".vite-temp", ".vitest")
_MOST_MOUNTS = 1500
_SEATBELT = (
    '(version 1) (allow default) (deny file-write*) (allow file-write* (subpath (param "ROOM")) (subpath "/dev"))'
)


class Folders(NamedTuple):
    """A copy of the project, and what it borrows from the real one."""

    copy: str
    #: Paths from the top, such as .venv and node_modules.
    borrowed: list[str]
    #: An empty folder for temporary files.
    scratch: str


class Launch(NamedTuple):
    words: list[str]
    cwd: str
    env: dict[str, str]


def find_sandbox() -> tuple[str, str]:
    """The program that can confine a command here, or else why there is none."""
    name = "sandbox-exec" if sys.platform == "darwin" else "bwrap"
    if not (program := shutil.which(name)):
        return "", f"{name} is not installed" + " (install bubblewrap)" * (name == "bwrap")
    options = ["--ro-bind", "/", "/", "--unshare-all", "--proc", "/proc", "--dev", "/dev"]
    trial = [program, *(options if name == "bwrap" else ["-p", "(version 1) (allow default)"]), "/bin/sh", "-c", ":"]
    done = subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    return ("", f"{name} does not work here: {done.stderr.strip()[:200]}") if done.returncode else (program, "")


def is_mounting(sandbox: str) -> bool:
    return os.path.basename(sandbox) == "bwrap"


def launch(
    sandbox: str, repo: Repo, folders: Folders, words: list[str], given: Mapping[str, str], *, network: bool
) -> Launch:
    """With no `sandbox`, the command merely runs in the copy. `given` is its environment."""
    env = for_another(given)
    scratch = "/tmp" if is_mounting(sandbox) else folders.scratch
    # A sandbox cannot write to the usual caches, and cargo's must not carry one tree's output into another's run.
    caches = {"GOCACHE": "go", "npm_config_cache": "npm", "UV_CACHE_DIR": "uv"} if sandbox else {}
    caches["CARGO_TARGET_DIR"] = "cargo"
    env |= {name: os.path.join(scratch, f".{folder}-cache") for name, folder in caches.items()}
    env |= {"TMPDIR": scratch, "UV_NO_SYNC": "1"}
    cwd = os.path.realpath(repo.cwd)
    inside = os.path.join(folders.copy, os.path.relpath(cwd, repo.top))
    if not os.path.isdir(inside):
        raise TruthError(f"{os.path.relpath(cwd, repo.top)} holds no file of the tree to be tested")
    if is_mounting(sandbox):
        confined = ["--unshare-all", *["--share-net"] * network, "--die-with-parent", "--cap-drop", "ALL"]
        mounts = [word for mount in _mounts(repo, folders, words, network) for word in mount]
        return Launch([sandbox, *confined, *mounts, "--chdir", cwd, "--", *words], cwd, env)
    lending.link_dependencies(repo.top, folders.copy, folders.borrowed)
    env = lending.redirected(env | lending.managed_environment(words[0], cwd, env), repo.top, folders.copy)
    profile = _SEATBELT + " (deny network*)" * (not network)
    confined = [sandbox, "-D", f"ROOM={os.path.dirname(folders.copy)}", "-p", profile] if sandbox else []
    return Launch([*confined, *words], inside, env | {"PWD": inside})


def _mounts(repo: Repo, folders: Folders, words: list[str], network: bool) -> Iterator[tuple[str, ...]]:
    yield "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"
    needed = [path for name in _PATH_VARIABLES.split() for path in os.environ.get(name, "").split(os.pathsep)]
    needed += [repo.common_dir, sys.prefix, sys.base_prefix, words[0], *["/etc/resolv.conf"] * network]
    needed += [os.path.realpath(path) for path in needed if path]
    for private in filter(os.path.isdir, _PRIVATE):
        yield "--tmpfs", private
        below = [path[len(private) + 1 :].split("/")[0] for path in needed if path.startswith(private + "/")]
        for path in dict.fromkeys(os.path.join(private, name) for name in below if name):
            yield "--ro-bind-try", path, path
    yield "--bind", folders.copy, repo.top
    for path in [".git", *folders.borrowed]:
        real = os.path.join(repo.top, path)
        if os.path.basename(path) == "node_modules" and len(names := os.listdir(real)) < _MOST_MOUNTS:
            # Its packages one by one, since test runners write their caches between them.
            for package in [os.path.join(real, name) for name in names if name not in _NODE_CACHES]:
                is_link = os.path.islink(package)
                yield ("--symlink", os.readlink(package), package) if is_link else ("--ro-bind", package, package)
        else:
            yield "--ro-bind-try", real, real
