"""The moves that add and remove states, for a chain that pays for its table.

A language that looks for a pattern has a row of states, one for each part of the pattern found so far.
One changed transition cannot make such a row longer, so some moves bring in a state that is ready for use.
"""

import numpy as np

from regkern_core.learners.search.compiling import inner, whole
from regkern_core.learners.search.moves import below

# What is changed.
_IMITATE = 0.04  # The share of moves in which one symbol copies all that another does.
_SPROUT = 0.46  # The share in which a transition leads to a new state. In the rest it leads to an old one.
_START = 0.02  # The chance that the transition is the arrow into the start state.
_UNUSUAL = 0.3  # The chance that it is sought among its state's exceptions. Over a large alphabet those matter most.

# The kinds of new state, each as likely as it is frequent here.
_AFTER_SOURCE, _AFTER_START, _AFTER_ANY, _SINK, _VARIANT, _HANDOVER = range(6)
_SPROUTS = np.repeat(np.arange(6), [2, 1, 1, 1, 3, 2])

# The transitions that change along with the chosen one, likewise.
_ALONE, _WHOLE_ROW, _ALIKE_IN_ROW, _ALIKE_ON_SYMBOL, _ALL_ALIKE = range(5)
_COMPANIES = np.repeat(np.arange(5), [12, 1, 1, 4, 2])


@inner
def reshape(
    table: np.ndarray, order: np.ndarray, size: int, rng: np.random.Generator, cells: np.ndarray
) -> tuple[int, int]:
    """Send one transition, or a related group, to another of the reachable states `order[:size]` or to a new one.

    Returns how many cells it changed, and the state that a new one is most like. The cells are listed in `cells`,
    except that a new state's own need not be, because no word used them.
    """
    n = len(order)
    k = (len(table) - 1) // n - 1
    state = _some_state(order, size, rng)
    symbol = _unusual_symbol(table, n, state, rng) if rng.random() < _UNUSUAL else _some_symbol(table, order, size, rng)
    chosen = len(table) - 1 if rng.random() < _START else symbol * n + state
    old = like = whole(table[chosen])
    count = 0

    coin = rng.random()
    if coin < _IMITATE:
        model = _some_symbol(table, order, size, rng)
        for at in range(size):
            count = _set(table, symbol * n + order[at], whole(table[model * n + order[at]]), cells, count)
        return count, like

    kind = _VARIANT
    if coin < _IMITATE + _SPROUT and size < n:
        kind = _SPROUTS[below(rng, len(_SPROUTS))]
        like = _sprout(table, order, size, kind, state, symbol, old, rng)
        new = whole(order[size])
        size += 1
    else:
        new = _some_state(order, size, rng)
    if new == old:
        return 0, like
    count = _set(table, chosen, new, cells, count)
    if kind == _HANDOVER:  # The old state loses an exception, so that only its copy has it.
        lost = _unusual_symbol(table, n, old, rng) * n + old
        if lost != chosen:
            count = _set(table, lost, whole(table[below(rng, k) * n + old]), cells, count)

    company = _COMPANIES[below(rng, len(_COMPANIES))]
    if company == _WHOLE_ROW or company == _ALIKE_IN_ROW:  # noqa: SIM109
        for cell in range(state, k * n, n):
            if company == _WHOLE_ROW or table[cell] == old:
                count = _set(table, cell, new, cells, count)
    elif company != _ALONE:  # If all that led to the old state change, two states are merged.
        for row in range(k) if company == _ALL_ALIKE else range(symbol, symbol + 1):
            for at in range(size):
                if table[row * n + order[at]] == old:
                    count = _set(table, row * n + order[at], new, cells, count)
    return count, like


@inner
def _sprout(
    table: np.ndarray,
    order: np.ndarray,
    size: int,
    kind: int,
    source: int,
    symbol: int,
    target: int,
    rng: np.random.Generator,
) -> int:
    """Prepare the spare state `order[size]` to receive the transition from `source` on `symbol` to `target`.

    It starts as a copy of another state, which is returned.
    """
    n = len(order)
    k = (len(table) - 1) // n - 1
    fresh = whole(order[size])
    like = target
    if kind == _AFTER_SOURCE or kind == _SINK:  # noqa: SIM109
        like = source
    elif kind == _AFTER_START:
        like = whole(order[0])
    elif kind == _AFTER_ANY:
        like = _some_state(order, size, rng)

    # Where the original stays put, the copy either stays put too, as in a subsequence, or falls back to the
    # original, as in a substring.
    stays = rng.random() < 0.5
    for row in range(0, k * n, n):
        follow = whole(table[row + like])
        table[row + fresh] = fresh if kind == _SINK or (stays and follow == like) else follow

    exception = _some_symbol(table, order, size, rng) * n + fresh
    if kind == _AFTER_SOURCE:  # The way to `target` is now through the exception alone.
        table[symbol * n + fresh] = table[below(rng, k) * n + fresh]
    if kind <= _AFTER_ANY:  # One more symbol is needed before `target` is reached.
        table[exception] = target
    elif kind == _VARIANT:
        table[exception] = _some_state(order, size + 1, rng)
    return like


@inner
def _set(table: np.ndarray, cell: int, target: int, cells: np.ndarray, count: int) -> int:
    """Change a cell if it differs, adding it to `cells[:count]`. Returns the new count."""
    if table[cell] == target:
        return count
    table[cell] = target
    cells[count] = cell
    return count + 1


@inner
def _some_state(order: np.ndarray, size: int, rng: np.random.Generator) -> int:
    return whole(order[below(rng, size)])


@inner
def _some_symbol(table: np.ndarray, order: np.ndarray, size: int, rng: np.random.Generator) -> int:
    """Any symbol, or as often one that already matters to some state, since it may well matter to others."""
    if rng.random() < 0.5:
        return below(rng, (len(table) - 1) // len(order) - 1)
    return _unusual_symbol(table, len(order), _some_state(order, size, rng), rng)


@inner
def _unusual_symbol(table: np.ndarray, n: int, state: int, rng: np.random.Generator) -> int:
    """Draw a symbol, and return one on which `state` does something else, if there is one."""
    k = (len(table) - 1) // n - 1
    drawn = below(rng, k)
    usual = table[drawn * n + state]
    others = 0
    for symbol in range(k):
        others += table[symbol * n + state] != usual
    skip = below(rng, others)
    for symbol in range(k):
        if table[symbol * n + state] != usual:
            if skip == 0:
                return symbol
            skip -= 1
    return drawn
