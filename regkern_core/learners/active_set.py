"""The hard margin solved exactly, which also decides whether there is one.

This is Lawson and Hanson's method for least-distance problems, on the Gram matrix. With Qᵢⱼ = yᵢyⱼKᵢⱼ and
any c > 0, it minimises ½uᵀ(Q + c)u − Σu over u ≥ 0. That always has a solution, with a residual
r = 1 − cΣu = γ²/(γ² + c). So r = 0 means that the sample is not separable, and otherwise α = u/r.

The points with uᵢ > 0 are "active". With A their part of Q + c, the method keeps a triangular R with
RᵀR = A, and the vector R⁻ᵀ1 as one more column.
"""

import numpy as np

from regkern_core.jit import jit
from regkern_core.learners.descent import combine_rows
from regkern_core.progress import checkpoint

_ROUNDING = 1e-12  # A residual below this is zero: margins under 10⁻⁶ of the radius count as none.
# A point depends on the active ones if less than this share of its squared length is new. A point that is only part of
# the guess has to bring more, since leaving it out costs nothing.
_DEPENDENT = 1e-13
_DEPENDENT_IN_GUESS = 1e-7
_TOLERANCE = 1e-7  # How far inside the margin a point may be left, as a share of the margin.
_WORK_PER_PIECE = (
    1e8  # Arithmetic between two checkpoints. A step takes about m² of it, and admitting a quarter of that.
)
_PATIENCE = 10  # Steps without progress, for each point, before giving up.


def solve_exactly(gram: np.ndarray, signs: np.ndarray, guess: np.ndarray) -> np.ndarray | None:
    """The hard margin's α, or `None` if the points are not separable. It starts from the α in `guess`."""
    m = len(signs)
    shift = float(gram.diagonal().min())  # This is c.
    factor = np.empty((m, m))  # This is R.
    right = np.empty(m)  # This is R⁻ᵀ1.
    active = np.empty(m, np.int64)
    u = np.empty(m)
    size = 0  # How many points are active: so much of each of these arrays is in use.

    queue = np.argsort(-guess, kind="stable")[: np.count_nonzero(guess)]
    start = guess / (1 + shift * guess.sum())
    piece = max(1, int(_WORK_PER_PIECE / m**2))
    for first in range(0, len(queue), 4 * piece):
        checkpoint()
        size = _admit(gram, signs, shift, queue[first : first + 4 * piece], start, factor, right, active, u, size)

    # Σu only grows, so if it stalls for long the steps are going round in the rounding error.
    record = 0.0
    stalled = 0
    done = False
    while not done and stalled < _PATIENCE * m:
        checkpoint()
        size, done = _steps(gram, signs, shift, factor, right, active, u, size, piece)
        total = u[:size].sum()
        stalled = 0 if total > record else stalled + piece
        record = max(record, total)

    alpha = np.zeros(m)
    alpha[active[:size]] = u[:size]
    least = np.min(signs * combine_rows(gram, np.arange(m), alpha * signs))
    return alpha / least if least > _ROUNDING else None


@jit
def _admit(
    gram: np.ndarray,
    signs: np.ndarray,
    shift: float,
    points: np.ndarray,
    start: np.ndarray,
    factor: np.ndarray,
    right: np.ndarray,
    active: np.ndarray,
    u: np.ndarray,
    size: int,
) -> int:
    """Make each of `points` active, with u from `start`, unless it depends on those already active."""
    column = np.empty(len(signs))
    for j in points:
        for i in range(size):
            column[i] = signs[j] * signs[active[i]] * gram[j, active[i]] + shift
        pivot = gram[j, j] + shift
        rest = 1.0
        for i in range(size):
            value = column[i] / factor[i, i]
            factor[i, size] = value
            pivot -= value * value
            rest -= value * right[i]
            later = column[i + 1 : size]
            row = factor[i, i + 1 : size]
            for t in range(len(later)):
                later[t] -= value * row[t]
        if pivot > (gram[j, j] + shift) * (_DEPENDENT_IN_GUESS if start[j] > 0 else _DEPENDENT):
            factor[size, size] = np.sqrt(pivot)
            right[size] = rest / np.sqrt(pivot)
            active[size] = j
            u[size] = start[j]
            size += 1
    return size


@jit
def _remove(place: int, factor: np.ndarray, right: np.ndarray, active: np.ndarray, u: np.ndarray, size: int) -> None:
    """Drop one active point, and make the factor triangular again with Givens rotations."""
    for i in range(size):
        row = factor[i, max(place, i - 1) : size]
        for t in range(len(row) - 1):
            row[t] = row[t + 1]
    for i in range(place, size - 1):
        active[i] = active[i + 1]
        u[i] = u[i + 1]
        top, bottom = factor[i, i : size - 1], factor[i + 1, i : size - 1]
        length = np.sqrt(top[0] ** 2 + bottom[0] ** 2)
        cos, sin = top[0] / length, bottom[0] / length
        for t in range(len(top)):
            top[t], bottom[t] = cos * top[t] + sin * bottom[t], cos * bottom[t] - sin * top[t]
        right[i], right[i + 1] = cos * right[i] + sin * right[i + 1], cos * right[i + 1] - sin * right[i]


@jit
def _steps(
    gram: np.ndarray,
    signs: np.ndarray,
    shift: float,
    factor: np.ndarray,
    right: np.ndarray,
    active: np.ndarray,
    u: np.ndarray,
    size: int,
    count: int,
) -> tuple[int, bool]:
    """Take `count` steps, each of which drops or admits a point. Returns the size, and whether u is optimal."""
    best = np.empty(len(signs))
    zeros = np.zeros(len(signs))
    for _ in range(count):
        # The best u on the active points, if negative entries were allowed.
        for i in range(size - 1, -1, -1):
            value = right[i]
            row = factor[i, i + 1 : size]
            later = best[i + 1 : size]
            for t in range(len(row)):
                value -= row[t] * later[t]
            best[i] = value / factor[i, i]
        # Move toward it as far as u ≥ 0 allows, and drop the point that blocks the way.
        reach = 1.0
        blocker = -1
        for i in range(size):
            if best[i] < 0 and u[i] / (u[i] - best[i]) <= reach:
                reach = u[i] / (u[i] - best[i])
                blocker = i
        if size > 0 and blocker == size - 1 and u[blocker] == 0:
            return size - 1, True  # The point just admitted cannot help: all that was left is rounding.
        residual = 1.0
        for i in range(size):
            u[i] = max(u[i] + reach * (best[i] - u[i]), 0.0)
            residual -= shift * u[i]
            best[i] = u[i] * signs[active[i]]
        if blocker >= 0:
            _remove(blocker, factor, right, active, u, size)
            size -= 1
            continue
        # Admit the point that is furthest on the wrong side of the margin.
        scores = combine_rows(gram, active[:size], best)
        for i in range(size):
            scores[active[i]] = np.inf * signs[active[i]]
        worst = 0
        for i in range(len(signs)):
            if signs[i] * scores[i] < signs[worst] * scores[worst]:
                worst = i
        if residual < _ROUNDING or signs[worst] * scores[worst] > residual * (1 - _TOLERANCE) - _ROUNDING / 100:
            return size, True
        if _admit(gram, signs, shift, np.full(1, worst), zeros, factor, right, active, u, size) == size:
            return size, True
        size += 1
    return size, False
