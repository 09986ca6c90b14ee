"""Generated projects of any size, each with a staged change and a true message about it."""

import time
from typing import NamedTuple

from tests.sandbox import Sandbox

_CLAIMS = (
    "- Set `LIMIT_{n}` to {new} in {path}",
    "- Add `settle_{n}()` to {path}",
    "- The old limit of part {n} was too low for the nightly import, which gave up early.",
    "- Raise `LIMIT_{n}` from {n} to {new}",
)


class Size(NamedTuple):
    files: int
    changed: int
    #: Of the message's body.
    lines: int


class Scene(NamedTuple):
    before: dict[str, str]
    #: The files that change.
    after: dict[str, str]
    message: str
    #: A rule that has to answer, which shows that the work is done.
    rule: str


SIZES = {
    "3-file commit": Size(30, 3, 4),
    "500-file commit": Size(500, 500, 4),
    "5,000-file commit": Size(5000, 5000, 4),
    "10,000-file repository": Size(10_000, 3, 4),
    "100,000-file repository": Size(100_000, 3, 4),
    "200-line message": Size(30, 30, 200),
    "2,000-line message": Size(30, 30, 2000),
}


def path_of(number):
    return f"src/part{number // 100}/module{number}.py"


def module(number, *, edited=False):
    added = f"\n\ndef settle_{number}(order):\n    return order.total > LIMIT_{number}\n" * edited
    return (
        f"LIMIT_{number} = {number + 7 * edited}\n\n\ndef load_{number}(path):\n    return open(path).read()\n{added}"
    )


def message(size):
    numbers = [line // len(_CLAIMS) % size.changed for line in range(size.lines)]
    body = [_CLAIMS[at % len(_CLAIMS)].format(n=n, new=n + 7, path=path_of(n)) for at, n in enumerate(numbers)]
    return "\n".join(["feat: settle large orders", "", *body, ""])


def scene_of(size):
    page = f"# Orders\n\nCall `load_1()` in [the module]({path_of(1)}). `LIMIT_1` defaults to 1.\n"
    before = {path_of(number): module(number) for number in range(size.files)} | {"README.md": page}
    after = {path_of(number): module(number, edited=True) for number in range(size.changed)}
    return Scene(before, after, message(size), "symbol-added")


def started(folder, scene):
    """The project before the change."""
    repo = Sandbox.init(folder)
    _import(repo, [("Start", scene.before)])
    repo.git("reset", "-q", "--hard")
    # Git reads again every file that is no older than the index.
    time.sleep(1.1)
    repo.git("update-index", "--refresh")
    return repo


def long_history(folder, commits):
    """Each commit edits one file, and says so."""
    repo = Sandbox.init(folder)

    def steps():
        for number in range(commits):
            n, edited = number // 2, bool(number % 2)
            text = _CLAIMS[n % len(_CLAIMS)][2:] if edited else "Add {path}"
            yield text.format(n=n, new=n + 7, path=path_of(n)), {path_of(n): module(n, edited=edited)}

    _import(repo, steps())
    return repo


def _import(repo, commits):
    branch, stream = repo.git("symbolic-ref", "HEAD"), []
    for number, (text, files) in enumerate(commits):
        stream.append(f"commit {branch}\ncommitter Benchmark <benchmark@example.test> {10**9 + number} +0000\n")
        stream.append(f"data {len(text)}\n{text}\n")
        stream += (f"M 644 inline {path}\ndata {len(content)}\n{content}\n" for path, content in files.items())
    repo.git("fast-import", "--quiet", stdin="".join(stream))
