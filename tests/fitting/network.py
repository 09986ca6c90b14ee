"""A small network, which scores a group of rows by its highest."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

UNITS = 12


class Network:
    """One hidden layer. Each row of `units` is a unit's weight, its bias and its inputs' weights."""

    def __init__(self, groups, faults):
        rows, self._starts, faults = np.concatenate(groups), _starts(groups), np.array(faults)
        mean, spread = rows.mean(0), rows.std(0) + 1e-6
        self._rows, self._faults = np.c_[np.ones(len(rows)), (rows - mean) / spread], faults
        self._group_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        # False alarms weigh more, since only the highest scores are ever used.
        self._costs = np.where(faults, 1, 5)
        start = np.random.default_rng(0).normal(0, 0.2, (UNITS, rows.shape[1] + 2))
        fitted = minimize(self._loss, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
        self.units = fitted.reshape(start.shape)
        self.units[:, 2:] /= spread
        self.units[:, 1] -= self.units[:, 2:] @ mean

    def _loss(self, flat):
        units = flat.reshape(-1, self._rows.shape[1] + 1)
        hidden = np.maximum(0, self._rows @ units[:, 1:].T)
        scores = hidden @ units[:, 0]
        # A soft maximum, so that every row of a group has a slope.
        tops = np.maximum.reduceat(scores, self._starts)
        powers = np.exp(2 * (scores - tops[self._group_of]))
        sums = np.add.reduceat(powers, self._starts)
        tops += np.log(sums) / 2 - 2
        slopes = (self._costs * (expit(tops) - self._faults) / sums)[self._group_of] * powers
        gradient = np.c_[slopes @ hidden, ((hidden > 0) * slopes[:, None] * units[:, 0]).T @ self._rows]
        loss = self._costs @ (np.logaddexp(0, tops) - self._faults * tops)
        return loss + 15 * flat @ flat, gradient.ravel() + 30 * flat

    def scores(self, groups):
        hidden = np.maximum(0, np.concatenate(groups) @ self.units[:, 2:].T + self.units[:, 1])
        return np.maximum.reduceat(hidden @ self.units[:, 0], _starts(groups))


def _starts(groups):
    return np.cumsum([0, *map(len, groups[:-1])])
