"""The other classifiers of section 8.1. With one `random_state` they get the same features as the SVM."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regkern_core.dfa.alphabet import Word
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.random_dfa import FeatureVote
from regkern_core.progress import checkpoint
from regkern_core.samples.words import Words

BOOSTING_ROUNDS = 300  # The paper does not say how many it ran.
_SMALLEST_EDGE = 1e-9  # An automaton this close to chance, or to perfection, ends the boosting.
_ROUNDING = 1e-11  # An eigenvalue below this share of the largest is a rounding error of zero.


class AdaBoost(FeatureVote):
    """Freund and Schapire's AdaBoost: pick random automata or their complements, each to mend the mistakes so far.

    Parameters
    ----------
    n_features, max_states, alphabet, random_state, sizes
        Which automata are drawn, as for `RandomDFAClassifier`.

    Attributes
    ----------
    automata_, coef_
        The automata and their weights.
    intercept_
        The score's offset. It is needed because the automata vote ±1, where features are 0 or 1.

    Examples
    --------
    >>> words = [format(number, "b") for number in range(50)]
    >>> model = AdaBoost(max_states=2, random_state=0).fit(words, [word.endswith("0") for word in words])
    >>> model.predict(["1111110", "1111111"]).tolist()
    [True, False]
    """

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Draw the automata, and boost for `BOOSTING_ROUNDS` rounds."""
        words, positive = self._read(X, y)
        bits = self._draw_features(words)
        signs = np.where(positive, 1.0, -1.0)
        emphasis = np.full(len(positive), 1 / len(positive))
        votes = np.zeros(bits.width)
        for _ in range(BOOSTING_ROUNDS):
            checkpoint()
            # An automaton's edge is the emphasis on the words that it gets right, less that on the others.
            edges = 2 * bits.column_sums(emphasis * signs) - emphasis @ signs
            best = int(np.abs(edges).argmax())
            step = np.arctanh(np.clip(edges[best], -1 + _SMALLEST_EDGE, 1 - _SMALLEST_EDGE))
            votes[best] += step
            if not _SMALLEST_EDGE < abs(edges[best]) < 1 - _SMALLEST_EDGE:
                break
            emphasis *= np.exp(np.where(bits.column(best) == positive, -step, step))
            emphasis /= emphasis.sum()
        self.coef_ = 2 * votes
        self.intercept_ = -float(votes.sum())
        return self

    def _scores(self, words: Words) -> np.ndarray:
        return super()._scores(words) + self.intercept_


class Regress(FeatureVote):
    """Weigh random automata by least squares, on labels of ±1.

    With more automata than words there are many solutions, and this takes the shortest.

    Parameters
    ----------
    n_features, max_states, alphabet, random_state, sizes
        Which automata are drawn, as for `RandomDFAClassifier`.

    Attributes
    ----------
    automata_, coef_
        The automata and their weights.

    Examples
    --------
    >>> words = [format(number, "b") for number in range(50)]
    >>> model = Regress(max_states=2, random_state=0).fit(words, [word.endswith("0") for word in words])
    >>> model.predict(["1111110", "1111111"]).tolist()
    [True, False]
    """

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Draw the automata, and solve for their weights."""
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
    """The shortest least-squares solution of `matrix @ x = goal`, for a symmetric `matrix`."""
    # SciPy's `lstsq` would hold up every other thread for the whole solve. NumPy's `eigh` lets them run.
    values, vectors = np.linalg.eigh(matrix.astype(float))
    is_real = values > _ROUNDING * values[-1]
    return vectors @ np.divide(goal @ vectors, values, out=np.zeros(len(values)), where=is_real)


class BestFeature(FeatureVote):
    """Trust the one random automaton that gets the most training words right.

    Parameters
    ----------
    n_features, max_states, alphabet, random_state, sizes
        Which automata are drawn, as for `RandomDFAClassifier`.

    Attributes
    ----------
    automata_, coef_
        The automata and their weights: 1 for the best, and 0 for the others.

    Examples
    --------
    >>> words = [format(number, "b") for number in range(50)]
    >>> model = BestFeature(max_states=2, random_state=0).fit(words, [word.endswith("0") for word in words])
    >>> model.predict(["1111110", "1111111"]).tolist()
    [True, False]
    """

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Draw the automata, and find the best."""
        words, positive = self._read(X, y)
        bits = self._draw_features(words)
        self.coef_ = np.zeros(bits.width)
        self.coef_[bits.column_sums(np.where(positive, 1.0, -1.0)).argmax()] = 1
        return self


class Majority(WordClassifier):
    """The commoner training label, whatever the word.

    Parameters
    ----------
    alphabet
        The symbols. By default they are those of the training words.

    Attributes
    ----------
    intercept_
        Every word's score: the share of training words in `classes_[1]`, less the share in `classes_[0]`.

    Examples
    --------
    >>> Majority().fit(["a", "b", "ab"], ["in", "out", "out"]).predict(["a"]).tolist()
    ['out']
    """

    def __init__(self, alphabet: Iterable[str] | None = None) -> None:
        self.alphabet = alphabet

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Count the labels."""
        _, positive = self._read(X, y)
        self.intercept_ = 2 * float(positive.mean()) - 1
        return self

    def _scores(self, words: Words) -> np.ndarray:
        return np.full(len(words), self.intercept_)
