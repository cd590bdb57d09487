"""The random changes that annealing tries on a table.

Each lists the cells that it changed in `cells`, and returns how many there are. The kind of move is a
prior: it decides among which automata a chain wanders while the labels give it no lead.
"""

import numpy as np

from regkern_core.learners.search.compiling import inner

REDIRECT = 0  # All tables alike.
SWAP = 1  # Tables in which each symbol permutes the states, as for counters.
RESHAPE = 2  # Short descriptions, by the moves of `reshaping.py`.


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
def swap(table: np.ndarray, n: int, rng: np.random.Generator, cells: np.ndarray) -> int:
    """Exchange two states' targets on one symbol, which keeps a permutation a permutation."""
    row = n * below(rng, (len(table) - 1) // n - 1)
    one, other = row + below(rng, n), row + below(rng, n)
    if table[one] == table[other]:
        return 0
    table[one], table[other] = table[other], table[one]
    cells[0], cells[1] = one, other
    return 2
