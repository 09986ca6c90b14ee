"""Real commits with their patches, and the mix-ups that can be made of them."""

import pickle
import random
from collections import Counter
from typing import NamedTuple

from truth_git.claims.relevance import can_be_weighed
from truth_git.claims.relevance.overlap import Words
from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_source
from truth_git.git.pairs import pair_of
from truth_git.message.reader import read

#: Bots and templates repeat themselves, so few are taken that start alike.
NEWEST, MOST_ALIKE = 130, 3


class Commit(NamedTuple):
    id: str
    parent: str
    message: str
    entries: list

    @property
    def paths(self):
        return {path for entry in self.entries for path in (entry.old_path, entry.new_path) if path}

    def files(self, repo=None):
        change = Change(repo, None)
        change.entries = self.entries
        return change.files


def _weighable(repo, commits):
    seen = Counter()
    for commit in commits:
        seen[commit.message[:30]] += 1
        message, change = read(commit.message.rstrip(), "commit"), Change(repo, pair_of(repo, commit))
        if seen[commit.message[:30]] <= MOST_ALIKE and not message.series and can_be_weighed(Words(message), change):
            yield Commit(commit.id, commit.parents[0], message.text, change.entries)


def commits_of(source, clones, cache):
    path = cache / f"{source.folder}.patches"
    if not path.exists():
        with source.open(clones) as repo:
            commits = list(_weighable(repo, source.commits(repo, NEWEST)))
        path.with_suffix(".part").write_bytes(pickle.dumps(commits))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())


def with_another_message(commits):
    """Pairs of a commit and a slightly later one that shares no file with it."""
    chance = random.Random(0)
    for at, commit in enumerate(commits[3:], 3):
        other = commits[chance.randint(max(0, at - 30), at - 3)]
        if other.paths.isdisjoint(commit.paths):
            yield commit, other


def with_work_swept_in(commits):
    """Pairs of a commit and its parent, where that changes code and shares no file with it."""
    by_id = {commit.id: commit for commit in commits}
    for commit in commits:
        before = by_id.get(commit.parent)
        if before and before.paths.isdisjoint(commit.paths) and any(map(_is_real_work, before.entries)):
            yield commit, before


def _is_real_work(entry):
    return is_source(entry.new_path or entry.old_path) and (entry.patch or b"").count(b"\n") > 10
