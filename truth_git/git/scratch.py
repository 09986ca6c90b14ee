"""Throwaway repositories, built from descriptions of commits."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence

from truth_git.git.repo import Repo, run_git

#: A message, and the files that the commit writes, or deletes for None.
Draft = tuple[str, Mapping[str, str | None]]


def scratch_repo(folder: str) -> Repo:
    """A new repository that neither the user's git config nor the repository around it can reach."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    os.makedirs(folder)
    run_git(("init", "-q", "--template=", "-b", "main"), folder, env)
    return Repo(folder, env)


def import_histories(repo: Repo, histories: Sequence[Sequence[Draft]]) -> list[list[str]]:
    """Write unrelated lines of commits with one git process, and return their ids."""
    stream = b"".join(_commands(histories))
    ids = iter(repo.git("-c", "core.fsync=none", "fast-import", "--quiet", stdin=stream).decode().split())
    return [[next(ids) for _ in history] for history in histories]


def check_out(repo: Repo, head: str, staged: str) -> None:
    """Put HEAD on `head`, and the content of the commit `staged` in the index and the working tree."""
    repo.git("update-ref", "HEAD", head)
    repo.git("read-tree", "--reset", "-u", staged)


def _commands(histories: Sequence[Sequence[Draft]]) -> Iterator[bytes]:
    for history in histories:
        yield b"reset refs/scratch\n"
        for day, (message, files) in enumerate(history):
            when = 1_700_000_000 + day * 86_400
            yield b"commit refs/scratch\nmark :1\ncommitter Case <case@example.test> %d +0000\n" % when
            yield _data(message)
            for path, content in sorted(files.items(), key=lambda item: item[1] is not None):
                name = b'"%s"' % b"".join(
                    b"\\%03o" % byte for byte in os.path.normpath(path).replace("\\", "/").encode()
                )
                yield b"D %s\n" % name if content is None else b"M 100644 inline %s\n%s" % (name, _data(content))
            yield b"\nget-mark :1\n"
    yield b"reset refs/scratch\n"


def _data(text: str) -> bytes:
    content = text.encode(errors="surrogateescape")
    return b"data %d\n%s\n" % (len(content), content)
