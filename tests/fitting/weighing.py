"""The second table: what tells a real fault from a mismatch in an honest message."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from tests.fitting import wording
from truth_git.message.statement import Claim
from truth_git.rules.candidate import MISMATCHES, Candidate
from truth_git.verdict.comparing import Compared
from truth_git.verdict.context import with_company
from truth_git.verdict.decision import terms_of
from truth_git.verdict.signs import AGAINST_A_FAULT, FOR_A_FAULT
from truth_git.verdict.tables import COLUMNS, Wording

#: How much each sort of example counts. An unread mismatch in a real message is taken for an honest one.
WEIGHTS = {"": 1, "read": 6, "edit": 0.3, "another message": 0.1, "no change": 0.3, "example": 1}
TARGETS = {"real": 1, "slip": 0.7, "misread": 0}
#: No text counts for more than this many mismatches.
MOST_MISMATCHES = 3
PENALTY = 3
#: Chosen from the printed table. At most 1 commit in 2,000 may be blocked falsely, and 3 blocks in 4 have to be real.
DOUBT, BLOCK = 0.5, 2.1
#: A planted lie counts for more under a rule that has fewer than this many, and for less under one that has more.
USUAL_PLANTED, FEWEST_PLANTED = 1000, 30
#: A lie is planted in one place only, so these signs come with it more often than with a real fault.
ARTEFACTS = frozenset(("told", "step", "series"))


class Example(NamedTuple):
    repository: str
    text: object
    compared: Compared
    reading: str | None
    target: float
    weight: float
    #: The score at which it is as likely as not to meet its target.
    offset: float = 0


def examples_of(repository, texts, table, readings):
    """The mismatches of these texts, scored by a table that was fitted without them."""
    failing = [[row for row in text.rows if row.outcome in MISMATCHES and row.rule] for text in texts]
    scores = iter(wording.scores(table, [row for rows in failing for row in rows]).tolist())
    for text, rows in zip(texts, failing, strict=True):
        compared = with_company([_compared(row, next(scores)) for row in rows])
        chosen = [each for each, row in zip(compared, rows, strict=True) if row.is_planted or not text.fault]
        is_wrong = not text.fault and readings.finds_fault_with(text.commit)
        for each in chosen:
            share = min(1, MOST_MISMATCHES / len(chosen))
            if text.fault:
                # Nobody lies in a name that is only cited.
                is_a_claim = text.fault != "edit" or each.kind != "symbol" or "report" in each.found.signs
                share *= 1 if is_a_claim else each.wording.pointedness**2
                share *= 0.2 if text.fault == "edit" and ARTEFACTS & each.found.signs else 1
                yield Example(repository, text, each, None, 1, WEIGHTS[text.fault] * share)
            elif reading := readings.of(text.commit, each.span):
                read = sum(bool(readings.of(text.commit, other.span)) for other in chosen)
                yield Example(repository, text, each, reading, TARGETS[reading], WEIGHTS["read"] / read**0.5)
            else:
                yield Example(repository, text, each, None, 0, 0 if is_wrong else max(share, 0.3))


def _compared(row, scores):
    found = Candidate(row.outcome, row.rule, row.reason, signs=row.signs)
    claim = Claim(None, (), row.form, None, row.span)
    return Compared(row.kind, claim, Wording(dict(zip(COLUMNS, scores, strict=True))), found, row.sentence)


class Problem:
    def __init__(self, examples):
        self.examples, self.columns = examples, {}
        terms = [terms_of(each.compared) for each in examples]
        columns = [self.columns.setdefault(term, len(self.columns)) for each in terms for term in each]
        values = [value for each in terms for value in each.values()]
        self.features = sparse.csr_matrix((values, columns, np.cumsum([0, *map(len, terms)])))
        self.targets = np.array([each.target for each in examples])
        self.offsets = np.array([each.offset for each in examples])
        rules = [each.text.fault == "edit" and (each.compared.kind, each.compared.found.rule) for each in examples]
        planted = Counter(rules)
        balance = [(USUAL_PLANTED / max(planted[rule], FEWEST_PLANTED)) ** 0.5 if rule else 1 for rule in rules]
        self.weights = np.array([each.weight for each in examples]) * balance

    def fit(self, chosen=slice(None)):
        features, targets, weights = self.features[chosen], self.targets[chosen], self.weights[chosen]

        def loss(table):
            scores = features @ table - self.offsets[chosen]
            total = weights @ (np.logaddexp(0, scores) - targets * scores) + PENALTY / 2 * table @ table
            return total, features.T @ (weights * (special.expit(scores) - targets)) + PENALTY * table

        bounds = [_bounds(term.rpartition(": ")[2]) for term in self.columns]
        start = np.zeros(len(bounds))
        return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 600}).x

    def held_out_scores(self, fold_of):
        folds, scores = (
            np.array([fold_of.get(each.repository, -1) for each in self.examples]),
            np.zeros(len(self.examples)),
        )
        for fold in set(fold_of.values()):
            scores[folds == fold] = self.features[folds == fold] @ self.fit(folds != fold)
        return scores

    def terms(self):
        table = self.fit()
        return {term: round(table[at], 2) for term, at in sorted(self.columns.items()) if abs(table[at]) >= 0.02}


def _bounds(sign):
    if sign in FOR_A_FAULT or sign in ("wording", "reliability", "pointedness"):
        return 0, None
    return (None, 0) if sign in AGAINST_A_FAULT else (None, None)
