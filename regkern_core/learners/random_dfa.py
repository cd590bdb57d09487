"""The paper's classifier: a maximum-margin vote of random automata."""

import zlib
from collections.abc import Iterable
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.sampling import Automata, Sizes
from regkern_core.errors import InputError, whole_number
from regkern_core.kernels.bits import Bits
from regkern_core.kernels.features import RandomDFAFeatures
from regkern_core.kernels.reuse import gram_of
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.breeding import breed
from regkern_core.learners.descent import Points
from regkern_core.learners.margin import MaxMarginClassifier
from regkern_core.samples.words import Words
from regkern_core.streams import RandomState

# Breeding has settled when one automaton has had every training label right, and has been the heaviest, for this many
# generations in a row. They give a smaller one time to turn up.
SETTLING_GENERATIONS = 6


class FeatureVote(WordClassifier):
    """A weighted vote of random automata, as in (27). Subclasses differ in how they choose the weights, `coef_`."""

    coef_: np.ndarray

    def __init__(
        self,
        n_features: int = 1000,
        max_states: int = 18,
        alphabet: Iterable[str] | None = None,
        random_state: RandomState = None,
        *,
        sizes: Sizes = "lemma18",
    ) -> None:
        self.n_features = n_features
        self.max_states = max_states
        self.alphabet = alphabet
        self.random_state = random_state
        self.sizes = sizes

    @property
    def automata_(self) -> Automata:
        """The automata that vote, in the order of `coef_`."""
        return self.features_.automata_

    def _draw_features(self, words: Words) -> Bits:
        """Draw `features_`, and return their answers on `words`."""
        self.features_ = RandomDFAFeatures(
            self.n_features, self.max_states, self.alphabet_, self.random_state, sizes=self.sizes
        ).fit(words)
        return self.features_.bits(words)

    def _scores(self, words: Words) -> np.ndarray:
        return self.features_.bits(words).dot(self.coef_)


class RandomDFAClassifier(FeatureVote, MaxMarginClassifier):
    """The paper's classifier (section 8.1): draw random automata, and weigh their votes for the widest margin.

    A word's score is the total weight of the automata that accept it, `features_.transform(words) @ coef_`.

    Parameters
    ----------
    n_features
        How many automata vote: the paper's T.
    max_states
        The most states that one of them has: the paper's n.
    alphabet
        The symbols. By default they are those of the training words.
    random_state
        The seed. With one seed, a larger `n_features` keeps the automata of a smaller one.
    C
        What a training word pays for falling short of the margin. A small C forgives wrong labels. `None` forgives
        nothing if some vote gets every label right, and is 10 otherwise.
    sizes
        "lemma18" makes every automaton equally likely, and "equal" every size.
    generations
        How many times to breed: to keep the heaviest automata, vary them, and vote again. 0 is the paper's method.
        Breeding is our addition, and the paper's guarantees do not hold for bred automata.

    Attributes
    ----------
    automata_, coef_
        The automata and their weights. Once bred they may be fewer than `n_features`.
    features_
        The `RandomDFAFeatures` that runs them.
    settled_
        Whether more generations are unlikely to help: for some time, the heaviest automaton has stayed the same
        and has had every training label right.
    margin_, radius_, C_, support_, dual_coef_
        See `MaxMarginClassifier`. Features are scaled by 1/√T, so that their inner product is the kernel (17).

    Examples
    --------
    >>> words = [format(number, "b") for number in range(200)]
    >>> model = RandomDFAClassifier(3000, 3, random_state=0).fit(words, [int(w, 2) % 3 == 0 for w in words])
    >>> model.predict([format(999, "b"), format(1000, "b")]).tolist()
    [True, False]
    >>> model = RandomDFAClassifier(generations=30, random_state=0).fit(words, [int(w, 2) % 5 == 0 for w in words])
    >>> model.predict([format(999, "b"), format(1000, "b")]).tolist()
    [False, True]
    """

    def __init__(
        self,
        n_features: int = 1000,
        max_states: int = 18,
        alphabet: Iterable[str] | None = None,
        random_state: RandomState = None,
        *,
        C: float | None = None,
        sizes: Sizes = "lemma18",
        generations: int = 0,
    ) -> None:
        super().__init__(n_features, max_states, alphabet, random_state, sizes=sizes)
        self.C = C
        self.generations = generations

    @property
    def settled_(self) -> bool:
        """Whether more generations are unlikely to help."""
        return self._perfect_for >= SETTLING_GENERATIONS

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Draw the automata and weigh them, and then breed them `generations` times."""
        generations = whole_number(self.generations, "generations", least=0)
        words, positive = self._read(X, y)
        self._sample_checksum = _checksum(words, positive)
        self._perfect_for = 0
        self._vote(self._draw_features(words), positive)
        for generation in range(1, generations + 1):
            self._breed(words, positive, generation)
        return self

    def next_generation(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """A new classifier, bred once more on the same training sample. This one stays as it is.

        The result is exactly what `fit` gives with `generations` one higher, at the cost of one generation.
        """
        check_is_fitted(self)
        child = copy(self)
        words, positive = child._read(X, y)
        if _checksum(words, positive) != self._sample_checksum:
            raise InputError("`next_generation` needs the words and labels that `fit` was given, in the same order.")
        child.generations = self.generations + 1
        child._breed(words, positive, child.generations)
        return child

    def _breed(self, words: Words, positive: np.ndarray, generation: int) -> None:
        """Move on by one generation. Attributes are replaced and never changed, because a copy may share them."""
        old_leader = self.automata_[0]
        # The automata seed the coins, so a generation is the same whenever it is bred, whatever `random_state` was.
        rng = np.random.default_rng([zlib.crc32(self.automata_.transitions.tobytes()), generation])
        bred = breed(self.automata_, words, positive, self.dual_coef_, self.n_features, rng)
        self.features_ = self.features_.with_automata(bred)
        answers = self.features_.bits(words)
        self._vote(answers, positive)
        if np.array_equal(answers.column(0), positive):
            self._perfect_for = self._perfect_for + 1 if bred[0] == old_leader else 1
        else:
            self._perfect_for = 0

    def _vote(self, answers: Bits, positive: np.ndarray) -> None:
        """Weigh the automata, given their answers on the training words."""
        self._separate(answers.keys(), positive, lambda chosen: as_points(answers[chosen]), scale=answers.width)
        self.coef_ = answers.column_sums(self.dual_coef_) / answers.width


def as_points(answers: Bits) -> Points:
    """The answers in the form that the solver is quicker with: as they are if they are narrow, else their products."""
    if 2 * answers.width < len(answers):
        return Points(answers.unpack(np.float32), explicit=True)
    return Points(gram_of(answers))


def _checksum(words: Words, positive: np.ndarray) -> tuple[object, ...]:
    return words.alphabet, *(zlib.crc32(array.tobytes()) for array in (words.codes, words.offsets, positive))
