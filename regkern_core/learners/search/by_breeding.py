"""The search that grows automata state by state, and crosses them. It does best when a class is rare.

It is the one search that seeks a tight language (`tightness.py`). That rewards each further part of a long
pattern, even when the labels already fit. A language that combines patterns needs the product of their
automata, which is far from either, and crossing makes that jump.
"""

from collections.abc import Generator
from itertools import count

import numpy as np

from regkern_core.learners.search.by_annealing import favoured
from regkern_core.learners.search.chain import Chain
from regkern_core.learners.search.moves import RESHAPE
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.steps import Search
from regkern_core.learners.search.tally import Tally

# Where a run starts, with how often. The herd is what earlier runs ended with.
ORIGINS = {
    "nothing": 0.2,
    "one of the herd": 0.2,
    "the best of any search": 0.15,
    "two of the herd, crossed": 0.25,
    "one of the herd, crossed with a helper": 0.2,
}
FIRST_RUN = 2e7  # In steps. Each run is longer than the last by as much again,
LONGEST_RUN = 1e8  # up to this.
COOLEST_START, HOTTEST_START = 2.0, 10.0  # A state costs about 10 nats, so a hotter chain keeps useless ones.
COLD = 1.0
ROOM = 6  # A run may add so many states.
LARGEST_START = 80  # States. One run could not prune a larger product.
DOUBT_IN_ALL = 0.01  # In choosing a state to help, this share of its words counts as wrong even if none is.


def breed(pool: Pool, rng: np.random.Generator) -> Search:
    """Again and again make an automaton from those in the herd, anneal it, and add it to the herd."""
    nothing = np.zeros((1, pool.tally.n_symbols), int)
    herd: dict[int, np.ndarray] = {}  # By energy, so that an automaton that is found again is kept once.
    for turn in count(1):
        steps = min(FIRST_RUN * turn, LONGEST_RUN)
        origin = rng.choice(list(ORIGINS), p=list(ORIGINS.values())) if len(herd) > 0 else "nothing"
        ranked = [herd[energy] for energy in sorted(herd)]
        if origin == "nothing":
            start = nothing
        elif origin == "the best of any search":
            start = pool.candidates[0].dfa.transitions
        else:
            start = ranked[favoured(len(ranked), rng)]
        if origin == "two of the herd, crossed":
            start = product(start, ranked[rng.integers(len(ranked))])
        elif origin == "one of the herd, crossed with a helper":
            helper = yield from _grow(pool, _left_over(pool.tally, start, rng), nothing, steps / 2, COOLEST_START, rng)
            start = product(start, helper.best())
        yield 100_000 + 300 * start.size
        if len(start) <= LARGEST_START:
            hot = COOLEST_START * (HOTTEST_START / COOLEST_START) ** rng.random()
            chain = yield from _grow(pool, pool.tally, start, steps, hot, rng)
            herd[round(chain.lowest)] = chain.best()
            yield pool.offer(chain.best())


def _grow(
    pool: Pool, tally: Tally, start: np.ndarray, steps: float, hot: float, rng: np.random.Generator
) -> Generator[int, None, Chain]:
    chain = Chain(tally, start, len(start) + ROOM, RESHAPE, pool.logs, tight=pool.even)
    yield chain.setup_steps
    yield from chain.cool(steps, hot, COLD, rng)
    return chain


def _left_over(tally: Tally, transitions: np.ndarray, rng: np.random.Generator) -> Tally:
    """What a helper must learn: to tell the words that one state gets wrong from all the words of the other class."""
    counts = tally.end_counts(transitions)
    doubts = counts.min(axis=1) + DOUBT_IN_ALL * counts.sum(axis=1)
    state = rng.choice(len(doubts), p=doubts / doubts.sum())
    outvoted = counts[state].argmin()
    return tally[np.flatnonzero((tally.ends(transitions) == state) | (tally.votes[:, outvoted] == 0))]


def pairs_table(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The transitions of two automata run side by side. The pair of states p and q is `p * len(other) + q`."""
    return (one[:, None] * len(other) + other[None, :]).reshape(-1, one.shape[1])


def product(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """`pairs_table` with only the pairs that can be reached."""
    table = pairs_table(one, other)
    pairs = [0]
    number = np.full(len(table), -1)
    number[0] = 0
    for pair in pairs:
        for target in dict.fromkeys(table[pair].tolist()):
            if number[target] < 0:
                number[target] = len(pairs)
                pairs.append(target)
    return number[table[pairs]]
