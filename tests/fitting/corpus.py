"""The repositories that the tables are fitted and examined on, and what readers made of their mismatches."""

from pathlib import Path
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.git.walk import walk

HERE = Path(__file__).parent
BEST_FIRST = ("real", "slip", "misread", None)


class Source(NamedTuple):
    name: str
    tip: str
    #: "fit" or "exam".
    use: str

    @property
    def folder(self):
        return self.name.replace("/", "+")

    def open(self, clones):
        folder = Path(clones, self.folder)
        if not folder.is_dir():
            raise TruthError(f"no clone of {self.name} at {folder}")
        return Repo.discover(folder / "repo" if (folder / "repo" / "objects").is_dir() else folder)

    def commits(self, repo, count):
        return [commit for commit in walk(repo, ["--no-merges", f"-n{count}", self.tip]) if commit.parents]


def _rows(name):
    return [line.split("\t") for line in (HERE / name).read_text().splitlines() if not line.startswith("#")]


def sources(use):
    return [Source(*row) for row in _rows("repositories.tsv") if row[2] == use]


class Readings:
    """Model-labelled: each is "real" (an error that would mislead), "slip" (wrong but harmless) or "misread"."""

    def __init__(self):
        self._by_commit = {}
        for commit, start, end, reading in _rows("readings.tsv"):
            self._by_commit.setdefault(commit, []).append((int(start), int(end), reading))

    def of(self, commit, span):
        """The reading of the words that overlap this span most."""
        found = [(min(end, span[1]) - max(start, span[0]), label) for start, end, label in self.on(commit)]
        return max(found)[1] if found and max(found)[0] > 0 else None

    def finds_fault_with(self, commit):
        return any(reading == "real" for *_, reading in self.on(commit))

    def on(self, commit):
        return self._by_commit.get(commit[:12], [])
