"""Coordinate descent on the dual of the SVM through the origin (Hsieh et al., 2008).

It maximises Σαᵢ − ½‖Σαᵢyᵢφ(xᵢ)‖² over 0 ≤ αᵢ ≤ upperᵢ, one αᵢ at a time.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regkern_core.jit import jit
from regkern_core.progress import pieces

SWEEPS_PER_ROUND = 12  # Only the last of them visits every point.
_NEAR_THE_MARGIN = 0.05  # A point this close may soon have to move, so it stays awake.


class Points(NamedTuple):
    """The embedded sample: its Gram matrix or, if `explicit`, the feature vectors themselves."""

    rows: np.ndarray
    explicit: bool = False

    def squared_norms(self) -> np.ndarray:
        """Each point's inner product with itself."""
        return (np.einsum("ij,ij->i", self.rows, self.rows) if self.explicit else self.rows.diagonal()).astype(float)

    def combine(self, weights: np.ndarray) -> np.ndarray:
        """The weighted sum of the rows, in double precision: w if explicit, and the scores otherwise."""
        return combine_rows(self.rows, np.arange(len(weights)), weights)

    def scores(self, weights: np.ndarray) -> np.ndarray:
        """⟨w, φ(xᵢ)⟩ for every point, where w = Σ weightsᵢ φ(xᵢ)."""
        return _dot_rows(self.rows, self.combine(weights)) if self.explicit else self.combine(weights)


def descend(points: Points, signs: np.ndarray, upper: np.ndarray, alpha: np.ndarray) -> Iterator[float]:
    """Improve `alpha` in place for ever, and yield the worst violation of optimality after each round."""
    rng = np.random.default_rng(0)  # Any order would reach the same optimum; a fixed one reaches the same bits.
    state = points.combine(alpha * signs)
    norms = points.squared_norms()
    awake = np.ones(len(signs), bool)
    while True:
        # Points that are content at a bound are left out until the round's last sweep, which checks them all.
        for chosen, sweeps in (np.flatnonzero(awake), SWEEPS_PER_ROUND - 1), (np.arange(len(signs)), 1):
            for start, stop in pieces(sweeps, len(chosen) * len(state), budget=2e8):
                coins = rng.random((stop - start, len(chosen)))
                worst = _sweep(*points, norms, signs, upper, chosen, coins, alpha, state, awake)
        yield worst


@jit
def _sweep(
    rows: np.ndarray,
    explicit: bool,
    norms: np.ndarray,
    signs: np.ndarray,
    upper: np.ndarray,
    chosen: np.ndarray,
    coins: np.ndarray,
    alpha: np.ndarray,
    state: np.ndarray,
    awake: np.ndarray,
) -> float:
    """One pass over `chosen` for each row of `coins`, which shuffle it. `state` is kept equal to Σαᵢyᵢ·rowᵢ."""
    worst = 0.0
    for sweep in range(len(coins)):
        _shuffle(chosen, coins[sweep])
        for i in chosen.view(np.uint64):  # An unsigned index needs no test for counting from the end.
            score = 0.0
            if explicit:
                for t in range(len(state)):
                    score += rows[i, t] * state[t]
            else:
                score = state[i]
            shortfall = 1 - signs[i] * score
            change = min(max(alpha[i] + shortfall / norms[i], 0.0), upper[i]) - alpha[i]
            awake[i] = (change != 0) | (abs(shortfall) < _NEAR_THE_MARGIN)
            if change != 0:
                worst = max(worst, abs(change) * norms[i])
                alpha[i] += change
                change *= signs[i]
                for t in range(len(state)):
                    state[t] += change * rows[i, t]
    return worst


@jit
def _shuffle(items: np.ndarray, coins: np.ndarray) -> None:
    """Fisher and Yates's shuffle, with a coin from 0 to 1 for each place."""
    for place in range(len(items)):
        other = place + int(coins[place] * (len(items) - place))
        items[other], items[place] = items[place], items[other]


@jit
def combine_rows(rows: np.ndarray, chosen: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Σ weights[j] · rows[chosen[j]]."""
    total = np.zeros(rows.shape[1])
    for j in range(len(chosen)):
        row = rows[chosen[j]]
        weight = weights[j]
        if weight != 0:
            for t in range(len(total)):
                total[t] += weight * row[t]
    return total


@jit
def _dot_rows(rows: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """`rows @ vector` in double precision, without a copy of the rows in that precision."""
    products = np.empty(len(rows))
    for i in range(len(rows)):
        product = 0.0
        for t in range(len(vector)):
            product += rows[i, t] * vector[t]
        products[i] = product
    return products
