"""RegLearn, the algorithm of Theorems 15 and 19."""

import math
from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regkern_core.dfa.alphabet import Word
from regkern_core.learners.bounds import features_needed
from regkern_core.learners.margin import MaxMarginClassifier
from regkern_core.learners.random_dfa import FeatureVote, RandomDFAClassifier
from regkern_core.streams import RandomState, derive


def schedule(m: int, delta: float) -> tuple[int, int]:
    """The largest n to try, θ(m) = ⌈√m⌉, and the T that makes the kernel good to ε = 1/√m with confidence 1 − δ/2."""
    return math.ceil(math.sqrt(m)), features_needed(1 / math.sqrt(m), delta, m, share=0.5)


class RegLearn(FeatureVote, MaxMarginClassifier):
    """`RandomDFAClassifier` for each size of automaton n up to ⌈√m⌉, for m words. The widest margin wins.

    This is the paper's equation (23). Where no n separates the sample the paper leaves the result undefined.
    This keeps the soft fit with the fewest training errors, and `margin_` is `None`.

    Parameters
    ----------
    alphabet, random_state, C
        As for `RandomDFAClassifier`.
    delta
        The chance that the paper's guarantee may fail. A smaller one draws more automata.

    Attributes
    ----------
    candidates_
        The fit for each n.
    max_states_
        The n that was chosen. The other attributes, such as `automata_`, `coef_` and `margin_`, are those of its fit.

    Examples
    --------
    >>> words = [format(number, "b") for number in range(25)]
    >>> labels = [word.endswith("0") for word in words]
    >>> model = RegLearn(random_state=0).fit(words, labels)
    >>> len(model.candidates_), model.score(words, labels)
    (5, 1.0)
    """

    def __init__(
        self,
        alphabet: Iterable[str] | None = None,
        random_state: RandomState = None,
        *,
        delta: float = 0.05,
        C: float | None = None,
    ) -> None:
        self.alphabet = alphabet
        self.random_state = random_state
        self.delta = delta
        self.C = C

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Fit every size of automaton, and keep the best fit."""
        words, positive = self._read(X, y)
        largest_size, n_features = schedule(len(words), self.delta)
        seed = derive(self.random_state, "reglearn")
        self.candidates_ = [
            RandomDFAClassifier(n_features, n, self.alphabet_, derive(seed, n), C=self.C).fit(words, y)
            for n in range(1, largest_size + 1)
        ]
        best = max(self.candidates_, key=lambda fit: fit.margin_ or 0)
        if best.margin_ is None:
            best = max(self.candidates_, key=lambda fit: np.mean((fit.decision_function(words) > 0) == positive))
        self.__dict__.update({name: value for name, value in vars(best).items() if name.endswith("_")})
        self.max_states_ = best.max_states
        return self
