"""The other classifiers of section 8.1. With one `random_state` they get the same features as the SVM."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq

from regkern_core.dfa.alphabet import Word
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.random_dfa import FeatureVote
from regkern_core.progress import checkpoint
from regkern_core.samples.words import Words

BOOSTING_ROUNDS = 300  # The paper does not say how many it ran.


class AdaBoost(FeatureVote):
    """Freund and Schapire's AdaBoost. The weak classifiers are the automata and their complements.

    They vote ±1 where features are 0 or 1, so the score has an offset, `intercept_`.
    """

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        words, positive = self._read(X, y)
        bits = self._draw_features(words)
        signs, emphasis = np.where(positive, 1.0, -1.0), np.full(len(positive), 1 / len(positive))
        votes = np.zeros(bits.width)
        for _ in range(BOOSTING_ROUNDS):
            checkpoint()
            edges = 2 * bits.column_sums(emphasis * signs) - emphasis @ signs
            best = int(np.abs(edges).argmax())
            step = np.arctanh(np.clip(edges[best], -1 + 1e-9, 1 - 1e-9))
            votes[best] += step
            if not 1e-9 < abs(edges[best]) < 1 - 1e-9:  # It is perfect, or nothing beats chance.
                break
            emphasis *= np.exp(np.where(bits.column(best) == positive, -step, step))
            emphasis /= emphasis.sum()
        self.coef_, self.intercept_ = 2 * votes, -float(votes.sum())
        return self

    def _scores(self, words: Words) -> np.ndarray:
        return super()._scores(words) + self.intercept_


class Regress(FeatureVote):
    """Least squares on labels of ±1. The paper's matrix is singular when T > m, so this takes the shortest solution."""

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        words, positive = self._read(X, y)
        bits = self._draw_features(words)
        signs = np.where(positive, 1.0, -1.0)
        if bits.width < len(signs):
            features = bits.unpack(np.float32)
            self.coef_ = _shortest_solution(features.T @ features, bits.column_sums(signs))
        else:
            self.coef_ = bits.column_sums(_shortest_solution(bits.gram(), signs))
        return self


def _shortest_solution(matrix: np.ndarray, goal: np.ndarray) -> np.ndarray:
    return lstsq(matrix.astype(float), goal, cond=1e-11, overwrite_a=True, lapack_driver="gelsy")[0]


class BestFeature(FeatureVote):
    """The one automaton that gets the most training words right."""

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        words, positive = self._read(X, y)
        bits = self._draw_features(words)
        self.coef_ = np.zeros(bits.width)
        self.coef_[bits.column_sums(np.where(positive, 1.0, -1.0)).argmax()] = 1
        return self


class Majority(WordClassifier):
    """The commoner training label, whatever the word."""

    def __init__(self, alphabet: Iterable[str] | None = None) -> None:
        self.alphabet = alphabet

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        self.intercept_ = 2 * float(self._read(X, y)[1].mean()) - 1
        return self

    def _scores(self, words: Words) -> np.ndarray:
        return np.full(len(words), self.intercept_)
