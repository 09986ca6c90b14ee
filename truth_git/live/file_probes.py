"""Statements about a path on this machine: that it exists, and its size, lines, hash or entries."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from truth_git.claims.statements import Statement
from truth_git.errors import Unanswered
from truth_git.evidence.facts import Facts
from truth_git.live import machine
from truth_git.live.observation import Observation
from truth_git.message.tokens import shape_of

Probe = Callable[[Statement, Facts], Observation | None]


def home(facts: Facts) -> str:
    return facts.repo.cwd if facts.repo else os.getcwd()


def _located(name: str, facts: Facts) -> str | None:
    for folder in (home(facts), *([facts.repo.top] if facts.repo else [])):
        path = os.path.join(folder, os.path.expanduser(name))
        try:
            os.lstat(path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        return path
    return None


def _on_path(measure: Callable[[Statement, str], Observation]) -> Probe:
    def probe(said: Statement, facts: Facts) -> Observation | None:
        name = said.get("path")
        # Windows would log in to another machine to look at such a path.
        if name.replace("\\", "/").startswith("//") or re.search(r"[*<{$]", name):
            raise Unanswered(f"{name} is not one path on this machine")
        if path := _located(name, facts):
            return measure(said, path)
        is_anchored = name.startswith(("./", "~/")) or (os.path.isabs(name) and os.path.isdir("/" + name.split("/")[1]))
        if not is_anchored and shape_of(name) != "path":
            return None
        # A bare name may lie in any folder.
        is_sure = is_anchored or ("/" in name and _located(name.partition("/")[0], facts) is not None)
        if said.is_denied and (said.name != "exists" or _is_tracked_elsewhere(name, facts)):
            raise Unanswered(f"{name} is not here, but may be in another folder")
        return Observation(False, f"{name} does not exist", home(facts), is_sure)

    return probe


def _is_tracked_elsewhere(name: str, facts: Facts) -> bool:
    return bool(facts.pair) and any(path.endswith(f"/{name}") for path in facts.change.tree_paths or ())


def _exists(said: Statement, path: str) -> Observation:
    return Observation(True, f"{said.get('path')} exists", path)


def _empty(said: Statement, path: str) -> Observation:
    if os.path.isdir(path):
        names = os.listdir(path)
        return Observation(not names, f"it has {len(names):,} entries", path, any(name[0] != "." for name in names))
    size = os.path.getsize(path)
    return Observation(not size, f"it has {size:,} bytes", path, size > 4)


def _size(said: Statement, path: str) -> Observation:
    if not os.path.isfile(path):
        raise Unanswered(f"{said.get('path')} is no regular file")
    amount, size = said.amount("size"), os.path.getsize(path)
    in_bytes = amount.unit.sizes == (1,) and not amount.bound
    holds = size == amount.value if in_bytes else amount.is_amount(size)
    # `ls -h` rounds up, and a size may be given as it is once packed.
    is_loose = abs(size - amount.value * amount.unit.sizes[-1]) < amount.step * amount.unit.sizes[-1]
    is_loose |= amount.is_near(size, 0.1) or bool(re.search(r"(?i)gzip|compress|minif|on disk", said.sentence.text))
    return Observation(holds, f"it has {size:,} bytes", path, in_bytes or not is_loose)


def _lines(said: Statement, path: str) -> Observation:
    amount, counts = said.amount("count"), machine.line_counts(path)
    is_sure = not (amount.bound == "~" and amount.is_near(counts[0], 0.25))
    return Observation(any(amount.is_amount(count) for count in counts), f"it has {counts[0]:,} lines", path, is_sure)


def _hash(said: Statement, path: str) -> Observation:
    algorithm = said.get("algorithm").lower().replace("-", "")
    actual = machine.digest(path, algorithm)
    return Observation(actual.startswith(said.get("hex").lower()), f"its {algorithm} starts with {actual[:12]}", path)


def _entries(said: Statement, path: str) -> Observation:
    sort, amount = next(filter(said.get, ("files", "folders", "entries"))), said.amount("count")
    if not os.path.isdir(path):
        raise Unanswered(f"{said.get('path')} is no folder")
    counts = []
    for count in machine.entry_counts(path, sort):
        counts.append(count)
        if amount.is_amount(count):
            return Observation(True, f"it holds {count:,} {sort}", path)
    # People call all that a listing shows "files".
    is_sure = not any(amount.is_amount(count) for count in machine.entry_counts(path, "entries"))
    deeper = f", and {counts[-1]:,} at any depth" if counts[-1] != counts[0] else ""
    return Observation(False, f"it holds {counts[0]:,} {sort}{deeper}", path, is_sure)


PROBES = {
    "exists": _on_path(_exists),
    "empty": _on_path(_empty),
    "size": _on_path(_size),
    "lines": _on_path(_lines),
    "hash": _on_path(_hash),
    "entries": _on_path(_entries),
}
