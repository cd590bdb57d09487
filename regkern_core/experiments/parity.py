"""Section 8.3 of Kontorovich and Nadler, as written: learning parity languages with RegLearn.

The parity language L[{1,k}] holds the binary strings of at least k symbols whose first and k-th symbols differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import parity
from regkern_core.dfa.language import shortest_difference
from regkern_core.experiments.protocol import (
    ACCURACY,
    Experiment,
    Panel,
    Rows,
    accuracy_of,
    mean_length,
    parameter,
    sample_size,
    trial_count,
)
from regkern_core.experiments.random_targets import TEST_STRINGS
from regkern_core.experiments.running import Workbench, has_both_classes
from regkern_core.experiments.statistics import Finding, mean_of, slope_of
from regkern_core.learners.evaluation import answers
from regkern_core.learners.reglearn import RegLearn
from regkern_core.recovery import recover
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import Sample, draw_sample, draw_split

_LANGUAGE = "The language holds the strings whose first and k-th symbols differ."
_REGLEARN = "RegLearn is the paper's learner that picks the automata's size by itself."

# What the paper reports for each k.
_PAPER_ACCURACY = {2: 0.91, 3: 0.86}
_PAPER_RECOVERY = {2: 0.88, 3: 0.01}
_PAPER_LAST_K = 5


@dataclass(frozen=True, kw_only=True)
class ExactRecovery(Experiment):
    """Section 8.3.1: how often L* reads the target itself out of RegLearn's classifier."""

    key = "recovery"
    title = "Exact recovery"
    source = "Kontorovich and Nadler, section 8.3.1"
    protocol = (
        f"{_LANGUAGE} It is learned, and L* turns the classifier into a DFA, testing each guess on the training "
        "strings. Recovery is exact if that DFA is equivalent to the target. Try shorter strings."
    )
    x_label = "Position k"
    panels = (ACCURACY, Panel("recovered", "Recovered exactly", percent=True))
    remark = (
        f"{_REGLEARN} As written, this protocol does not give the paper's figures; a mean length of 5 gives its "
        "accuracies. We do not know what the authors ran. The paper takes counterexamples from the training labels, "
        "which loops for ever after one training error, so here the classifier supplies them."
    )

    trials: int = trial_count(60, most=500)
    m: int = sample_size(300)
    length: int = mean_length(10)
    shortest: bool = parameter(False, "Shortest counterexample", "The paper gives L* the first one in the sample.")

    def cases(self) -> Sequence[int]:
        return list(_PAPER_ACCURACY)

    def measure(self, case: int, seed: int) -> Rows:
        target = parity([1, case])
        # Ten times the paper's test strings, so that enough of them are not training strings.
        split = draw_split(target, self.m, 10 * TEST_STRINGS, Distribution("poisson", self.length), seed)
        model = RegLearn(random_state=seed)
        right = answers(model, split) == split.test.labels
        return [
            {
                "series": "RegLearn",
                "x": case,
                "accuracy": right.mean(),
                "unseen": right[split.unseen].mean() if split.unseen.any() else np.nan,
                "recovered": has_both_classes(split.train) and self._recovers(model, split.train, target),
            }
        ]

    def _recovers(self, model: RegLearn, sample: Sample, target: DFA) -> bool:
        # Hypotheses only grow, so one that is larger than the target settles the outcome.
        found = recover(model, sample.words, shortest=self.shortest, max_states=target.n_states)
        return found.converged and shortest_difference(found.dfa, target) is None

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        found = []
        for k in self.cases():
            rows = table[table["x"] == k]
            accuracy = mean_of(rows["accuracy"]).as_share()
            unseen = mean_of(rows["unseen"]).as_share()
            claim = f"With k = {k}, accuracy is {_PAPER_ACCURACY[k]:.0%}"
            measured = f"{accuracy.show('.1%')}; without strings seen in training, {unseen.show('.1%')}"
            found.append(Finding(claim, measured, accuracy.near(_PAPER_ACCURACY[k])))

            recovered = mean_of(rows["recovered"])
            claim = f"With k = {k}, recovery is exact in {_PAPER_RECOVERY[k]:.0%} of trials"
            found.append(Finding(claim, recovered.show(".0%"), recovered.near(_PAPER_RECOVERY[k])))
        return found


