"""Section 8 of Kontorovich and Nadler, as written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regkern_core.dfa.families import parity
from regkern_core.dfa.language import shortest_difference
from regkern_core.dfa.sampling import random_dfa
from regkern_core.experiments.protocol import Experiment, Panel, Rows, mean_length, parameter, sample_size, trial_count
from regkern_core.experiments.statistics import Finding, by_trial, mean_of, slope_of
from regkern_core.learners.baselines import AdaBoost, BestFeature, Majority, Regress
from regkern_core.learners.evaluation import answers
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.learners.reglearn import RegLearn
from regkern_core.recovery import recover
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample, draw_split
from regkern_core.streams import derive, stream

_TEST = 100  # Test strings per trial, as in the paper.
_SLACK = 0.05  # How far a share may be from the paper's and still agree. The paper gives no intervals.
_ACCURACY = Panel("accuracy", "Test accuracy", percent=True)


@dataclass(frozen=True, kw_only=True)
class FiveClassifiers(Experiment):
    key = "classifiers"
    title = "8.1 Five classifiers"
    protocol = (
        "Each trial draws a target of 3 to 50 states and minimises it. Five classifiers get the same sample and the "
        "same random automata, and are tested on 100 new strings. Sizes are plotted in groups of five."
    )
    x_label = "Minimal size of the target"
    remark = (
        "Regress as printed inverts a matrix that is singular when T > m, so this takes the least-squares solution "
        "of minimum norm. The paper does not give AdaBoost's rounds; there are 300 here."
    )
    panels = (_ACCURACY,)

    trials: int = trial_count(250)
    m: int = sample_size(300)
    length: int = mean_length(15)
    features: int = parameter(1000, "Random automata, T", "How many feature automata are drawn.", 10, 10_000)
    states: int = parameter(18, "States in each, n", "The largest size of a feature automaton.", 1, 64)

    def measure(self, case: int, seed: int) -> Rows:
        target = random_dfa(int(stream(seed, "size").integers(3, 51)), "01", seed).minimize()
        split = draw_split(target, self.m, _TEST, Distribution("poisson", self.length), seed)
        kinds = {"SVM": RandomDFAClassifier, "AdaBoost": AdaBoost, "Regress": Regress, "BestFeature": BestFeature}
        models = {name: kind(self.features, self.states, random_state=seed) for name, kind in kinds.items()}
        where = {"x": (target.n_states - 1) // 5 * 5 + 3, "size": target.n_states}
        return [
            {"series": name, **where, "accuracy": np.mean(answers(model, split) == split.test.labels)}
            for name, model in (models | {"Majority": Majority()}).items()
        ]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        accuracy, svm = by_trial(table, "accuracy", "series"), table[table["series"] == "SVM"]
        trend = slope_of(svm["size"], svm["accuracy"])
        found = [
            Finding(
                "Accuracy falls as the target grows",
                f"SVM: {trend.show('+.1f', 1000)} points per 10 states",
                trend.within(high=0),
            )
        ]
        for name in "AdaBoost", "Regress", "BestFeature", "Majority":
            gap, peer = mean_of(accuracy[name] - accuracy["SVM"]), name in ("AdaBoost", "Regress")
            claim = f"{name} is about as good as the SVM (within 5 points)" if peer else f"{name} trails the SVM"
            verdict = gap.within(-_SLACK, _SLACK) if peer else gap.within(high=0)
            found.append(Finding(claim, f"{gap.show('+.1f', 100)} points", verdict))
        moderate = table[table["size"].between(10, 25)]
        for name in "BestFeature", "Majority":
            level = mean_of(moderate["accuracy"][moderate["series"] == name])
            claim = f"{name} beats chance on moderate targets (10 to 25 states)"
            found.append(Finding(claim, level.show(".1%"), level.within(low=0.5)))
        return found


@dataclass(frozen=True, kw_only=True)
class AdaptiveFeatures(Experiment):
    key = "adaptive"
    title = "8.2 Fixed or growing T"
    protocol = (
        "One random target, the same in every trial, is learned by the SVM from samples of growing size: once with "
        "a fixed number of random automata of at most 18 states, and once with T = m ln m."
    )
    x_label = "Training strings, m"
    panels = (_ACCURACY,)

    trials: int = trial_count(150)
    m: int = sample_size(400, most=1500)
    length: int = mean_length(15)
    features: int = parameter(500, "Fixed T", "How many automata the fixed scheme draws.", 10, 10_000)
    target: int = parameter(20, "States in the target", "The target's size before minimising.", 2, 100)

    def cases(self) -> Sequence[int]:
        return sorted({10, *(max(10, self.m * eighth // 8) for eighth in range(1, 9))})

    def measure(self, case: int, seed: int) -> Rows:
        target = random_dfa(self.target, "01", derive(self.seed, "target"))
        split = draw_split(target, case, _TEST, Distribution("poisson", self.length), seed)
        schemes = {"Fixed T": self.features, "T = m ln m": math.ceil(case * math.log(case))}
        right = {
            name: answers(RandomDFAClassifier(count, 18, random_state=seed), split) == split.test.labels
            for name, count in schemes.items()
        }
        return [{"series": name, "x": case, "T": schemes[name], "accuracy": right[name].mean()} for name in schemes]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        last = table[table["x"] == self.m]
        fixed, growing = (last["accuracy"][last["series"] == name].to_numpy() for name in ("Fixed T", "T = m ln m"))
        gain = mean_of(growing - fixed)
        measured = f"{gain.show('+.1f', 100)} points at m = {self.m}"
        return [Finding("The growing T eventually does better", measured, gain.within(low=0))]


@dataclass(frozen=True, kw_only=True)
class ExactRecovery(Experiment):
    key = "recovery"
    title = "8.3.1 Exact recovery"
    protocol = (
        "RegLearn learns L[{1,k}], and L* turns its classifier into a DFA, testing each hypothesis on the training "
        "strings. Recovery is exact if that DFA is equivalent to the target. Try shorter strings."
    )
    x_label = "k, in L[{1,k}]"
    panels = (_ACCURACY, Panel("recovered", "Recovered exactly", percent=True))
    remark = (
        "As written, this protocol does not give the paper's figures; a mean length of 5 gives its accuracies. "
        "We do not know what the authors ran. The paper takes counterexamples from the training labels, which loops "
        "for ever after one training error, so here the classifier supplies them: the same when it fits the sample."
    )

    trials: int = trial_count(60, most=500)
    m: int = sample_size(300)
    length: int = mean_length(10)
    shortest: bool = parameter(False, "Shortest counterexample", "The paper gives L* the first one in the sample.")

    def cases(self) -> Sequence[int]:
        return [2, 3]

    def measure(self, case: int, seed: int) -> Rows:
        target, model = parity([1, case]), RegLearn(random_state=seed)
        split = draw_split(target, self.m, 10 * _TEST, Distribution("poisson", self.length), seed)
        right = answers(model, split) == split.test.labels
        # Hypotheses only grow, so one that is larger than the target settles the outcome.
        options: dict[str, Any] = {"shortest": self.shortest, "max_states": target.n_states}
        found = recover(model, split.train.words, **options) if hasattr(model, "coef_") else None
        return [
            {
                "series": "RegLearn",
                "x": case,
                "accuracy": right.mean(),
                "unseen": right[split.unseen].mean() if split.unseen.any() else np.nan,
                "recovered": bool(found and found.converged and shortest_difference(found.dfa, target) is None),
            }
        ]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        found = []
        for k, accuracy, recovered in (2, 0.91, 0.88), (3, 0.86, 0.01):
            rows, name = table[table["x"] == k], f"L[{{1,{k}}}]"
            ours, unseen, exact = (mean_of(rows[column]) for column in ("accuracy", "unseen", "recovered"))
            measured = f"{ours.show('.1%')}; without strings seen in training, {unseen.show('.1%')}"
            found += [
                Finding(f"{name}: {accuracy:.0%} accuracy", measured, ours.near(accuracy, _SLACK)),
                Finding(
                    f"{name}: recovered in {recovered:.0%} of trials", exact.show(".0%"), exact.near(recovered, _SLACK)
                ),
            ]
        return found


@dataclass(frozen=True, kw_only=True)
class ParityMargins(Experiment):
    key = "margins"
    title = "8.3.2 Margins of parity languages"
    protocol = (
        "Every string up to a length is labelled by L[{1,k}], and RegLearn reports its best margin, (23). The paper "
        "stops at k = 5; here k goes up to the length."
    )
    x_label = "k, in L[{1,k}]"
    panels = (Panel("margin", "Margin, γ", log=True),)
    remark = (
        "Strings shorter than k are all rejected, so a k near the length is easy again. L[{1,k}] has 2k + 1 states, "
        "as Claim 20(c) says. Claim 20(b) is too pessimistic: any L[I] needs at most 2·max(I) + 1 states, not 2^|I|."
    )

    trials: int = trial_count(24, most=200)
    length: int = parameter(7, "All strings up to length", "The sample has 2^(length + 1) − 1 strings.", 5, 9)

    def cases(self) -> Sequence[int]:
        return range(2, self.length + 1)

    def measure(self, case: int, seed: int) -> Rows:
        sample = draw_sample(parity([1, case]), 1, Distribution("all", self.length), seed)
        model = RegLearn(random_state=seed).fit(sample.words, sample.labels)
        return [{"series": "RegLearn", "x": case, "margin": model.margin_ or np.nan, "n": model.max_states_}]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        early, late = (
            slope_of(rows["x"], np.log(rows["margin"])) for rows in (table[table["x"] <= 5], table[table["x"] >= 5])
        )
        falls = "log margin changes by {} per step of k"
        return [
            Finding("The margin falls from k = 2 to 5", falls.format(early.show("+.3f")), early.within(high=0)),
            Finding("How it goes on past k = 5", falls.format(late.show("+.3f")), "left open"),
        ][: 1 + (self.length > 5)]


@dataclass(frozen=True, kw_only=True)
class LongStrings(Experiment):
    key = "long"
    title = "8.3.3 Long strings"
    protocol = "RegLearn learns L[{1,2}] from ever longer strings, and is tested on 100 new ones of the same kind."
    x_label = "Mean length, λ"
    panels = (_ACCURACY,)

    trials: int = trial_count(16, most=200)
    m: int = sample_size(300)
    longest: int = parameter(100, "Largest mean length", "Ten mean lengths are tried, up to this one.", 10, 300)

    def cases(self) -> Sequence[int]:
        return [self.longest * tenth // 10 for tenth in range(1, 11)]

    def measure(self, case: int, seed: int) -> Rows:
        split = draw_split(parity([1, 2]), self.m, _TEST, Distribution("poisson", case), seed)
        accuracy = np.mean(answers(RegLearn(random_state=seed), split) == split.test.labels)
        return [{"series": "RegLearn", "x": case, "accuracy": accuracy}]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        trend, last = slope_of(table["x"], table["accuracy"]), mean_of(table["accuracy"][table["x"] == self.longest])
        return [
            Finding(
                "Accuracy falls with length", f"{trend.show('+.1f', 1000)} points per 10 symbols", trend.within(high=0)
            ),
            Finding(
                "It stays above chance on the longest strings",
                f"{last.show('.1%')} at mean length {self.longest}",
                last.within(low=0.5),
            ),
        ]
