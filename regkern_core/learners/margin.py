"""The maximum-margin hyperplane through the origin: the paper's equation (9).

The hyperplane is Σ αᵢyᵢφ(xᵢ), where φ(xᵢ) is the point that stands for word i and yᵢ is its sign, 1 or −1. So the
solvers look for α, one number for each point, which is zero unless that point holds the hyperplane in place.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from numbers import Real
from typing import NamedTuple

import numpy as np

from regkern_core.errors import InputError, quoted
from regkern_core.learners.active_set import solve_exactly
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.descent import SWEEPS_PER_ROUND, Points, descend

FALLBACK_C = 10.0  # The soft margin that `C=None` takes when the sample is not separable.

# How far a score may be from its optimal value, in units of the margin.
_HARD_TOLERANCE = 1e-4
_SOFT_TOLERANCE = 1e-3

_FEW_FEATURES = 100  # Up to this many, the exact method is quicker than even a short try at descent.
# Twice as many points as features are as likely as not to be inseparable already (Cover, 1965), so a first part of
# a little more than that usually settles the question.
_FIRST_PART = 2.5
_SPARE_POINTS = 100  # A part grows by this many more points than there are features.
_CLEARLY_MORE = 1.01

# A soft margin is approached in stages, each this much harder than the last. Only the last has to be solved well.
_STAGE_FACTOR = 4
_ROUNDS_PER_STAGE = 4
_ROUNDS_IN_LAST_STAGE = 400


def hard_margin(points: Points, signs: np.ndarray) -> np.ndarray | None:
    """The α of the widest hyperplane that puts every point on its side, or `None` if there is none."""
    if points.explicit:
        return _hard_margin_in_parts(points, signs)
    # Descent is much the quicker when the margin is wide, but it cannot tell a thin margin from none.
    alpha = np.zeros(len(signs))
    rounds = descend(points, signs, np.full(len(signs), np.inf), alpha)
    affordable_rounds = len(signs) / SWEEPS_PER_ROUND  # They cost about as much as the exact method.
    before = np.inf
    for worst in islice(rounds, 2 + int(affordable_rounds)):
        if worst < _HARD_TOLERANCE:
            return alpha
        if worst * min(worst / before, 1) ** (affordable_rounds / 2) > _HARD_TOLERANCE:
            break  # At this rate it would not be done in time.
        before = worst
    return solve_exactly(points.rows, signs, alpha)


def _hard_margin_in_parts(points: Points, signs: np.ndarray) -> np.ndarray | None:
    """With many more points than features, few points matter: solve for some, add the worst others, repeat."""
    n_features = points.rows.shape[1]
    batch = n_features + _SPARE_POINTS
    chosen = np.unique(np.linspace(0, len(signs) - 1, int(_FIRST_PART * batch)).astype(int))
    last_total = 0.0  # Σα is 1/margin², so it grows as the margin narrows.
    while True:
        rows = points.rows[chosen]
        if n_features <= _FEW_FEATURES:
            part = solve_exactly(rows @ rows.T, signs[chosen], np.zeros(len(chosen)))
        else:
            part = hard_margin(Points(rows @ rows.T), signs[chosen])
        if part is None:
            return None
        alpha = np.zeros(len(signs))
        alpha[chosen] = part
        slack = signs * points.scores(alpha * signs)
        slack[chosen] = np.inf
        n_short = np.count_nonzero(slack < 1 - _HARD_TOLERANCE)
        if n_short == 0:
            return alpha
        # Idle points are let go only while the margin is clearly narrowing, so this cannot cycle.
        if part.sum() > _CLEARLY_MORE * last_total:
            chosen = chosen[part > 0]
        last_total = part.sum()
        chosen = np.union1d(chosen, np.argsort(slack, kind="stable")[: min(batch, n_short)])


def soft_margin(points: Points, signs: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """The α that minimises ½‖w‖² + Σ upperᵢ · shortfallᵢ, where a shortfall is how far a point is inside the margin."""
    # A large α is reached only by many small steps, so begin with a softer problem and scale its answer up.
    alpha = np.zeros(len(signs))
    hardness = upper.max() * points.squared_norms().mean() + 1
    for stage in range(int(np.log(hardness) / np.log(_STAGE_FACTOR)) - 1, 0, -1):
        _improve(alpha, points, signs, upper / _STAGE_FACTOR**stage, _ROUNDS_PER_STAGE)
        alpha *= _STAGE_FACTOR
    _improve(alpha, points, signs, upper, _ROUNDS_IN_LAST_STAGE)
    return alpha


def _improve(alpha: np.ndarray, points: Points, signs: np.ndarray, upper: np.ndarray, most_rounds: int) -> None:
    for worst in islice(descend(points, signs, upper, alpha), most_rounds):
        if worst < _SOFT_TOLERANCE:
            return


class Problem(NamedTuple):
    """A sample as the solvers see it: words of one label that the features cannot tell apart are one point."""

    points: Points
    signs: np.ndarray
    first_words: np.ndarray  # For each point, the index of its first word.
    counts: np.ndarray  # For each point, how many words it stands for.
    contradictory: bool  # Whether some place holds a point of each label.

    @classmethod
    def of(cls, keys: Sequence[Hashable], positive: np.ndarray, embed: Callable[[np.ndarray], Points]) -> "Problem":
        """Words with equal `keys` are in the same place, and `embed(indices)` gives the points of those words."""
        first_with: dict[Hashable, int] = {}
        places = np.array([first_with.setdefault(key, index) for index, key in enumerate(keys)])
        _, first_words, counts = np.unique(2 * places + positive, return_index=True, return_counts=True)
        order = np.argsort(first_words)
        first_words = first_words[order]
        signs = np.where(positive[first_words], 1.0, -1.0)
        return cls(embed(first_words), signs, first_words, counts[order], len(first_with) < len(first_words))

    def hard_margin(self) -> np.ndarray | None:
        """The hard margin's α, or `None` if no hyperplane through the origin separates the points."""
        if self.contradictory or self.points.squared_norms().min() == 0:
            return None
        return hard_margin(self.points, self.signs)


