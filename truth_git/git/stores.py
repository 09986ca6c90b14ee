"""Private folders and object stores, kept apart from the repository's own objects."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterable, Iterator

from truth_git.errors import TruthError
from truth_git.git.repo import Repo

#: The trees of tested content, without their blobs.
FINGERPRINTS = "objects"
#: The trees and changed blobs of working-tree checks, which expire.
SCRATCH = "scratch"
EXPIRY_SECONDS = 2 * 24 * 3600


def spare_folders(repo: Repo) -> list[str]:
    """Where this repository's records go while .git is read-only, as it is in some agents' sandboxes."""
    import zlib

    name = f"{zlib.crc32(os.fsencode(os.path.realpath(repo.common_dir))):08x}"
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    return [os.path.join(state, "git-truth", name), os.path.join(temporary, f"git-truth-{_user()}-{name}")]


def _user() -> int:
    return os.getuid() if hasattr(os, "getuid") else 0


def is_own(folder: str) -> bool:
    """Whether it exists and is this user's. Anyone can make a folder of any name in /tmp."""
    try:
        return os.lstat(folder).st_uid == _user() and not os.path.islink(folder)
    except OSError:
        return False


def existing_folders(repo: Repo) -> list[str]:
    return [repo.truth_dir, *filter(is_own, spare_folders(repo))]


def files_under(repo: Repo, name: str) -> list[str]:
    """The files in the folder of this name, in whichever private folders have one."""
    folders = [os.path.join(folder, name) for folder in existing_folders(repo)]
    return sorted(entry.path for folder in folders if os.path.isdir(folder) for entry in os.scandir(folder))


@contextlib.contextmanager
def workspace(repo: Repo) -> Iterator[tuple[str, str]]:
    """The first private folder that can be written, and an empty folder in it that lasts as long as the block."""
    cause = None
    for folder in (repo.truth_dir, *spare_folders(repo)):
        temporary = os.path.join(folder, "tmp", os.urandom(8).hex())
        try:
            os.makedirs(folder, 0o777 if folder == repo.truth_dir else 0o700, exist_ok=True)
            if folder != repo.truth_dir and not is_own(folder):
                continue
            os.makedirs(temporary)
            _keep_private(folder)
        except OSError as error:
            cause = cause or error.strerror
            continue
        try:
            _expire(folder)
            yield folder, temporary
        finally:
            _remove(temporary)
        return
    raise TruthError(f"cannot write to {repo.truth_dir} or to a temporary folder: {cause}")


def _keep_private(folder: str) -> None:
    """Untracked files are copied there, and git would make their copies readable by all."""
    scratch = os.path.join(folder, SCRATCH)
    os.makedirs(scratch, 0o700, exist_ok=True)
    if is_own(scratch):
        os.chmod(scratch, 0o700)


def _remove(folder: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(os.path.join(folder, "index"))
    try:
        os.rmdir(folder)
    except OSError:
        import shutil

        shutil.rmtree(folder, ignore_errors=True)


def _expire(folder: str) -> None:
    """At most hourly, drop what killed processes left, and objects that git has not written again for a while."""
    stamp, now = os.path.join(folder, "expired"), time.time()
    with contextlib.suppress(OSError):
        if os.path.exists(stamp) and now - os.path.getmtime(stamp) < 3600:
            return
        with open(stamp, "w"):
            os.utime(stamp)
        for left in os.scandir(os.path.join(folder, "tmp")):
            if now - left.stat().st_mtime > EXPIRY_SECONDS:
                _remove(left.path)
        for parent, _, names in os.walk(os.path.join(folder, SCRATCH)):
            for path in (os.path.join(parent, name) for name in names):
                if now - os.path.getmtime(path) > EXPIRY_SECONDS:
                    os.unlink(path)


def alternates(repo: Repo, stores: Iterable[str]) -> dict[str, str]:
    """The environment in which git also reads from these object stores."""
    quoted = ['"' + store.replace("\\", "\\\\").replace('"', '\\"') + '"' for store in stores if os.path.isdir(store)]
    inherited = repo.env.get("GIT_ALTERNATE_OBJECT_DIRECTORIES")
    return {"GIT_ALTERNATE_OBJECT_DIRECTORIES": os.pathsep.join([*quoted, inherited] if inherited else quoted)}


def reading(repo: Repo, store: str) -> dict[str, str]:
    """The environment in which git can read FINGERPRINTS or SCRATCH, wherever they were written."""
    return alternates(repo, [os.path.join(folder, store) for folder in existing_folders(repo)])
