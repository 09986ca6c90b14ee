"""Which words the tests of the working tree hold."""

from __future__ import annotations

import contextlib
import os
import re

from truth_git.git.repo import GitError, Repo
from truth_git.git.search import GREP

_SUFFIXES = "py js jsx mjs cjs ts tsx mts cts go java kt scala groovy rb cs php swift c cc cpp ex exs".split()
# Only source files, since a log or a report repeats whatever a run printed.
_TESTS = (
    *(f":(top,icase)*{word}*.{suffix}" for word in ("test", "spec") for suffix in _SUFFIXES),
    ":(top)*.rs",
    ":(top)*go.mod",
)
_SECONDS = 5.0


def written_in_tests(repo: Repo, phrases: set[str]) -> set[str]:
    """Those that stand in a test file, or name a file or a folder. None are, if the search takes too long."""
    patterns = os.fsencode("".join(phrase + "\n" for phrase in phrases if phrase.isprintable() and phrase.strip()))
    found: set[str] = set()
    with contextlib.suppress(GitError):
        paths = repo.run("ls-files", "-z", "--cached", "--others", "--exclude-standard", timeout=_SECONDS).stdout
        names = set(re.split("[/\0]", os.fsdecode(paths)))
        found = phrases & (names | {name.partition(".")[0] for name in names})
        lines = repo.run(*GREP, "--untracked", "-ohwFf-", "--", *_TESTS, stdin=patterns, timeout=_SECONDS).stdout
        # Of two phrases that start alike, git prints only the longer.
        text = "\n".join(set(os.fsdecode(lines).split("\n")))
        found.update(phrase for phrase in phrases if re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text))
    return found
