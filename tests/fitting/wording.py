"""The first table: from the wording of a claim alone, whether it holds or how it fails. It needs no labels."""

import numpy as np
from scipy import optimize, sparse, special

from truth_git.verdict.tables import COLUMNS, ROWS, STEP

#: A feature gets a weight only if this many repositories have it, so that none is learnt by heart.
FEWEST_REPOSITORIES = 3
#: No commit counts for more than this many claims.
MOST_CLAIMS = 20
PENALTY, ROUNDS = 6.0, 40


def matrix_of(rows):
    columns = np.frombuffer(b"".join(row.features.tobytes() for row in rows), dtype=np.int32)
    starts = np.cumsum([0, *(len(row.features) for row in rows)])
    return sparse.csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(rows), ROWS))


def outcome_of(row):
    """0 where it holds. A figure that is near the true one does name what the diff counts: it is stale, not misread."""
    return 0 if row.outcome == "holds" or "near" in row.signs else 1 + COLUMNS.index(row.outcome)


def fit(texts_by_repository):
    """Signed bytes, one row for each feature and one column for each outcome."""
    seen = np.zeros(ROWS)
    for texts in texts_by_repository:
        seen[np.unique(matrix_of([row for text in texts for row in text.rows]).indices)] += 1
    kept = np.flatnonzero(seen >= FEWEST_REPOSITORIES)
    texts = [text for texts in texts_by_repository for text in texts]
    rows = [row for text in texts for row in text.rows]
    weights = np.array([min(1, MOST_CLAIMS / len(text.rows)) for text in texts for _ in text.rows], np.float32)
    table = np.zeros((ROWS, len(COLUMNS)), np.int8)
    found = _multinomial(matrix_of(rows)[:, kept], np.array([*map(outcome_of, rows)]), weights)
    table[kept] = np.clip(np.round(-found / STEP), -127, 127)
    return table


def _multinomial(features, outcomes, weights):
    wanted = np.eye(1 + len(COLUMNS), dtype=np.float32)[outcomes]
    transposed = features.T.tocsr()
    # Scaled by how common each feature is, the rare ones converge as soon as the others.
    scale = (1 / np.sqrt(0.05 * (transposed @ weights) + PENALTY))[:, None].astype(np.float32)

    def loss(flat):
        table = flat.reshape(-1, len(COLUMNS)).astype(np.float32) * scale
        logs = special.log_softmax(np.pad(features @ table, ((0, 0), (1, 0))), axis=1)
        gradient = transposed @ ((np.exp(logs) - wanted)[:, 1:] * weights[:, None]) + PENALTY * table
        total = -np.sum(weights * np.sum(logs * wanted, axis=1), dtype=float) + PENALTY / 2 * np.sum(
            table**2, dtype=float
        )
        return total, (gradient * scale).ravel().astype(float)

    start = np.zeros(features.shape[1] * len(COLUMNS))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS})
    return best.x.reshape(-1, len(COLUMNS)) * scale


def scores(table, rows):
    return matrix_of(rows) @ table.astype(np.float32) * STEP
