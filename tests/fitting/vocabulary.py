"""Fitting the tables in truth_git/claims/relevance. Each repository is scored by tables that were fitted without it."""

import json
from collections import Counter, defaultdict
from math import log
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from tests.fitting.mixups import commits_of, with_another_message, with_work_swept_in
from tests.fitting.network import Network
from truth_git.claims.relevance import measures, table
from truth_git.claims.relevance.overlap import Overlap, Part, Words
from truth_git.message.reader import read

FOLDS = 3
#: The share of real commits on which each score may be above 0. More would be mostly honest ones.
ALARMS = {"message": 0.0005, "file": 0.005}
#: A word gets a row once it is seen in so many repositories, and starts as if it had been seen so many times.
LEAST_REPOSITORIES, PRIOR = 3, 4
#: Of one repository's sightings of a word, no more than this many count.
MOST_SIGHTINGS = 12


class Example(NamedTuple):
    #: Which score it is for.
    name: str
    fold: int
    is_planted: bool
    #: The measures of the message, or of each file that may be of other work.
    rows: np.ndarray
    repository: str
    commit: str


class History:
    """One repository's commits, read once."""

    def __init__(self, source, clones, cache):
        self.source, self._clones = source, clones
        self.commits = commits_of(source, clones, cache)
        self.words = {each.id: Words(read(each.message, "commit")) for each in self.commits}
        self.counts = self._counted()

    def examples(self, fold):
        name, real = self.source.name, [(each, each) for each in self.commits]
        with self.source.open(self._clones) as repo:
            files = {each.id: each.files(repo) for each in self.commits}
            for commit, other in [*real, *with_another_message(self.commits)]:
                overlap = Overlap(self.words[other.id], files[commit.id])
                if overlap.is_english and (nearby := overlap.nearby()) is not None:
                    rows = [measures.of_message(overlap, nearby)]
                    yield Example("message", fold, other is not commit, np.array(rows), name, other.id)
        for commit, other in [*real, *with_work_swept_in(self.commits)]:
            swept = files[other.id] if other is not commit else []
            overlap = Overlap(self.words[commit.id], files[commit.id] + swept)
            parts = [each for each in overlap.other_code if overlap.is_english and each.file in files[other.id]]
            rows = [measures.of_file(overlap, each) for each in parts]
            yield Example("file", fold, other is not commit, np.array(rows), name, commit.id)

    def _counted(self):
        """For each word: messages that have it, with their own diff, with another's; and the share of files."""
        said, own, other, files = Counter(), Counter(), Counter(), Counter()
        for commit, later in with_another_message(self.commits):
            words = self.words[later.id]
            mine, theirs = ([Part(file, words) for file in each.files()] for each in (later, commit))
            said.update(words.all)
            own.update(set().union(*(part.words for part in mine)))
            other.update(set().union(*(part.words for part in theirs)))
            files.update(mine[len(mine) // 2].names)
        counts = {
            word: np.array([times, own[word], other[word]]) * min(1, MOST_SIGHTINGS / times)
            for word, times in said.items()
        }
        return counts, {name: times / len(self.commits) for name, times in files.items()}


def word_table(histories):
    totals, shares, seen = defaultdict(lambda: np.zeros(3)), Counter(), (Counter(), Counter())
    for counts, files in (each.counts for each in histories):
        for word, count in counts.items():
            totals[word] += count
        shares.update(files)
        seen[0].update(counts.keys())
        seen[1].update(files.keys())
    rows = np.zeros((table.ROWS, 3), np.uint8)
    # Where two words share a row, the commoner one is written last.
    for word in sorted(
        (word for word in totals if seen[0][word] >= LEAST_REPOSITORIES), key=lambda word: (seen[0][word], word)
    ):
        said, own, other = totals[word]
        own, other = (own + 0.6 * PRIOR) / (said + PRIOR), (other + 0.05 * PRIOR) / (said + PRIOR)
        odds = log(own / other), log((1 - other) / (1 - own))
        rows[table.row_of(word), :2] = np.clip(np.round(np.array(odds) / table.STEP), 1, 255)
    for name in sorted(
        (name for name in shares if seen[1][name] >= LEAST_REPOSITORIES), key=lambda name: (shares[name], name)
    ):
        rows[table.row_of(name), 2] = 255 * np.clip(1 + log(shares[name] / len(histories) / 0.05) / 6.5, 0, 1)
    return rows.tobytes()


def examples_of(histories):
    for fold in range(FOLDS):
        rows = word_table([each for at, each in enumerate(histories) if at % FOLDS != fold])
        with patch.object(table, "_rows", lambda rows=rows: rows):
            for history in histories[fold::FOLDS]:
                yield from history.examples(fold)


def _network(examples):
    kept = [each for each in examples if len(each.rows)]
    return Network([each.rows for each in kept], [each.is_planted for each in kept])


def _scores(network, examples):
    scores, has_rows = np.full(len(examples), -99.0), [bool(len(each.rows)) for each in examples]
    scores[has_rows] = network.scores([each.rows for each in examples if len(each.rows)])
    return scores


def held_out_scores(examples):
    scores, folds = np.zeros(len(examples)), np.array([each.fold for each in examples])
    for fold in range(FOLDS):
        network = _network([each for each in examples if each.fold != fold])
        scores[folds == fold] = _scores(network, [each for each in examples if each.fold == fold])
    return scores


def fitted(name, examples):
    """Prints how many planted faults are found at each rate of alarms on real commits."""
    scores, is_planted = held_out_scores(examples), np.array([each.is_planted for each in examples])
    print(f"{name}: {sum(~is_planted)} real commits and {sum(is_planted)} mix-ups, each with its repository held out")
    for rate in (0.0005, 0.001, 0.002, 0.005, 0.01, 0.015, 0.02):
        print(f"{rate:8.2%}{np.mean(scores[is_planted] > np.quantile(scores[~is_planted], 1 - rate)):6.0%}")
    network = _network(examples)
    threshold = np.quantile(_scores(network, examples)[~is_planted], 1 - ALARMS[name])
    return {"threshold": round(threshold, 3), "units": network.units.round(4).tolist()}


def write_scores(examples):
    networks = {name: fitted(name, [each for each in examples if each.name == name]) for name in ALARMS}
    Path(table.FOLDER, "scores.json").write_text(json.dumps(networks) + "\n")


def rebuild(sources, clones, cache):
    histories = [History(source, clones, cache) for source in sources]
    examples = list(examples_of(histories))
    Path(table.FOLDER, "words.bin").write_bytes(word_table(histories))
    write_scores(examples)
