"""Simulated annealing of a transition table.

Only the transitions are searched: each state takes the majority label of the words that end in it, which is
Lucas and Reynolds's idea, and won the GECCO 2004 contest on learning DFAs from noisy samples.
"""

import numpy as np

from regkern_core.jit import jit
from regkern_core.learners.search.compiling import inner
from regkern_core.learners.search.description import LOG, from_table, label_nats, reach, table_nats, to_table
from regkern_core.learners.search.moves import RESHAPE, SPLIT, SPLIT_SHARE, SWAP, redirect, split, swap
from regkern_core.learners.search.reshaping import reshape
from regkern_core.learners.search.steps import SLICE, Search
from regkern_core.learners.search.tally import Tally
from regkern_core.learners.search.tightness import TINY, end_shares, length_shares, tightness_nats
from regkern_core.learners.search.trace import HOPELESS, Trace, move_votes, rerun, retrace, trace_of

MARGIN = 4.0  # How many temperatures of harm, beyond what could be accepted, make a move hopeless.
SPLIT_MARGIN = 2.5  # A chain that looks for a first lead gains more from trying many moves than from judging each well.
_NO_STATE = -1
_LEAST_TEMPERATURES = 4  # Even the shortest cooling passes through so many.


class Chain:
    """A Metropolis walk over tables of `n` states, which remembers the best that it has met.

    Its energy is the cost of the labels. If the kind of `moves` is RESHAPE, the cost of the table is added,
    and if the chain is also `tight`, what the table saves on the words (`tightness.py`) is taken off.
    """

    def __init__(
        self, tally: Tally, transitions: np.ndarray, n: int, moves: int, logs: np.ndarray, tight: bool = False
    ) -> None:
        self._n = n
        self._moves = moves
        self._logs = logs
        self._lengths = length_shares(tally) if tight else np.empty(0)
        self._table = to_table(transitions, n)
        self._best = self._table.copy()
        self.lowest = np.inf
        self.trace, self.setup_steps = trace_of(tally, self._table, n)

    def run(self, steps: int, temperature: float, rng: np.random.Generator) -> int:
        """Walk for about `steps` steps, and return how many it took."""
        taken, self.lowest = _metropolis(
            self.trace,
            self._table,
            self._best,
            self.lowest,
            self._logs,
            self._lengths,
            self._moves,
            steps,
            temperature,
            rng,
        )
        return taken + 30_000

    def cool(self, steps: float, hot: float, cold: float, rng: np.random.Generator) -> Search:
        """Forget the best so far, and walk for `steps` steps while the temperature falls from `hot` to `cold`."""
        self.lowest = np.inf
        taken = 0
        while taken < steps:
            spent = self.run(int(min(SLICE, steps / _LEAST_TEMPERATURES)) + 1, hot + (cold - hot) * taken / steps, rng)
            taken += spent
            yield spent

    def best(self) -> np.ndarray:
        """The transitions whose energy was `lowest`."""
        return from_table(self._best, self._n)


@inner
def _estimate(counts: np.ndarray, logs: np.ndarray, surprise: np.ndarray) -> None:
    """What one more word of each label would cost in each state, by Laplace's rule of succession."""
    for state in range(len(counts)):
        total = logs[LOG, counts[state, 0] + counts[state, 1] + 2]
        for label in range(2):
            surprise[state, label] = total - logs[LOG, counts[state, label] + 1]


@inner
def _estimate_tight(counts: np.ndarray, shares: np.ndarray, crowding: np.ndarray, surprise: np.ndarray) -> None:
    """`_estimate` for a tight chain. A word is the cheaper, the more a state is crowded with words of its label."""
    for state in range(len(counts)):
        for label in range(2):
            crowding[state, label] = counts[state, label] / (shares[state] + TINY) + 1
            surprise[state, label] = -np.log(crowding[state, label])


@inner
def _drift(counts: np.ndarray, crowding: np.ndarray, shares: np.ndarray, trial_shares: np.ndarray) -> float:
    """How much more all the words would cost because their states have grown, if they stayed where they are."""
    drift = 0.0
    for label in range(2):
        before = after = words = 0.0
        for state in range(len(counts)):
            before += crowding[state, label] * shares[state]
            after += crowding[state, label] * trial_shares[state]
            words += counts[state, label]
        drift += words * np.log(after / before)
    return drift


