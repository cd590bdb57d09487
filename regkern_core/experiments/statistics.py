"""Estimates with 95% intervals, verdicts that follow from the intervals alone, and a paired test."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import bdtr, stdtrit

from regkern_core.learners.evaluation import Accuracy

Verdict = Literal["agrees", "differs", "undecided", "left open"]

RISK = 0.05  # The chance that an interval misses the truth, or that a test mistakes luck for a difference.

# A figure that is quoted with no interval agrees with ours if it is within this much: five points of accuracy.
SLACK = 0.05

_RESAMPLES = 300  # Few enough to redo at every redrawing of a live chart.
_FEWEST_TO_RESAMPLE = 8


class Estimate(NamedTuple):
    """A value and its 95% interval. What is not known yet is NaN."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan

    def show(self, spec: str, scale: float = 1) -> str:
        """In words, such as "0.91 (0.88 to 0.94)". Each number is multiplied by `scale` and formatted by `spec`."""
        if math.isnan(self.value):
            return "no figure yet"
        value, low, high = (format(scale * number, spec).replace("-", "−") for number in self)
        return value if math.isnan(self.low) else f"{value} ({low} to {high})"

    def as_share(self) -> "Estimate":
        """The same estimate of something that lies from 0 to 1, so that its interval need reach no further."""
        return Estimate(*np.clip(self, 0, 1).tolist())

    def within(self, low: float = -math.inf, high: float = math.inf) -> Verdict:
        """The verdict on a claim that the true value lies between `low` and `high`."""
        if self.low > low and self.high < high:
            return "agrees"
        return "differs" if self.high <= low or self.low >= high else "undecided"

    def near(self, figure: float, slack: float = SLACK) -> Verdict:
        """The verdict on a figure quoted with no interval, which is given `slack` either way."""
        if math.isnan(self.low):
            return "undecided"
        if self.high < figure - slack or self.low > figure + slack:
            return "differs"
        return "agrees" if figure - 2 * slack <= self.low and self.high <= figure + 2 * slack else "undecided"


class Finding(NamedTuple):
    """What a source claims, what we measure, and whether the two agree."""

    claim: str
    measured: str
    verdict: Verdict


def _student(value: float, standard_error: float, degrees_of_freedom: int) -> Estimate:
    width = float(stdtrit(degrees_of_freedom, 1 - RISK / 2)) * standard_error
    return Estimate(value, value - width, value + width)


def mean_of(values: ArrayLike) -> Estimate:
    """The mean, with Student's interval, or the exact binomial one for booleans. Missing values are skipped."""
    array = np.asarray(values)
    if array.dtype == bool and len(array):
        share = Accuracy.of(array)
        return Estimate(share.value, share.low, share.high)
    numbers = array.astype(float)
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) == 0:
        return Estimate()
    if len(numbers) < 3:
        return Estimate(float(numbers.mean()))
    standard_error = float(numbers.std(ddof=1)) / math.sqrt(len(numbers))
    return _student(float(numbers.mean()), standard_error, len(numbers) - 1)


def slope_of(x: ArrayLike, y: ArrayLike) -> Estimate:
    """The least-squares slope of independent points. Missing values are skipped."""
    known = ~np.isnan(np.asarray(y, float))
    xs = np.asarray(x, float)[known]
    ys = np.asarray(y, float)[known]
    if len(xs) < 4 or np.ptp(xs) == 0:
        return Estimate()
    xs -= xs.mean()
    ys -= ys.mean()
    slope = float(xs @ ys / (xs @ xs))
    variance = np.sum((ys - slope * xs) ** 2) / (len(xs) - 2)
    return _student(slope, math.sqrt(variance / (xs @ xs)), len(xs) - 2)


def power_of(x: ArrayLike, y: np.ndarray) -> np.ndarray:
    """The p for which y is most nearly proportional to xᵖ. If `y` has several rows, each gets its own."""
    logs = np.log(np.asarray(x, float))
    logs -= logs.mean()
    return np.log(y) @ logs / (logs @ logs)


def bootstrap(trials: np.ndarray, statistic: Callable[[np.ndarray], float]) -> Estimate:
    """A statistic of a table with one row per trial, with a percentile interval from resampling the rows.

    The statistic must not be a maximum or a minimum: no resample can go beyond the extreme that was seen, so the
    interval would be far too narrow.
    """
    if len(trials) < _FEWEST_TO_RESAMPLE:
        return Estimate()
    resamples = np.random.default_rng(0).integers(len(trials), size=(_RESAMPLES, len(trials)))
    with np.errstate(divide="ignore", invalid="ignore"):
        value = statistic(trials)
        spread = np.array([statistic(trials[rows]) for rows in resamples])
    if not np.isfinite(spread).all():
        return Estimate()
    return Estimate(value, *np.quantile(spread, [RISK / 2, 1 - RISK / 2]))


def by_trial(table: pd.DataFrame, column: str, across: str = "x") -> pd.DataFrame:
    """One row per finished trial, and one column per value of `across`."""
    return table.pivot(index="trial", columns=across, values=column).dropna()


class PairedTest(NamedTuple):
    """McNemar's exact test of two classifiers on the same test strings.

    A string that both get right, or both wrong, says nothing about which is better. If they were equally good, each
    of the other strings would favour one or the other like a fair coin.
    """

    only_first: int  # How many strings the first gets right and the second wrong.
    only_second: int

    @classmethod
    def of(cls, first_is_right: np.ndarray, second_is_right: np.ndarray) -> "PairedTest":
        """The test, from whether each classifier is right on each string."""
        only_first = np.count_nonzero(first_is_right & ~second_is_right)
        only_second = np.count_nonzero(second_is_right & ~first_is_right)
        return cls(int(only_first), int(only_second))

    @property
    def p_value(self) -> float:
        """The chance that fair coins would split at least this unevenly, in either direction."""
        return min(1.0, 2 * float(bdtr(min(self), sum(self), 0.5)))

    @property
    def could_be_chance(self) -> bool:
        """Whether the difference is too small to say which classifier is better."""
        return self.p_value >= RISK
