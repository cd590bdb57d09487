"""The estimator."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, quoted
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.steps import STEPS_PER_EFFORT
from regkern_core.learners.search.tally import Tally
from regkern_core.learners.search.team import search
from regkern_core.learners.search.vote import vote
from regkern_core.progress import checkpoint
from regkern_core.samples.words import Words, accepted
from regkern_core.streams import RandomState, derive

_STEPS_PER_STAGE = 2e8  # About an eighth of a second.
_FIRST_STAGE = 4e7  # Sooner, so that there is something to show.
_AREA = 1_000_000  # The search reads the shortest words, up to this number of words times the greatest length.


class SearchedDFAClassifier(WordClassifier):
    """A weighted vote of automata, as in (27), but of those that were searched for. This is not the paper's method.

    Parameters
    ----------
    effort
        How much work to do. 1 takes about 3 s, or less once the sample is explained.
    alphabet
        The symbols. By default they are those of the training words.
    random_state
        The seed. Work is counted in steps, so the result does not depend on how busy the machine is.

    Attributes
    ----------
    dfa_
        The best automaton found, which is minimal.
    automata_
        The voters, best first, and then the automaton that accepts everything, which serves as the offset.
    coef_
        Their weights. A word's score is the sum of the weights of those that accept it, and lies from −1 to 1.

    Examples
    --------
    >>> words = [format(number, "b") for number in range(100)]
    >>> model = SearchedDFAClassifier(random_state=0).fit(words, [number % 3 == 0 for number in range(100)])
    >>> model.dfa_.n_states, model.predict(["1111111111", "1000000000"]).tolist()
    (3, [True, False])
    """

    automata_: list[DFA]
    coef_: np.ndarray

    def __init__(
        self, effort: float = 1, alphabet: Iterable[str] | None = None, random_state: RandomState = None
    ) -> None:
        self.effort = effort
        self.alphabet = alphabet
        self.random_state = random_state

    @property
    def dfa_(self) -> DFA:
        """The best automaton found, which is minimal."""
        first = self.automata_[0]
        if self.coef_[0] > 0:
            return first
        return DFA(first.alphabet, first.transitions, ~first.accepting)  # The offset alone, rejecting every word.

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Search for automata that explain the words `X` and their labels `y`."""
        for _ in self.staged_fit(X, y):
            pass
        return self

    def staged_fit(self, X: Iterable[Word], y: ArrayLike) -> Iterator[float]:
        """Fit, and several times a second yield the share of the budget used, with the best vote so far in place.

        The last share is below 1 if the sample was explained early.
        """
        if isinstance(self.effort, bool) or not isinstance(self.effort, Real) or not 0 < self.effort < math.inf:
            raise InputError(f"The effort must be a number above 0, such as 1, not {quoted(self.effort)}.")
        budget = float(self.effort) * STEPS_PER_EFFORT
        seed = derive(self.random_state, "search")
        words, labels = self._read(X, y)
        checkpoint()
        pool = Pool(Tally.of(words, labels, _AREA))
        taken = 0
        due = _FIRST_STAGE
        for taken in search(pool, budget, seed) if self.alphabet_ else ():
            if due <= taken < budget:
                due = taken + _STEPS_PER_STAGE
                self.automata_, self.coef_ = vote(pool)
                yield taken / budget
        self.automata_, self.coef_ = vote(pool)
        yield min(taken / budget, 1.0)

    def _scores(self, words: Words) -> np.ndarray:
        scores = np.zeros(len(words))
        for automaton, weight in zip(self.automata_, self.coef_, strict=True):
            checkpoint()
            scores += weight * accepted(automaton, words)
        return scores
