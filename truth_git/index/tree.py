"""The outlines and manifests of a tree, read from the index and added to it."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from queue import SimpleQueue
from typing import Any, NamedTuple

from truth_git.errors import TruthError
from truth_git.evidence.manifests import is_manifest, read_manifest, reader_of
from truth_git.evidence.outline import Dependency, Manifest, Outline
from truth_git.evidence.syntax import language_of, packed_outline, unpack_outline
from truth_git.evidence.syntax.filenames import may_hold_tests
from truth_git.evidence.syntax.worker import Worker, shared_worker
from truth_git.git.blobs import blob_reader
from truth_git.git.entries import entries_of
from truth_git.git.repo import Repo
from truth_git.index.store import Store, index_path

#: A packed outline, and a manifest as plain tuples. Either may be None.
Packed = tuple[bytes | None, Any]
_FILES_PER_WORKER = 20
_MOST_WORKERS = 8


class FileFacts(NamedTuple):
    """Either is None if the file is not of that sort, or could not be read."""

    outline: Outline | None
    manifest: Manifest | None


class Update(NamedTuple):
    #: Files with a grammar or a manifest reader.
    files: int
    #: Those of them that were not in the index.
    parsed: int
    #: Those of these that gave nothing: absent, too big, binary or unparsable.
    unreadable: list[str]


def read_tree(
    repo: Repo, tree: str, wanted: Callable[[str], bool] | None = None, *, keep: bool = True
) -> dict[str, FileFacts]:
    """The facts of each wanted file that has a grammar or is a manifest.

    Pass `keep=False` for a working tree, whose untracked files may hold secrets that git has never stored.
    """
    files = {path: blob for path, blob in _files(repo, tree).items() if wanted is None or wanted(path)}
    with closing(Store(repo)) as store:
        read = blob_reader(repo, len(files))
        packed = {path: store.get(_key(path, blob), read(blob) or b"") for path, blob in files.items()}
        for path, content, fresh in _parse(repo, {path: blob for path, blob in files.items() if not packed[path]}):
            packed[path] = fresh
            if fresh and keep:
                store.put(_key(path, files[path]), content, fresh)
    return {path: _unpack(each or (None, None)) for path, each in packed.items()}


def update(repo: Repo, tree: str, *, rebuild: bool, progress: Callable[[int, int], None]) -> Update:
    files, unreadable = _files(repo, tree), []
    keys = {path: _key(path, blob) for path, blob in files.items()}
    with closing(Store(repo, rebuild=rebuild)) as store:
        known = store.keys()
        missing = {path: blob for path, blob in files.items() if keys[path] not in known and not store.fault}
        for done, (path, content, packed) in enumerate(_parse(repo, missing), 1):
            if packed:
                store.put(keys[path], content, packed)
            if not any(packed or ()):
                unreadable.append(path)
            progress(done, len(missing))
        store.prune(set(keys.values()))
    if store.fault:
        raise TruthError(f"cannot write {index_path(repo)}: {store.fault}")
    return Update(len(files), len(missing), sorted(unreadable))


def _files(repo: Repo, tree: str) -> dict[str, str]:
    files = entries_of(repo.git, tree).files
    return {path: blob for path, blob in files.items() if language_of(path) or is_manifest(path)}


def _key(path: str, blob: str) -> str:
    """The blob, and all that its name adds to how it is read."""
    return f"{blob} {language_of(path)} {may_hold_tests(path):d} {reader_of(path)}"


def _parse(repo: Repo, files: dict[str, str]) -> Iterator[tuple[str, bytes, Packed | None]]:
    """Each file with its content and facts, which are None for an absent blob. Threads only wait, on parsers."""
    if not files:
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(cores, _MOST_WORKERS, 1 + len(files) // _FILES_PER_WORKER)
    idle: SimpleQueue[Worker] = SimpleQueue()

    def parse(path: str, content: bytes) -> bytes | None:
        worker = idle.get()
        try:
            return packed_outline(path, content, worker)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        # Forked now, while there is only one thread. Manifests are read through the shared worker.
        for worker in (shared_worker(), *(Worker() for _ in range(count))):
            worker.start()
            if worker is not shared_worker():
                stack.callback(worker.stop)
                idle.put(worker)
        pool = ThreadPoolExecutor(count)
        stack.callback(pool.shutdown, cancel_futures=True)
        read = blob_reader(repo, len(files))
        pending: deque[tuple[str, bytes, Future[bytes | None], Any]] = deque()
        for path, blob in files.items():
            if (content := read(blob)) is None:
                yield path, b"", (None, None) if repo.objects.info(blob) else None
                continue
            pending.append((path, content, pool.submit(parse, path, content), _plain(read_manifest(path, content))))
            if len(pending) > 16 * count:
                oldest, its_content, outline, manifest = pending.popleft()
                yield oldest, its_content, (outline.result(), manifest)
        for path, content, outline, manifest in pending:
            yield path, content, (outline.result(), manifest)


def _plain(manifest: Manifest | None) -> Any:
    return manifest and ([*map(tuple, manifest.dependencies)], manifest.own and tuple(manifest.own), manifest.is_lock)


def _unpack(packed: Packed) -> FileFacts:
    outline, manifest = packed
    if manifest:
        dependencies, own, is_lock = manifest
        manifest = Manifest(tuple(map(Dependency._make, dependencies)), own and Dependency._make(own), is_lock)
    return FileFacts(unpack_outline(outline) if outline else None, manifest)
