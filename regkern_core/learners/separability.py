"""How many automata it takes before some vote of them gets every training label right."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from regkern_core.dfa.alphabet import Word
from regkern_core.learners.margin import Problem
from regkern_core.learners.random_dfa import RandomDFAClassifier, as_points


def fewest_to_separate(model: RandomDFAClassifier, X: Iterable[Word], y: ArrayLike, too_few: int = 0) -> int | None:
    """How many of the fitted `model`'s automata, taken from the first, separate its training sample.

    It is `None` if even all of them do not. Before breeding, it is the smallest `n_features` that has a `margin_`,
    because a larger draw starts with the smaller one. A count that is known to be `too_few` shortens the search.
    """
    if model.margin_ is None:
        return None
    answers = model.features_.bits(X)
    positive = np.ravel(y) == model.classes_[1]

    def separates(count: int) -> bool:
        some = answers.first_columns(count)
        return Problem.of(some.keys(), positive, lambda chosen: as_points(some[chosen])).hard_margin() is not None

    # One more automaton never hurts, since it can be given no weight. So double the count, and then halve the gap.
    enough = min(2 * too_few + 1, answers.width)
    while enough < answers.width and not separates(enough):
        too_few = enough
        enough = min(2 * enough, answers.width)
    return bisect_left(range(enough), True, lo=too_few + 1, key=separates)
