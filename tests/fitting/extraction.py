"""Running the rules over real commits, and over the same commits with faults planted in them."""

import pickle
import random
from array import array
from collections import Counter
from typing import NamedTuple

from tests.fitting.planting import Planter
from truth_git.errors import TruthError
from truth_git.evidence.change import Change
from truth_git.git.pairs import pair_of
from truth_git.message.reader import read
from truth_git.verdict import tables
from truth_git.verdict.comparing import Comparison
from truth_git.verdict.context import with_context
from truth_git.verdict.features import features_of

#: Of each repository's newest commits, this many with a long message and this many with a short one.
NEWEST, LONG, SHORT = 900, 230, 90
MOST_FILES, MOST_BYTES, MOST_CHARACTERS, MOST_ALIKE = 80, 400_000, 8000, 25


class Row(NamedTuple):
    """One claim, and what its rule found."""

    kind: str
    form: str
    outcome: str
    rule: str
    reason: str
    signs: frozenset
    span: tuple
    sentence: int
    features: array
    is_planted: bool


class Text(NamedTuple):
    commit: str
    message: str
    #: "" for the real message, or how it was made false: "edit", "another message" or "no change".
    fault: str
    rows: list


class Remembering(Comparison):
    """Sentences that a planted lie leaves alone are not compared again."""

    def __init__(self, message, change, known):
        self.known = known
        super().__init__(message, change)

    def _compare(self, compared, rule):
        claim = compared.claim
        key = compared.kind, claim.form, claim.clause.sentence.text, claim.span[0] - compared.sentence
        if key not in self.known:
            self.known[key] = super()._compare(compared, rule)
            return self.known[key]
        earlier = self.known[key]
        return earlier and compared._replace(found=earlier.found._replace(span=None), gap=earlier.gap)


def rows_of(text, change, known, planted=None):
    """All of a real message, and of a false one only the mismatches. `planted` is the span that is false."""
    message = read(text.rstrip(), "commit")
    compared = [each for each in Remembering(message, change, known).compared if not each.gap]
    chosen = with_context(compared, message, change) + (
        [] if planted else [each for each in compared if not each.fails]
    )
    rows = [
        Row(
            each.kind,
            each.claim.form,
            *each.found[:3],
            each.found.signs - {"another_fails", "others_fail"},
            each.span,
            each.sentence,
            array("i", tables.rows_of(features_of(each.kind, each.claim, message))),
            bool(planted) and each.claim.span[0] < planted[1] and planted[0] < each.claim.span[1],
        )
        for each in chosen
    ]
    return rows, compared


def chosen_commits(commits):
    """Bots and templates repeat themselves, so few are taken that start alike."""
    seen, room = Counter(), {True: LONG, False: SHORT}
    for commit in commits:
        start, is_long = commit.message[:14], len(commit.message) > 250
        seen[start] += 1
        if seen[start] <= MOST_ALIKE and room[is_long] and len(commit.message) <= MOST_CHARACTERS:
            room[is_long] -= 1
            yield commit


def texts_of(repo, commits):
    chance, names = random.Random(0), []
    planter = Planter(chance, names)
    for at, commit in enumerate(commits):
        change, known = Change(repo, pair_of(repo, commit)), {}
        if len(change.files) > MOST_FILES or sum(len(each.patch or b"") for each in change.entries) > MOST_BYTES:
            continue
        rows, compared = rows_of(commit.message, change, known)
        yield Text(commit.id, commit.message, "", rows)
        true = [
            each
            for each in compared
            if each.found.outcome == "holds" or (each.kind == "symbol" and not each.found.is_mismatch)
        ]
        # Names and paths are so common that they would crowd the other kinds out.
        true.sort(key=lambda each: chance.random() - 0.5 * (each.kind not in ("symbol", "file", "work")))
        for each in true[: 1 + (len(true) > 4)]:
            if lie := planter.lie(each, commit.message, change):
                yield Text(commit.id, lie[0], "edit", rows_of(lie[0], change, known, lie[1])[0])
        names += [
            each.claim.tokens[0].text
            for each in true[:4]
            if each.kind == "symbol" and each.claim.tokens[0].kind in ("name", "flag")
        ]
        other = commits[max(0, at - chance.randint(3, 30))].message
        if chance.random() < 0.08 and at > 3 and len(other) < 1500:
            yield Text(commit.id, other, "another message", rows_of(other, change, {}, (0, len(other)))[0])
        if chance.random() < 0.015 and len(commit.message) < 600:
            nothing = Change(repo, change.pair._replace(tree=change.pair.base))
            yield Text(commit.id, commit.message, "no change", rows_of(commit.message, nothing, {}, (0, 600))[0])


def extract(source, clones, cache):
    """Writes a repository's texts to the cache, unless they are there."""
    path = cache / f"{source.folder}.pickle"
    if not path.exists():
        with source.open(clones) as repo:
            try:
                texts = list(texts_of(repo, list(chosen_commits(source.commits(repo, NEWEST)))))
            except TruthError as error:
                raise TruthError(f"{source.name}: {error}") from error
        path.with_suffix(".part").write_bytes(pickle.dumps(texts))
        path.with_suffix(".part").replace(path)
    return path
