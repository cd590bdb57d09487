"""The report's worst case against the number of states, and the margin that it left open.

The worst of all the languages drawn only gets worse with more trials, so it estimates nothing and has no interval.
Here the trials are cut into batches of ten, and each batch gives its own worst. Batches are independent, so their
mean estimates a fixed quantity, the expected worst of ten, and Student's interval holds for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd

from regkern_core.experiments.protocol import Panel, Point, Rows, trial_count
from regkern_core.experiments.report import OnPiecewise, language_size
from regkern_core.experiments.statistics import Estimate, Finding, by_trial, mean_of, power_of

BATCH = 10  # Large enough to reach the hard languages, and small enough that 150 trials give 15 batches.
_SIZES = 9  # How many numbers of states are tried, from 2 up.


def worst_of_batches(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """One row per whole batch and one column per number of states: the least margin, or the most of anything else."""
    trials = by_trial(table, column)
    whole = trials.iloc[: len(trials) // BATCH * BATCH]
    batches = whole.groupby(np.arange(len(whole)) // BATCH)
    return batches.min() if column == "margin" else batches.max()


def growth_rates(table: pd.DataFrame) -> tuple[Estimate, Estimate, Estimate]:
    """The support vectors that each state adds to the worst of ten: below the middle size, above it, and the drop."""
    worst = worst_of_batches(table, "support")
    if worst.empty:
        return Estimate(), Estimate(), Estimate()
    first, middle, last = worst.columns[[0, len(worst.columns) // 2, -1]]
    early = (worst[middle] - worst[first]) / (middle - first)
    late = (worst[last] - worst[middle]) / (last - middle)
    return mean_of(early), mean_of(late), mean_of(early - late)


def margin_power(table: pd.DataFrame) -> Estimate:
    """The power of the number of states that the least margin of ten follows."""
    worst = worst_of_batches(table, "margin")
    return Estimate() if worst.empty else mean_of(power_of(worst.columns, worst.to_numpy()))


@dataclass(frozen=True, kw_only=True)
class WorstSupport(OnPiecewise):
    """How many support vectors the hardest of ten languages needs, as the languages grow."""

    key = "support"
    title = "The most support vectors"
    protocol = (
        "The subsequence kernel learns many random languages of each size. Its support vectors are the training "
        "strings that its answer rests on: a hard language needs many. The upper line is the hardest of every ten."
    )
    x_label = "States of the language"
    panels: ClassVar[tuple[Panel, ...]] = (Panel("support", "Support vectors"),)
    remark = "There cannot be more support vectors than distinct strings, so part of any levelling off is due to m."

    trials: int = trial_count(150)
    states: int = language_size(18, "Most states")

    def cases(self) -> Sequence[int]:
        return sorted({round(size) for size in np.linspace(2, self.states, _SIZES)})

    def measure(self, case: int, seed: int) -> Rows:
        return [{"series": "Mean", "x": case, **self._hardness(self.language(case, seed), seed)}]

    def _points(self, table: pd.DataFrame, column: str) -> Iterator[Point]:
        yield from super()._points(table, column)
        worst = worst_of_batches(table, column)
        if not worst.empty:
            for states, values in worst.items():
                yield "Worst of ten", states, mean_of(values)

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        early, late, slowing = growth_rates(table)
        middle = self.cases()[len(self.cases()) // 2]
        measured = f"each state adds {early.show('.1f')} up to {middle} states, then {late.show('.1f')}"
        if np.isnan(early.value):
            measured = early.show("")
        return [Finding("The worst case grows ever more slowly with the states", measured, slowing.within(low=0))]


@dataclass(frozen=True, kw_only=True)
class WorstMargin(WorstSupport):
    """How thin the margin of the hardest of ten languages is, as the languages grow."""

    key = "worst"
    title = "The thinnest margin"
    protocol = (
        "The subsequence kernel learns many random languages of each size. The margin is how widely it can part the "
        "accepted strings from the rejected: a hard language leaves little room."
    )
    panels = (Panel("margin", "Margin, ρ", log=True), Panel("R²/ρ²", "(Radius ÷ margin)², R²/ρ²", log=True))
    remark = (
        "The margin is that of a hyperplane through the origin. The radius R is the root of the largest K(x, x); "
        "the report leaves out the root."
    )

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        power = margin_power(table)
        measured = f"the worst of ten goes like the states to the power {power.show('.2f')}"
        if np.isnan(power.value):
            measured = power.show("")
        return [Finding("How the worst margin depends on the states", measured, "left open")]
