"""Small random changes to the arrows of automata, for breeding."""

import numpy as np

from regkern_core.dfa.minimize import copy_reachable
from regkern_core.dfa.sampling import Automata
from regkern_core.jit import jit

# The kinds of change, and how often each is made.
_REDIRECT, _SPLIT, _MERGE, _MOVE_START = range(4)
KIND_SHARES = {_REDIRECT: 0.5, _SPLIT: 0.35, _MERGE: 0.1, _MOVE_START: 0.05}
# How often a child gets each number of changes. Some improvements need several arrows to move together.
CHANGE_SHARES = {1: 0.35, 2: 0.3, 3: 0.2, 5: 0.1, 10: 0.05}

_COINS_PER_CHANGE = 4


def vary(parents: Automata, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """One child of each parent: the children's transitions, and their sizes. Every state of a child can be reached."""
    if len(parents.alphabet) == 0:
        return parents.transitions, parents.sizes  # There are no arrows to change.
    n_changes = rng.choice(list(CHANGE_SHARES), len(parents), p=list(CHANGE_SHARES.values()))
    kinds = rng.choice(list(KIND_SHARES), n_changes.sum(), p=list(KIND_SHARES.values()))
    coins = rng.random((len(kinds), _COINS_PER_CHANGE))
    children = np.zeros_like(parents.transitions)
    sizes = parents.sizes.astype(np.int64)
    scratch = np.empty((2, children.shape[1]), np.int64)
    _vary(parents.transitions.copy(), sizes, n_changes, kinds, coins, children, scratch)
    return children, sizes


@jit
def _vary(
    tables: np.ndarray,
    sizes: np.ndarray,
    n_changes: np.ndarray,
    kinds: np.ndarray,
    coins: np.ndarray,
    children: np.ndarray,
    scratch: np.ndarray,
) -> None:
    """Change each of `tables`, copy what can still be reached to `children`, and bring `sizes` up to date."""
    count, room, k = tables.shape
    change = 0
    for child in range(count):
        table = tables[child]
        size = sizes[child]
        start = 0
        for _ in range(n_changes[child]):
            state = int(coins[change, 0] * size)
            symbol = int(coins[change, 1] * k)
            other = int(coins[change, 2] * size)
            if kinds[change] == _SPLIT and size < room:
                # The arrow gets its own copy of the state that it led to, and then one arrow of the copy moves.
                for each in range(k):
                    table[size, each] = table[table[state, symbol], each]
                table[state, symbol] = size
                table[size, int(coins[change, 3] * k)] = int(coins[change, 2] * (size + 1))
                size += 1
            elif kinds[change] == _MERGE:
                # Everything that led to the state leads to the other one.
                for source in range(size):
                    for each in range(k):
                        if table[source, each] == state:
                            table[source, each] = other
                if start == state:
                    start = other
            elif kinds[change] == _MOVE_START:
                start = state
            else:
                table[state, symbol] = other
            change += 1
        sizes[child] = copy_reachable(table, start, children[child], scratch[0], scratch[1])
