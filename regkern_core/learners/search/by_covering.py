"""The search that describes one class as a union of small languages, such as "contains this or that".

Three patterns of six symbols take three automata of 7 states, but one automaton of 217. No chain would find
that, and the labels could not pay for its table. So each part is annealed alone, on the words that the other
parts leave, and the union is charged only for the parts.
"""

from collections.abc import Generator
from itertools import count

import numpy as np

from regkern_core.dfa.automaton import DFA
from regkern_core.learners.search.by_breeding import pairs_table
from regkern_core.learners.search.chain import Chain
from regkern_core.learners.search.description import MAX_STATES, label_nats, log_tables, shape_nats
from regkern_core.learners.search.moves import RESHAPE
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.steps import Search
from regkern_core.learners.search.tally import Tally
from regkern_core.samples.words import accepted

MOST_PARTS = 4
PART_STATES = 8  # The product of a few larger parts would pass the limit on states.
STRICTNESS = 2  # A word of the other class counts so many times, since no other part can undo its acceptance.
FIRST_RUN = 5e7  # In steps. Each run is longer than the last by as much again,
LONGEST_RUN = 2e8  # up to this.
HOT = 3.0, 9.0  # A run starts in this range. A hot one can leave a blend of two patterns; a cool one sees faint ones.
COLD = 1.0
REPLACING = 0.3  # The share of the runs that try to better a part. The others try to add one.
SECOND_CHANCE = 1 / 3  # The share of the runs that go to the class whose union is the worse so far.


def cover(pool: Pool, rng: np.random.Generator) -> Search:
    """Again and again take a part out of a union, or none, and anneal a new one to cover what is left."""
    logs = log_tables(STRICTNESS * int(pool.tally.votes.sum()), pool.tally.n_symbols)
    unions: list[list[DFA]] = [[], []]  # For each label, the parts.
    nats = [np.inf, np.inf]
    for turn in count(1):
        label = int(np.argmin(nats))
        if turn > len(unions) and rng.random() < SECOND_CHANCE:
            label = 1 - label
        parts = unions[label]
        others = list(parts)
        if parts and (len(parts) == MOST_PARTS or rng.random() < REPLACING):
            del others[rng.integers(len(parts))]
        left = pool.tally[np.flatnonzero(~_covered(others, pool.tally))]
        choices = [parts, others]
        if left.votes[:, label].any():
            part = yield from _anneal_part(left, label, min(FIRST_RUN * turn, LONGEST_RUN), logs, rng)
            choices.append([*others, part])
        unions[label] = min(choices, key=lambda union: _nats(union, pool))
        nats[label] = _nats(unions[label], pool)
        yield 1_000_000 + 50 * len(pool.tally.words.codes)
        if unions[label] is not parts:
            yield from _offer(unions[label], label, pool)


def _anneal_part(
    tally: Tally, label: int, steps: float, logs: np.ndarray, rng: np.random.Generator
) -> Generator[int, None, DFA]:
    """An automaton that accepts many words with this label, and few others."""
    strict = Tally(tally.words, tally.votes * ([STRICTNESS, 1] if label else [1, STRICTNESS]))
    chain = Chain(strict, np.zeros((1, tally.n_symbols), int), PART_STATES, RESHAPE, logs)
    yield chain.setup_steps
    yield from chain.cool(steps, rng.uniform(*HOT), COLD, rng)
    counts = strict.end_counts(chain.best())
    return DFA(tally.words.alphabet, chain.best(), counts[:, label] > STRICTNESS * counts[:, 1 - label]).minimize()


def _covered(parts: list[DFA], tally: Tally) -> np.ndarray:
    covered = np.zeros(len(tally), bool)
    for part in parts:
        covered |= accepted(part, tally.words)
    return covered


def _table_nats(parts: list[DFA], pool: Pool) -> float:
    """The parts' transitions, and one bit for each state's verdict."""
    return sum(shape_nats(part.transitions, pool.logs) + part.n_states * np.log(2) for part in parts)


def _nats(parts: list[DFA], pool: Pool) -> float:
    return _table_nats(parts, pool) + label_nats(pool.tally.side_counts(_covered(parts, pool.tally)), pool.logs)


def _offer(parts: list[DFA], label: int, pool: Pool) -> Search:
    """Make one automaton of the parts, and offer it unless it is too large."""
    union = DFA(pool.tally.words.alphabet, np.zeros((1, pool.tally.n_symbols), int), [False])
    for part in parts:
        either = np.logical_or.outer(union.accepting, part.accepting).ravel()
        union = DFA(union.alphabet, pairs_table(union.transitions, part.transitions), either).minimize()
        yield 1000 * union.transitions.size
        if union.n_states > MAX_STATES:
            return
    accepting = union.accepting if label else ~union.accepting
    yield pool.offer_at(DFA(union.alphabet, union.transitions, accepting), _table_nats(parts, pool))
