"""The random changes that annealing tries on a table.

Each lists the cells that it changed in `cells`, and returns how many there are. The kind of move is a
prior: it decides among which automata a chain wanders while the labels give it no lead.
"""

import numpy as np

from regkern_core.learners.search.compiling import inner, whole

REDIRECT = 0  # All tables alike.
SWAP = 1  # Tables in which each symbol permutes the states, as for counters.
RESHAPE = 2  # Short descriptions, by the moves of `reshaping.py`.
SPLIT = 3  # As REDIRECT, but now and then a state is split in two, which keeps the spare states in use.

SPLIT_SHARE = 0.04  # Of the moves. On random targets, shares from 0.02 to 0.1 did equally well.


@inner
def below(rng: np.random.Generator, count: int) -> int:
    """A random whole number from 0 up to, and not including, `count`."""
    return int(rng.random() * count)


@inner
def redirect(table: np.ndarray, n: int, rng: np.random.Generator, cells: np.ndarray) -> int:
    """Redraw one transition, or the start state."""
    transitions = len(table) - 1 - n
    chosen = below(rng, transitions + 1)
    if chosen == transitions:
        chosen = len(table) - 1
    new = below(rng, n)
    if new == table[chosen]:
        return 0
    table[chosen] = new
    cells[0] = chosen
    return 1


@inner
def split(
    table: np.ndarray, order: np.ndarray, size: int, rng: np.random.Generator, cells: np.ndarray
) -> tuple[int, int]:
    """Send one transition of the reachable states `order[:size]` to a copy of its target, made in `order[size]`.

    Every word then goes on as before, so little is lost, and later moves can make the two states differ.
    Besides the number of cells, it returns the state that was copied.
    """
    n = len(order)
    k = (len(table) - 1) // n - 1
    chosen = below(rng, k) * n + order[below(rng, size)]
    original = whole(table[chosen])
    if size == n:
        return 0, original
    copy = order[size]
    for symbol in range(k):
        table[symbol * n + copy] = table[symbol * n + original]
        cells[symbol] = symbol * n + copy
    table[chosen] = copy
    cells[k] = chosen
    return k + 1, original


@inner
def swap(table: np.ndarray, n: int, rng: np.random.Generator, cells: np.ndarray) -> int:
    """Exchange two states' targets on one symbol, which keeps a permutation a permutation."""
    row = n * below(rng, (len(table) - 1) // n - 1)
    one, other = row + below(rng, n), row + below(rng, n)
    if table[one] == table[other]:
        return 0
    table[one], table[other] = table[other], table[one]
    cells[0], cells[1] = one, other
    return 2
