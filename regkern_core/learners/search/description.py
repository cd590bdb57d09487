"""Description length, in nats: what it costs to write down an automaton, and then the labels given it.

The shorter the total, the more probable the automaton (Rissanen's principle). Here an automaton is a
*table*: a flat array over n states, where `table[symbol * n + state]` is the next state. After the k rows
of symbols comes a row that leaves every state as it is, for padding, and the last cell is the start state.
"""

import numpy as np
from scipy.special import gammaln

from regkern_core.learners.search.compiling import lean

MAX_STATES = 255  # So that a state is one byte.
UNKNOWN = -1  # In an array of transitions, one that is not decided yet.
LOG, FACTORIAL, HALF = range(3)
GRID = 2**16  # Costs are rounded to one part in so many of a nat.


def rounded(nats: np.ndarray) -> np.ndarray:
    """Round to a multiple of 2⁻¹⁶. Sums of such numbers are exact in any order, and so on any processor."""
    return np.round(nats * GRID) / GRID


def log_tables(n_words: int, n_symbols: int) -> np.ndarray:
    """Three rows, as long as these sizes need: LOG is log x, FACTORIAL log x!, and HALF log(½ · 1½ ⋯ (x − ½))."""
    x = np.arange(max(n_words, MAX_STATES * n_symbols, MAX_STATES) + 4)
    return rounded(np.array([np.log(np.maximum(x, 1)), gammaln(x + 1), gammaln(x + 0.5) - gammaln(0.5)]))


def to_table(transitions: np.ndarray, n: int) -> np.ndarray:
    """A table over `n` states for these transitions. The states to spare are unreachable."""
    rows = np.tile(np.arange(n), (transitions.shape[1] + 1, 1))
    rows[:-1, : len(transitions)] = transitions.T
    return np.append(rows, 0).astype(np.uint8)


def from_table(table: np.ndarray, n: int) -> np.ndarray:
    """The transitions of the reachable states, numbered from the start."""
    order, number = np.empty(n, np.uint8), np.empty(n, np.int64)
    order = order[: reach(table, order, number)]
    number[order] = np.arange(len(order))
    return number[table[:-1].reshape(-1, n)[:-1, order].T]


@lean
def reach(table: np.ndarray, order: np.ndarray, seen: np.ndarray) -> int:
    """Fill `order` with the reachable states, breadth first, and then the rest. Return how many are reachable."""
    n = len(order)
    for state in range(n):
        seen[state] = 0
    order[0], seen[table[-1]] = table[-1], 1
    size, at = 1, 0
    while at < size < n:
        for cell in range(order[at], len(table) - 1 - n, n):
            if not seen[table[cell]]:
                order[size], seen[table[cell]] = table[cell], 1
                size += 1
        at += 1
    at = size
    for state in range(n):
        if not seen[state]:
            order[at] = state
            at += 1
    return size


@lean
def table_nats(table: np.ndarray, order: np.ndarray, size: int, logs: np.ndarray, tally: np.ndarray) -> float:
    """The cost of the transitions of the states `order[:size]`, in the shorter of two codes.

    The plain code names every target. The sparse code gives each state a rule (stay here, do as the start
    state does, or always go to one state), and then lists the exceptions.
    """
    n = len(order)
    k = (len(table) - 1) // n - 1
    named = exceptions = 0
    for at in range(size):
        state = order[at]
        stay = as_start = commonest = 0
        for symbol in range(k):
            tally[table[symbol * n + state]] = 0
        for symbol in range(k):
            target = table[symbol * n + state]
            stay += target == state
            as_start += at > 0 and target == table[symbol * n + order[0]]
            tally[target] += 1
            commonest = max(commonest, tally[target])
        named += commonest > max(stay, as_start)
        exceptions += k - max(stay, as_start, commonest)
    cells, name = size * k, logs[LOG, size]
    places = logs[FACTORIAL, cells + 1] - logs[FACTORIAL, exceptions] - logs[FACTORIAL, cells - exceptions]
    sparse = size * logs[LOG, 3] + places + (named + exceptions) * name
    # The size is written first. The names of all states but the start are arbitrary, which earns a refund.
    return 2 * name + min(cells * name, sparse) - logs[FACTORIAL, size - 1]


@lean
def label_nats(counts: np.ndarray, logs: np.ndarray) -> float:
    """The cost of the labels if each state has a coin of its own (the Krichevsky-Trofimov code).

    `counts[state]` says how many rejected and how many accepted words end there.
    """
    nats = 0.0
    for state in range(len(counts)):
        rejected, accepted = np.uint64(counts[state, 0]), np.uint64(counts[state, 1])
        nats += logs[FACTORIAL, rejected + accepted] - logs[HALF, rejected] - logs[HALF, accepted]
    return nats


def verdict_nats(counts: np.ndarray, logs: np.ndarray) -> float:
    """The cost of the labels as a verdict for each state, and then either "no errors" or a list of them."""
    total, errors = counts.sum(), counts.min(axis=1).sum()
    listing = logs[FACTORIAL, total + 1] - logs[FACTORIAL, errors] - logs[FACTORIAL, total - errors]
    return float((counts.any(axis=1).sum() + 1) * logs[LOG, 2] + (listing if errors else 0))


def shape_nats(transitions: np.ndarray, logs: np.ndarray) -> float:
    """`table_nats` for an automaton that has no unreachable state."""
    n = len(transitions)
    return table_nats(to_table(transitions, n), np.arange(n, dtype=np.uint8), n, logs, np.empty(n, np.int64))
