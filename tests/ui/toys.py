"""A learner and a family that the app knows nothing about."""

import numpy as np

from pages.ui.pipeline.learner import Learner
from pages.ui.pipeline.targets import Family, Target
from pages.ui.settings.kinds import Number
from pages.ui.settings.language import SEED
from regkern_core import DFA
from regkern_core.learners.base import WordClassifier


class LastSymbols(WordClassifier):
    """It answers with the commoner label among the training words that end alike."""

    def __init__(self, count=1, alphabet=None):
        self.count = count
        self.alphabet = alphabet

    def fit(self, X, y):
        self.votes_ = {}
        for word, inside in zip(*self._read(X, y), strict=True):
            ending = word[-self.count :]
            self.votes_[ending] = self.votes_.get(ending, 0) + (1 if inside else -1)
        return self

    def _scores(self, words):
        return np.array([float(self.votes_.get(word[-self.count :], 0)) for word in words])


def ends_in_a_random_symbol(s):
    wanted = s[SEED] % 2
    row = [1 - wanted, wanted]
    return Target(DFA("01", [row, row], [False, True]), f"Toy: ends in {wanted}")


COUNT = Number("toy_count", 1, "Symbols remembered", "How many of the last symbols matter.", least=1, most=5)
LEARNER = Learner("Toy learner", "A test", "It looks at the end.", lambda s: LastSymbols(s[COUNT]), controls=(COUNT,))
FAMILY = Family("Toy family", (), ends_in_a_random_symbol, is_random=True)
