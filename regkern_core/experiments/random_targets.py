"""Sections 8.1 and 8.2 of Kontorovich and Nadler, as written: learning random targets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from regkern_core.dfa.sampling import random_dfa
from regkern_core.experiments.protocol import (
    ACCURACY,
    Experiment,
    Rows,
    accuracy_of,
    mean_length,
    parameter,
    sample_size,
    trial_count,
)
from regkern_core.experiments.running import Workbench
from regkern_core.experiments.statistics import SLACK, Finding, by_trial, mean_of, slope_of
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.baselines import AdaBoost, BestFeature, Majority, Regress
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_split
from regkern_core.streams import derive, stream

# These are the paper's choices.
TEST_STRINGS = 100
_FEATURE_STATES = 18
_SMALLEST_TARGET = 3
_LARGEST_TARGET = 50


@dataclass(frozen=True, kw_only=True)
class FiveClassifiers(Experiment):
    """Section 8.1: the SVM, AdaBoost, Regress, BestFeature and Majority, on targets of many sizes."""

    key = "classifiers"
    title = "Five ways to vote"
    source = "Kontorovich and Nadler, section 8.1"
    protocol = (
        "Each trial draws a random target of up to 50 states. The support vector machine (SVM), AdaBoost and Regress "
        "weigh the same random automata in three ways. BestFeature trusts just one, and Majority ignores the string."
    )
    x_label = "States of the target"
    remark = (
        "Targets are minimised, and their sizes are plotted in groups of five. Each is tested on 100 new strings. "
        "Regress as printed inverts a matrix that has no inverse when there are more automata than strings, so this "
        "takes the shortest least-squares solution. The paper does not give AdaBoost's rounds; there are 300 here."
    )
    panels = (ACCURACY,)

    trials: int = trial_count(250)
    m: int = sample_size(300)
    length: int = mean_length(15)
    features: int = parameter(1000, "Random automata, T", "How many automata are drawn.", least=10, most=10_000)
    states: int = parameter(_FEATURE_STATES, "States in each, n", "The largest size of a random automaton.", most=64)

    def measure(self, case: int, seed: int) -> Rows:
        size = int(stream(seed, "size").integers(_SMALLEST_TARGET, _LARGEST_TARGET + 1))
        target = random_dfa(size, "01", seed).minimize()
        split = draw_split(target, self.m, TEST_STRINGS, Distribution("poisson", self.length), seed)
        models: dict[str, WordClassifier] = {
            "SVM": RandomDFAClassifier(self.features, self.states, random_state=seed),
            "AdaBoost": AdaBoost(self.features, self.states, random_state=seed),
            "Regress": Regress(self.features, self.states, random_state=seed),
            "BestFeature": BestFeature(self.features, self.states, random_state=seed),
            "Majority": Majority(),
        }
        middle_of_group = (target.n_states - 1) // 5 * 5 + 3  # Sizes 1 to 5 are plotted at 3, 6 to 10 at 8, and so on.
        bench = Workbench()
        return [
            {
                "series": name,
                "x": middle_of_group,
                "size": target.n_states,
                "accuracy": accuracy_of(model, split, bench),
            }
            for name, model in models.items()
        ]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        svm = table[table["series"] == "SVM"]
        trend = slope_of(svm["size"], svm["accuracy"])
        measured = f"SVM: {trend.show('+.1f', scale=100 * 10)} points per 10 states"
        found = [Finding("Accuracy falls as the target grows", measured, trend.within(high=0))]

        accuracy = by_trial(table, "accuracy", across="series")
        for name in "AdaBoost", "Regress":
            gap = mean_of(accuracy[name] - accuracy["SVM"])
            claim = f"{name} is about as good as the SVM (within 5 points)"
            found.append(Finding(claim, f"{gap.show('+.1f', scale=100)} points", gap.within(-SLACK, SLACK)))
        for name in "BestFeature", "Majority":
            gap = mean_of(accuracy[name] - accuracy["SVM"])
            found.append(Finding(f"{name} trails the SVM", f"{gap.show('+.1f', scale=100)} points", gap.within(high=0)))

        moderate = table[table["size"].between(10, 25)]
        for name in "BestFeature", "Majority":
            level = mean_of(moderate["accuracy"][moderate["series"] == name]).as_share()
            claim = f"{name} beats chance on moderate targets (10 to 25 states)"
            found.append(Finding(claim, level.show(".1%"), level.within(low=0.5)))
        return found


@dataclass(frozen=True, kw_only=True)
class AdaptiveFeatures(Experiment):
    """Section 8.2: a fixed number of random automata, against a number that grows with the sample."""

    key = "adaptive"
    title = "A growing number of automata"
    source = "Kontorovich and Nadler, section 8.2"
    protocol = (
        "One random target, the same in every trial, is learned from samples of growing size m: once with a fixed "
        "number T of random automata, and once with a number that grows with the sample, T = m ln m."
    )
    x_label = "Training strings, m"
    remark = "The random automata have at most 18 states."
    panels = (ACCURACY,)

    trials: int = trial_count(150)
    m: int = sample_size(400, most=1500)
    length: int = mean_length(15)
    features: int = parameter(
        500, "Fixed number, T", "How many automata the fixed scheme draws.", least=10, most=10_000
    )
    target: int = parameter(20, "States in the target", "The target's size before minimising.", least=2, most=100)

    def cases(self) -> Sequence[int]:
        eighths = {max(10, self.m * eighth // 8) for eighth in range(1, 9)}
        return sorted({10, *eighths})

    def measure(self, case: int, seed: int) -> Rows:
        target = random_dfa(self.target, "01", derive(self.seed, "target"))
        split = draw_split(target, case, TEST_STRINGS, Distribution("poisson", self.length), seed)
        counts = {"Fixed T": self.features, "T = m ln m": math.ceil(case * math.log(case))}
        bench = Workbench()
        accuracy = {
            count: accuracy_of(RandomDFAClassifier(count, _FEATURE_STATES, random_state=seed), split, bench)
            for count in sorted(counts.values(), reverse=True)  # The smaller draw is part of the larger.
        }
        return [{"series": name, "x": case, "T": count, "accuracy": accuracy[count]} for name, count in counts.items()]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        last = table[table["x"] == self.m]
        fixed = last["accuracy"][last["series"] == "Fixed T"].to_numpy()
        growing = last["accuracy"][last["series"] == "T = m ln m"].to_numpy()
        gain = mean_of(growing - fixed)
        measured = f"{gain.show('+.1f', scale=100)} points with {self.m} strings"
        return [Finding("The growing number eventually does better", measured, gain.within(low=0))]
