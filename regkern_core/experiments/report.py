"""What the experiments of Chaudhary's report share, and the first of them: error against the size of the sample."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.piecewise import random_piecewise
from regkern_core.experiments.protocol import (
    Experiment,
    Panel,
    Point,
    Rows,
    mean_length,
    parameter,
    sample_size,
    trial_count,
)
from regkern_core.experiments.statistics import Estimate, Finding, bootstrap, by_trial, power_of
from regkern_core.learners.subsequence import SubsequenceClassifier
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import Split, draw_split

# The columns of `Hardness` that describe a language's minimal DFA, and their names in words.
TRAITS = {"self_loops": "Self-loops", "accepting_sink": "Accepting sink", "depth": "Depth", "finite": "Finite"}

_TEST_STRINGS = 300
_SAMPLE_SIZES = 6  # Each is half of the next.


def language_size(default: int, label: str) -> Any:
    """The field that says how many states the random languages have."""
    return parameter(default, label, "The size of the random language's minimal DFA.", least=4, most=24)


@dataclass(frozen=True, kw_only=True)
class OnPiecewise(Experiment):
    """An experiment on random piecewise-testable languages, with samples that take the two classes in turn."""

    source = "Chaudhary's report"

    m: int = sample_size(200)
    length: int = mean_length(10)
    symbols: int = parameter(2, "Symbols", "The size of the alphabet.", least=2, most=6)
    normalize: bool = parameter(True, "Normalised kernel", "Off gives the raw counts that the report used.")

    def language(self, states: int, seed: int) -> DFA:
        """The random language of a trial."""
        return random_piecewise(states, ascii_lowercase[: self.symbols], seed)

    def _split(self, target: DFA, n_test: int, seed: int) -> Split:
        return draw_split(target, self.m, n_test, Distribution("poisson", self.length), seed, balanced=True)

    def _hardness(self, target: DFA, seed: int) -> dict[str, float]:
        sample = self._split(target, 1, seed).train
        model = SubsequenceClassifier(normalize=self.normalize).fit(sample.words, sample.labels)
        margin = model.margin_ or np.nan
        return {"support": len(model.support_), "margin": margin, "R²/ρ²": (model.radius_ / margin) ** 2}


@dataclass(frozen=True, kw_only=True)
class ErrorCurve(OnPiecewise):
    """How the subsequence kernel's error falls as the sample grows."""

    key = "error"
    title = "Error against sample size"
    protocol = (
        "Each trial draws a language that is decided by which subsequences a string contains. The subsequence kernel "
        "trains on ever more strings, m, and is tested on 300 new ones. The dashed line is the best fit of k/m."
    )
    x_label = "Training strings, m"
    panels = (Panel("error", "Test error", percent=True),)
    log_x = True
    remark = "Such languages are called piecewise testable. Half of each sample is in the language."

    trials: int = trial_count(200)
    m: int = sample_size(320)
    states: int = language_size(7, "States")

    def measure(self, case: int, seed: int) -> Rows:
        split = self._split(self.language(self.states, seed), _TEST_STRINGS, seed)
        rows = []
        for m in sorted({max(2, self.m // 2**halvings) for halvings in range(_SAMPLE_SIZES)}):
            model = SubsequenceClassifier(normalize=self.normalize).fit(split.train.words[:m], split.train.labels[:m])
            rows.append({"series": "Measured", "x": m, "error": 1 - model.score(split.test.words, split.test.labels)})
        return rows

    def _points(self, table: pd.DataFrame, column: str) -> Iterator[Point]:
        yield from super()._points(table, column)
        k = _fitted_constant(table["x"].to_numpy(), table[column].to_numpy())
        for m in table["x"].unique():
            yield "Fit of k/m", m, Estimate(k / m)

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        errors = by_trial(table, "error")
        sizes = errors.columns.to_numpy(float)
        power = bootstrap(errors.to_numpy(), lambda rows: float(power_of(sizes, rows.mean(axis=0))))
        k = bootstrap(errors.to_numpy(), lambda rows: _fitted_constant(sizes, rows))
        claim = "Error falls like k/m (a power of m between −1.25 and −0.75)"
        measured = f"the power is {power.show('.2f')}; the fitted k is {k.show('.2f')}"
        return [Finding(claim, measured, power.within(-1.25, -0.75))]


def _fitted_constant(sizes: np.ndarray, errors: np.ndarray) -> float:
    """The k for which k/m is right on average, in ratio."""
    return float(np.mean(sizes * errors))
