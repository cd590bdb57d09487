"""Guess the states that walks passed through, by Gibbs sampling in a hidden Markov model.

State merging must commit itself early, and one wrong merge spoils the rest. Here nothing is final. Each walk
in turn forgets its path, and draws a new one from the arrows that the other walks use. A symbol may lead from
one state to several, but a new arrow is dear, so the paths settle on something close to a DFA.
"""

from typing import NamedTuple

import numpy as np

from regkern_core.learners.search.compiling import inner, lean
from regkern_core.samples.words import Words

_SURE_SHARE = 0.6  # A transition is settled if so many of the walks that take it agree on its target,
_SURE_COUNT = 2  # and there are at least so many of those.


class Counts(NamedTuple):
    """What the present paths add up to. To stop counts as one more symbol, which leads to state 0."""

    moves: np.ndarray  # symbol × target × source
    exits: np.ndarray  # symbol × source
    visits: np.ndarray  # source
    arrows: np.ndarray  # For each symbol, a list of the (source, target) pairs in use,
    n_arrows: np.ndarray  # and its length.


class Paths:
    """A path through `n` states for each of `walks`."""

    def __init__(self, walks: Words, n: int) -> None:
        ways = len(walks.alphabet) + 1
        self._codes = np.insert(walks.codes, walks.offsets[1:], ways - 1)
        self._offsets = walks.offsets + np.arange(len(walks) + 1)
        self._shares = ((np.bincount(self._codes, minlength=ways) + 1) / (len(self._codes) + ways)).astype(np.float32)
        self._beliefs = np.empty((walks.lengths.max() + 2, n), np.float32)
        self.states = np.full(len(self._codes), -1)  # The state after each symbol, or −1 before the first sweep.
        self.counts = Counts(
            moves=np.zeros((ways, n, n), np.float32),
            exits=np.zeros((ways, n), np.float32),
            visits=np.zeros(n, np.float32),
            arrows=np.empty((ways, n * n, 2), np.uint8),
            n_arrows=np.zeros(ways, np.int64),
        )

    def sweep(self, new_exit: float, new_target: float, rng: np.random.Generator) -> int:
        """Redraw every path once, and return the steps taken.

        `new_exit` is the weight, in visits, of leaving a state by any symbol at all, and `new_target` is the
        weight of going on to any state at all.
        """
        coins = rng.random(len(self._codes), np.float32)
        prior = np.float32(new_exit) * self._shares
        return 20_000 + _sweep(
            self.counts, self._codes, self._offsets, self.states, self._beliefs, prior, np.float32(new_target), coins
        )

    def settled(self) -> np.ndarray:
        """The transitions on which the paths agree, with −1 for the others."""
        moves = self.counts.moves[:-1]
        most = moves.max(axis=1)
        sure = (most >= _SURE_COUNT) & (most > _SURE_SHARE * moves.sum(axis=1))
        return np.where(sure, moves.argmax(axis=1), -1).T


@inner
def _count_path(counts: Counts, codes: np.ndarray, states: np.ndarray, start: int, stop: int, change: int) -> None:
    """Add one walk's path to the counts, or with a `change` of −1 take it out."""
    moves, exits, visits, arrows, n_arrows = counts
    source = 0
    for at in range(start, stop):
        symbol, target = codes[at], states[at]
        moves[symbol, target, source] += change
        exits[symbol, source] += change
        visits[source] += change
        if change > 0 and moves[symbol, target, source] == 1:
            arrows[symbol, n_arrows[symbol], 0] = source
            arrows[symbol, n_arrows[symbol], 1] = target
            n_arrows[symbol] += 1
        elif moves[symbol, target, source] == 0:
            n_arrows[symbol] -= 1
            place = last = n_arrows[symbol]
            while arrows[symbol, place, 0] != source or arrows[symbol, place, 1] != target:
                place -= 1
            for end in range(2):
                arrows[symbol, place, end] = arrows[symbol, last, end]
        source = target


@lean
def _sweep(
    counts: Counts,
    codes: np.ndarray,
    offsets: np.ndarray,
    states: np.ndarray,
    beliefs: np.ndarray,
    prior: np.ndarray,
    new_target: np.float32,
    coins: np.ndarray,
) -> int:
    """`Paths.sweep`. `prior` is `new_exit`, shared out among the symbols."""
    here = beliefs[-1]  # A row to spare.
    steps = 0
    for walk in range(len(offsets) - 1):
        start, stop = offsets[walk], offsets[walk + 1]
        if states[start] >= 0:
            _count_path(counts, codes, states, start, stop, -1)
        steps += _weigh_forwards(counts, codes[start:stop], prior, new_target, here, beliefs)
        _draw_backwards(counts, codes[start:stop], beliefs, new_target, coins[start:stop], here, states[start:stop])
        _count_path(counts, codes, states, start, stop, 1)
    return steps


@inner
def _weigh_forwards(
    counts: Counts, word: np.ndarray, prior: np.ndarray, new_target: np.float32, here: np.ndarray, beliefs: np.ndarray
) -> int:
    """Fill `beliefs[place, state]`, and return the steps taken.

    A belief is the chance of being in the state and leaving by the symbol at that place, given the symbols
    before. It is divided by the weight of all the targets, so that an arrow's count turns it into a chance.
    """
    moves, exits, visits, arrows, n_arrows = counts
    n = len(visits)
    new_exit = np.float32(0)
    for weight in prior:
        new_exit += weight
    for state in range(n):
        here[state] = state == 0
    steps = 0
    for place in range(len(word)):
        symbol = np.uint64(word[place])
        weight = prior[symbol]
        total = np.float32(0)
        for state in range(n):
            used = exits[symbol, state]
            belief = here[state] * (used + weight) / ((visits[state] + new_exit) * (used + new_target))
            beliefs[place, state] = belief
            total += belief
        for state in range(n):
            here[state] = new_target / np.float32(n)
        scale = np.float32(1) / total
        for arrow in range(n_arrows[symbol]):
            source, target = arrows[symbol, arrow, 0], arrows[symbol, arrow, 1]
            here[target] += scale * beliefs[place, source] * moves[symbol, target, source]
        steps += 120 + 3 * n + 3 * n_arrows[symbol]
    return steps


@inner
def _draw_backwards(
    counts: Counts,
    word: np.ndarray,
    beliefs: np.ndarray,
    new_target: np.float32,
    coins: np.ndarray,
    weights: np.ndarray,
    path: np.ndarray,
) -> None:
    """Fill `path` from its end, drawing each state given the one that follows."""
    moves, n = counts.moves, len(weights)
    drawn = 0
    unused = new_target  # The weight of an arrow that no walk uses. A stop has only the one target.
    for place in range(len(word) - 1, -1, -1):
        path[place] = drawn
        symbol, target = np.uint64(word[place]), np.uint64(drawn)
        total = np.float32(0)
        for state in range(n):
            weights[state] = beliefs[place, state] * (moves[symbol, target, state] + unused)
            total += weights[state]
        drawn = 0
        left = coins[place] * total - weights[0]
        while left > 0 and drawn < n - 1:
            drawn += 1
            left -= weights[np.uint64(drawn)]
        unused = new_target / np.float32(n)
