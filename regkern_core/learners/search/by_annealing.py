"""The searches that anneal a table to fit the labels. They do best on small samples, and with wrong labels."""

from collections.abc import Generator
from itertools import count
from math import factorial

import numpy as np

from regkern_core.learners.search.chain import Chain
from regkern_core.learners.search.description import MAX_STATES
from regkern_core.learners.search.moves import RESHAPE, SPLIT, SWAP
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.steps import Search
from regkern_core.learners.search.tally import Tally

# Runs start short, so that an easy sample is soon done. Each is longer than the last by as much again.
FIRST_RUN = 1e7
LONGEST_RUN = 2e8

HOT, COLD = 1.15, 0.85  # A run passes through the melting point, from and to these multiples of it.
POLISH_HOT, POLISH_COLD = 1.5, 0.3  # Polishing ends cold, since it must only find the bottom of its own valley.
POLISH_SHARE = 1 / 12  # Of a run's steps.
SPARE_STATES = 2  # For polishing.

FEWEST_WORDS = 500  # Exploring reads so many of the shortest words, or more if its table needs them:
WORDS_PER_NAT = 6  # so many for each nat that the table costs,
TELLING_SYMBOLS = 4  # counting at most so many symbols, since a table over more is only learnt if it is sparse.
SETTLED = 0.5  # A chain that has brought the labels' cost down to this share will not melt again.

REVERSIBLE_WORDS = 128  # A wrong permutation automaton shows itself at once.
MOST_REVERSIBLE = 1e7  # Sizes with more such automata than this are not tried.
STEPS_PER_REVERSIBLE = 2000  # For each automaton that there is.

MOST_GROWTH = 1.6  # Refining makes room for up to so many times the states.
MOST_HEAT = 2.0  # It starts at up to so many times the melting point.


def melting_point(tally: Tally) -> float:
    """The temperature at which chance fits melt and real structure holds. Search is quickest there.

    It was measured on random targets: 1.35 for up to 300 words, rising by a tenth with each doubling.
    """
    return round(1.35 * max(1, len(tally) / 300) ** 0.14, 3)


def explore(pool: Pool, n: int, rng: np.random.Generator) -> Search:
    """Search among automata of `n` states from nothing, heating and cooling one chain again and again."""
    k = pool.tally.n_symbols
    tally = pool.tally.shortest(count=max(FEWEST_WORDS, WORDS_PER_NAT * n * min(k, TELLING_SYMBOLS) * np.log(n)))
    melting = melting_point(tally)
    guessing = pool.guessing * tally.votes.sum() / pool.tally.votes.sum()
    settled = True
    for turn in count(1):
        if settled:  # `refine` takes over from the old chain.
            chain = Chain(tally, rng.integers(n, size=(n, k)), n, SPLIT, pool.logs)
            yield chain.setup_steps
        steps = min(FIRST_RUN * turn, LONGEST_RUN)
        yield from chain.cool(steps, HOT * melting, COLD * melting, rng)
        yield from polish(pool, chain.best(), POLISH_SHARE * steps, rng)
        settled = chain.lowest < SETTLED * guessing


def explore_reversible(pool: Pool, rng: np.random.Generator) -> Search:
    """Search among small permutation automata, of each size in turn.

    They never forget a wrong step, so a near miss looks like chance and other chains get no lead. But there
    are few of them: 5 states over 3 symbols allow 10⁹ automata, and only 72,000 of this kind.
    """
    k = pool.tally.n_symbols
    tally = pool.tally.shortest(count=REVERSIBLE_WORDS)
    how_many = {n: n * factorial(n) ** (k - 1) for n in range(2, 10)}
    sizes = [n for n in how_many if n == 2 or how_many[n] < MOST_REVERSIBLE]
    for turn in count(1):
        for n in sizes:
            steps = min(STEPS_PER_REVERSIBLE * how_many[n], FIRST_RUN * turn, LONGEST_RUN)
            transitions = yield from reanneal(pool, tally, _loops(n, k), n, steps, 1.0, SWAP, rng)
            yield pool.offer(transitions)


def refine(pool: Pool, rng: np.random.Generator) -> Search:
    """Improve the pool's best automata: give one some spare states, and anneal it again."""
    for turn in count(1):
        steps = min(FIRST_RUN * turn / 2, LONGEST_RUN)
        transitions = pool.candidates[favoured(len(pool.candidates), rng)].dfa.transitions
        n = min(int((len(transitions) + SPARE_STATES) * rng.uniform(1, MOST_GROWTH)), MAX_STATES)
        heat = rng.uniform(1, MOST_HEAT)
        transitions = yield from reanneal(pool, pool.tally, transitions, n, steps, heat, SPLIT, rng)
        yield from polish(pool, transitions, steps / 2, rng)


def favoured(count: int, rng: np.random.Generator) -> int:
    """A place in a ranking of `count`. Each place is half as likely as the one before."""
    return min(rng.geometric(0.5), count) - 1


def reanneal(
    pool: Pool,
    tally: Tally,
    transitions: np.ndarray,
    n: int,
    steps: float,
    heat: float,
    moves: int,
    rng: np.random.Generator,
) -> Generator[int, None, np.ndarray]:
    """Cool an automaton, with room for `n` states, from `heat` times the melting point. Returns the best met."""
    chain = Chain(tally, transitions, n, moves, pool.logs)
    yield chain.setup_steps
    melting = melting_point(tally)
    yield from chain.cool(steps, heat * melting, COLD * melting, rng)
    return chain.best()


def polish(pool: Pool, transitions: np.ndarray, steps: float, rng: np.random.Generator) -> Search:
    """Offer an automaton, and then the shortest description near it: without the states that the labels do not need."""
    yield pool.offer(transitions)
    chain = Chain(pool.tally, transitions, min(len(transitions) + SPARE_STATES, MAX_STATES), RESHAPE, pool.logs)
    yield chain.setup_steps
    yield from chain.cool(steps, POLISH_HOT, POLISH_COLD, rng)
    yield pool.offer(chain.best())


def _loops(n: int, k: int) -> np.ndarray:
    """The transitions in which every state stays put."""
    return np.tile(np.arange(n)[:, None], k)