@dataclass(frozen=True, kw_only=True)
class ParityMargins(Experiment):
    """Section 8.3.2: RegLearn's best margin on L[{1,k}], as k grows."""

    key = "margins"
    title = "Margins of parity languages"
    source = "Kontorovich and Nadler, section 8.3.2"
    protocol = (
        f"{_LANGUAGE} The learner sees every string up to a length, and reports its margin: how widely it can part "
        "the accepted strings from the rejected. The paper stops at k = 5; here k goes up to the length."
    )
    x_label = "Position k"
    panels = (Panel("margin", "Margin, γ", log=True),)
    remark = (
        f"{_REGLEARN} Strings shorter than k are all rejected, so a k near the length is easy again. The language has "
        "2k + 1 states, as the paper's Claim 20(c) says. Its Claim 20(b) is too pessimistic: the parity of any set of "
        "positions up to k needs at most that many."
    )

    trials: int = trial_count(24, most=200)
    length: int = parameter(7, "All strings up to length", "Each step doubles the sample.", least=5, most=9)

    def cases(self) -> Sequence[int]:
        return range(2, self.length + 1)

    def measure(self, case: int, seed: int) -> Rows:
        sample = draw_sample(parity([1, case]), 1, Distribution("all", self.length), seed)
        model = RegLearn(random_state=seed).fit(sample.words, sample.labels)
        return [{"series": "RegLearn", "x": case, "margin": model.margin_ or np.nan, "n": model.max_states_}]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        wording = "its logarithm changes by {} per step of k"
        early = table[table["x"] <= _PAPER_LAST_K]
        trend = slope_of(early["x"], np.log(early["margin"]))
        found = [Finding("The margin falls from k = 2 to 5", wording.format(trend.show("+.3f")), trend.within(high=0))]
        if self.length > _PAPER_LAST_K:
            late = table[table["x"] >= _PAPER_LAST_K]
            trend = slope_of(late["x"], np.log(late["margin"]))
            found.append(Finding("How it goes on past k = 5", wording.format(trend.show("+.3f")), "left open"))
        return found


@dataclass(frozen=True, kw_only=True)
class LongStrings(Experiment):
    """Section 8.3.3: RegLearn's accuracy on L[{1,2}], as the strings grow."""

    key = "long"
    title = "Forgetting on long strings"
    source = "Kontorovich and Nadler, section 8.3.3"
    protocol = (
        "The language holds the strings whose first two symbols differ. It is learned from ever longer strings, and "
        "tested on 100 new ones of the same kind."
    )
    x_label = "Mean length, λ"
    panels = (ACCURACY,)
    remark = _REGLEARN

    trials: int = trial_count(16, most=200)
    m: int = sample_size(300)
    longest: int = parameter(100, "Largest mean length", "Ten lengths are tried, up to this one.", least=10, most=300)

    def cases(self) -> Sequence[int]:
        return [self.longest * tenth // 10 for tenth in range(1, 11)]

    def measure(self, case: int, seed: int) -> Rows:
        split = draw_split(parity([1, 2]), self.m, TEST_STRINGS, Distribution("poisson", case), seed)
        accuracy = accuracy_of(RegLearn(random_state=seed), split, Workbench())
        return [{"series": "RegLearn", "x": case, "accuracy": accuracy}]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        trend = slope_of(table["x"], table["accuracy"])
        last = mean_of(table["accuracy"][table["x"] == self.longest]).as_share()
        return [
            Finding(
                "Accuracy falls with length",
                f"{trend.show('+.1f', scale=100 * 10)} points per 10 symbols",
                trend.within(high=0),
            ),
            Finding(
                "It stays above chance on the longest strings",
                f"{last.show('.1%')} at mean length {self.longest}",
                last.within(low=0.5),
            ),
        ]
