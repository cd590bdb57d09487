"""Random automata as features: the approximate kernel of Theorem 12."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.sampling import Automata, Sizes
from regkern_core.errors import whole_number
from regkern_core.kernels.bits import Bits
from regkern_core.kernels.reuse import answers_of, draw_automata
from regkern_core.samples.words import encode, encode_for_training
from regkern_core.streams import RandomState


class RandomDFAFeatures(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Map each word to the answers, 0 or 1, of `n_features` random automata of at most `max_states` states.

    With F the result and T its width, `F @ F.T / T` is the paper's estimate of the kernel, (17).

    Parameters
    ----------
    n_features
        How many automata to draw.
    max_states
        The most states that one of them has.
    alphabet
        The symbols. By default they are those of the words given to `fit`.
    random_state
        The seed. With one seed, a larger `n_features` keeps the automata of a smaller one.
    sizes
        "lemma18" makes every automaton equally likely, and draws none twice. "equal" makes every size equally likely.
    dtype
        The type of the result. `np.uint8` takes a quarter of the memory, but its products overflow.

    Attributes
    ----------
    automata_
        The automata, as a sequence of `DFA`. There are `n_features` of them, unless fewer than that exist.
    alphabet_
        The symbols.

    Examples
    --------
    >>> RandomDFAFeatures(n_features=500, random_state=0).fit_transform(["01", "110", ""]).shape
    (3, 500)
    """

    def __init__(
        self,
        n_features: int = 1000,
        max_states: int = 18,
        alphabet: Iterable[str] | None = None,
        random_state: RandomState = None,
        *,
        sizes: Sizes = "lemma18",
        dtype: DTypeLike = np.float32,
    ) -> None:
        self.n_features = n_features
        self.max_states = max_states
        self.alphabet = alphabet
        self.random_state = random_state
        self.sizes = sizes
        self.dtype = dtype

    def fit(self, X: Iterable[Word], y: object = None) -> Self:
        """Draw the automata. Only the symbols of `X` matter."""
        count = whole_number(self.n_features, "n_features")
        max_states = whole_number(self.max_states, "max_states")
        self.alphabet_ = encode_for_training(X, self.alphabet).alphabet
        self.automata_ = draw_automata(count, max_states, self.alphabet_, self.random_state, self.sizes)
        return self

    def with_automata(self, automata: Automata) -> Self:
        """A copy of this fitted transformer that runs `automata` in place of its own."""
        other = copy(self)
        other.automata_ = automata
        return other

    @property
    def _n_features_out(self) -> int:
        return len(self.automata_)

    def bits(self, X: Iterable[Word]) -> Bits:
        """The same matrix as `transform`, packed."""
        check_is_fitted(self)
        return answers_of(self.automata_, encode(X, self.alphabet_))

    def transform(self, X: Iterable[Word]) -> np.ndarray:
        """An m × T array: 1 where automaton t accepts word i, and 0 elsewhere."""
        return self.bits(X).unpack(self.dtype)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string = False, True
        return tags
