"""The paper's guarantees, as numbers. Logarithms are natural."""

import math
from collections.abc import Callable
from numbers import Real
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from regkern_core.errors import InputError, quoted

_THEOREM_FACTOR = 577  # In the R of Theorems 6 and 15.
_SEARCH_RANGE = 30  # A bound falls below 1 well before m is e³⁰ times R.


def _checked(delta: float) -> float:
    if not (isinstance(delta, Real) and 0 < delta < 1):
        raise InputError(f"δ is the chance that a guarantee fails, between 0 and 1, so it cannot be {quoted(delta)}.")
    return delta


def hoeffding_width(n_features: np.ndarray, delta: float) -> np.ndarray:
    """The ε of (19): with confidence 1 − δ, the estimate for one pair of words is this close to the kernel."""
    return np.sqrt(math.log(2 / _checked(delta)) / (2 * n_features))


def features_needed(epsilon: float, delta: float, m: int = 1, share: float = 1) -> int:
    """Theorem 12's T, for all pairs of `m` words to be within ε, spending a `share` of δ. One word is one pair."""
    return math.ceil(math.log((m * m + m) / (share * _checked(delta))) / (2 * epsilon**2))


class Bound(NamedTuple):
    """A bound on the error, with confidence 1 − δ."""

    R: int  # The paper's measure of complexity, which grows as the margin narrows.
    value: float | None  # `None` where the formula does not apply.
    useful_from: float  # The m past which it stays under 1, at this margin.

    @property
    def vacuous(self) -> bool:
        """Whether it says nothing, since no error can be above 1 anyway."""
        return self.value is None or self.value >= 1


def _bound(formula: Callable[[float], float], rate: int, m: int, least: float) -> Bound:
    """Both formulas are above 1 at m = R and cross 1 once after it."""
    crossing = brentq(lambda log_m: formula(math.exp(log_m)) - 1, math.log(rate), math.log(rate) + _SEARCH_RANGE)
    return Bound(rate, formula(m) if m > least else None, math.exp(crossing))


def margin_bound(m: int, margin: float, radius: float, delta: float = 0.05) -> Bound:
    """Theorem 6's (11). It holds only for m > R: below that it is negative, and crosses (0, 1) falsely."""
    delta = _checked(delta)
    rate = math.floor(_THEOREM_FACTOR * (radius / margin) ** 2)

    def formula(m: float) -> float:
        return 2 / m * (rate * math.log(8 * math.e * m / rate) * math.log(32 * m) + math.log(8 * m / delta))

    return _bound(formula, rate, m, least=rate)


def reglearn_bound(m: int, margin: float, delta: float = 0.05) -> Bound:
    """Theorem 15's (21), with the sample's margin for the target's own, which is unknown.

    That flatters the bound, and so does leaving out the conditions (22) on m.
    """
    delta = _checked(delta)
    rate = math.floor(_THEOREM_FACTOR / margin**2)

    def formula(m: float) -> float:
        return 2 / m * (4 * rate * math.log(8 * math.e * m) * math.log(32 * m) + math.log(16 * m / delta))

    return _bound(formula, rate, m, least=0)