class MaxMarginClassifier(WordClassifier):
    """A classifier that turns words into points, and separates them by a hyperplane through the origin.

    The margin is the distance from the hyperplane to the nearest point. A hard margin lets no point inside it, and
    a soft one lets points in at a price, `C`. With `C=None` the margin is hard if the sample is separable, and
    otherwise soft with C = 10.

    Attributes
    ----------
    margin_
        The widest hard margin, (9), whatever `C` is. It is `None` if the sample is not separable.
    radius_
        The distance from the origin to the furthest point.
    C_
        The soft margin's C, or `None` if the hyperplane is the hard one.
    dual_coef_
        How hard each training word pulls, αᵢyᵢ, so that the score of x is Σ αᵢyᵢ K(xᵢ, x).
    support_
        The indices of the words that pull at all. Of words that are the same point, only the first is listed.
    """

    C: float | None

    def _separate(
        self, keys: Sequence[Hashable], positive: np.ndarray, embed: Callable[[np.ndarray], Points], scale: float = 1
    ) -> None:
        """Find the hyperplane, and set the attributes.

        `keys` and `embed` are as in `Problem.of`, and the points' inner products are `scale` times the kernel.
        """
        if self.C is not None and not (isinstance(self.C, Real) and 0 < self.C < np.inf):
            raise InputError(f"C must be a positive number, or None for a hard margin, not {quoted(self.C)}.")
        problem = Problem.of(keys, positive, embed)
        points, signs = problem.points, problem.signs

        alpha = problem.hard_margin()
        self.margin_: float | None = None
        if alpha is not None:
            self.margin_ = float(np.sqrt(alpha * signs @ points.scores(alpha * signs) / scale) / alpha.sum())
        self.C_ = FALLBACK_C if self.C is None and alpha is None else self.C
        if self.C_ is not None:
            upper = problem.counts * self.C_ / scale
            if alpha is None or np.any(alpha > upper):
                alpha = soft_margin(points, signs, upper)
        assert alpha is not None

        self.radius_ = float(np.sqrt(points.squared_norms().max() / scale))
        self.support_ = problem.first_words[alpha > 0]
        self.dual_coef_ = np.zeros(len(positive))
        self.dual_coef_[problem.first_words] = alpha * signs * scale
