"""How well a classifier did, with intervals that hold."""

from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from regkern_core.learners.base import WordClassifier
from regkern_core.samples.sample import Split


class Accuracy(NamedTuple):
    """A count of successes, with Clopper and Pearson's exact 95% interval. With no trials, the value is NaN."""

    right: int
    total: int

    @classmethod
    def of(cls, successes: np.ndarray) -> "Accuracy":
        return cls(int(np.count_nonzero(successes)), len(successes))

    @property
    def value(self) -> float:
        return self.right / self.total if self.total else float("nan")

    @property
    def low(self) -> float:
        return float(betaincinv(self.right, self.total - self.right + 1, 0.025)) if self.right else 0.0

    @property
    def high(self) -> float:
        return 1 - Accuracy(self.total - self.right, self.total).low


class Evaluation(NamedTuple):
    """A classifier's accuracy on each part of a split, and its score for each word."""

    train: Accuracy
    test: Accuracy
    unseen: Accuracy  # On the test words that are not training words.
    majority: Accuracy  # Of always answering with the commoner training label.
    train_scores: np.ndarray
    test_scores: np.ndarray


def judge(split: Split, train_scores: np.ndarray, test_scores: np.ndarray) -> Evaluation:
    """Judge scores of any origin. A score above zero accepts."""
    right = (test_scores > 0) == split.test.labels
    return Evaluation(
        train=Accuracy.of((train_scores > 0) == split.train.labels),
        test=Accuracy.of(right),
        unseen=Accuracy.of(right[split.unseen]),
        majority=Accuracy.of(split.test.labels == (split.train.labels.mean() > 0.5)),
        train_scores=train_scores,
        test_scores=test_scores,
    )


def evaluate(model: WordClassifier, split: Split) -> Evaluation:
    """Judge a model that was fitted on `split.train`."""
    words, where = split.pooled
    scores = model.decision_function(words)[where]
    return judge(split, scores[: len(split.train)], scores[len(split.train) :])


def answers(model: WordClassifier, split: Split) -> np.ndarray:
    """Fit `model`, and return its answers on the test words.

    Over many random trials a sample of one class does turn up. Any learner answers that class, and stays unfitted.
    """
    if split.train.labels.all() or not split.train.labels.any():
        return np.full(len(split.test), split.train.labels[0])
    return model.fit(split.train.words, split.train.labels).predict(split.test.words)
