"""Data whose line ends on disk are not those that a checkout would give it."""

from __future__ import annotations

import os

from truth_git.git.repo import Repo

_SNIFFED = 8000


def may_convert(repo: Repo, paths: list[bytes]) -> bool:
    """Whether git may drop a carriage return that it will not put back."""
    mode = repo.config.get("core.autocrlf", [""])[-1].lower()
    restores = mode == "true" or (os.name == "nt" and mode != "input")
    return not restores and (mode == "input" or any(path.endswith(b".gitattributes") for path in paths))


def as_on_disk(repo: Repo, paths: list[bytes]) -> bytes:
    """Input for `update-index --index-info`, which gives the converted ones among `paths` their own bytes."""
    paths = [path for path in paths if b"\n" not in path and _has_crlf(os.path.join(os.fsencode(repo.top), path))]
    if not paths:
        return b""
    asked = b"".join(path + b"\0" for path in paths)
    values = repo.git("check-attr", "-z", "--stdin", "eol", "filter", stdin=asked).split(b"\0")[2::3]
    listed = b"".join(path + b"\n" for path in paths)
    stored, raw = (
        repo.git("hash-object", *how, "--stdin-paths", stdin=listed).split() for how in ((), ("--no-filters",))
    )
    return b"".join(
        b"100644 %b\t%b\0" % (own, path)
        for path, kept, own, eol, filtered in zip(paths, stored, raw, values[::2], values[1::2], strict=True)
        if kept != own and eol != b"crlf" and filtered == b"unspecified"
    )


def _has_crlf(path: bytes) -> bool:
    if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        start = file.read(_SNIFFED)
    return b"\r\n" in start and b"\0" not in start