@inner
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    """`target[:] = source`, which would take numba seconds to compile."""
    for at in range(len(source)):
        target[at] = source[at]


@jit
def _metropolis(
    trace: Trace,
    table: np.ndarray,
    best: np.ndarray,
    lowest: float,
    logs: np.ndarray,
    lengths: np.ndarray,
    moves: int,
    steps: int,
    temperature: float,
    rng: np.random.Generator,
) -> tuple[int, float]:
    """`Chain.run`. Returns the steps taken and the lowest energy, whose table is left in `best`.

    The energy is `shape`, the cost of the table, plus `fit`, the rest. Names with `trial` are for after the move.
    """
    counts = trace.counts
    n = len(counts)
    k = (len(table) - 1) // n - 1
    tight = len(lengths) > 0
    margin = SPLIT_MARGIN if moves == SPLIT else MARGIN

    trial = np.empty(len(table), np.uint8)
    _copy(table, trial)
    cells = np.empty(len(table), np.int64)  # Those that the move changed,
    words = np.empty(len(trace.ends), np.uint32)  # the words that use them,
    landed = np.empty(len(trace.ends), np.uint8)  # and where those end now.
    scratch = np.empty(n, np.int64)
    order, trial_order = np.empty(n, np.uint8), np.empty(n, np.uint8)
    shares, trial_shares = np.empty(n), np.empty(n)
    surprise, crowding = np.empty((n, 2)), np.empty((n, 2))

    size = trial_size = reach(table, order, scratch)
    shape = trial_shape = table_nats(table, order, size, logs, scratch) if moves == RESHAPE else 0.0
    fit = label_nats(counts, logs)
    if tight:
        end_shares(table, order, size, lengths, shares)
        fit -= tightness_nats(counts, shares, logs)

    taken = 0
    drift = 0.0
    moved = True
    while True:
        if moved:
            if fit + shape < lowest:
                lowest = fit + shape
                _copy(table, best)
            if tight:
                _estimate_tight(counts, shares, crowding, surprise)
            else:
                _estimate(counts, logs, surprise)
            moved = False
        if taken >= steps:
            return taken, lowest

        like = _NO_STATE
        if moves == RESHAPE:
            changed, like = reshape(trial, order, size, rng, cells)
        elif moves == SPLIT and rng.random() < SPLIT_SHARE:
            size = reach(table, order, scratch)
            changed, like = split(trial, order, size, rng, cells)
            taken += 6 * size * k
        elif moves == SWAP:
            changed = swap(trial, n, rng, cells)
        else:
            changed = redirect(trial, n, rng, cells)
        # Until words end in a new state, expect of it what holds of the state that it is like.
        if like != _NO_STATE and size < n:
            for label in range(2):
                surprise[order[size], label] = surprise[like, label]
                crowding[order[size], label] = crowding[like, label]
        taken += 130 if changed else 45
        if moves == RESHAPE:
            taken += 100 + 3 * k
        if not changed:
            continue
        if moves == RESHAPE:
            trial_size = reach(trial, trial_order, scratch)
            trial_shape = table_nats(trial, trial_order, trial_size, logs, scratch)
            taken += 100 + 10 * size * (k + 1)
        if tight:
            taken += end_shares(trial, trial_order, trial_size, lengths, trial_shares)
            drift = _drift(counts, crowding, shares, trial_shares)

        # Metropolis's rule, with the coin tossed first: `fit` may rise by this much.
        allowance = shape - trial_shape - temperature * np.log(1 - rng.random())
        limit = max(allowance, 0.0) + margin * temperature
        count, spent = rerun(trace, trial, cells, changed, surprise, drift, limit, words, landed)
        taken += spent
        if count != HOPELESS:
            move_votes(trace, words, count, trace.ends, landed)
            trial_fit = label_nats(counts, logs)
            if tight:
                trial_fit -= tightness_nats(counts, trial_shares, logs)
            taken += 8 * count + 3 * n
            moved = trial_fit - fit < allowance
            if moved:
                taken += retrace(trace, trial, words, count) + 6 * n + len(table) // 8
                _copy(trial, table)
                order, trial_order = trial_order, order
                shares, trial_shares = trial_shares, shares
                size = trial_size
                fit, shape = trial_fit, trial_shape
                continue
            move_votes(trace, words, count, landed, trace.ends)
        for at in range(changed):
            trial[cells[at]] = table[cells[at]]
