"""Hopcroft's minimisation, on bare tables.

Minimising a thousand small automata would spend most of its time asking for memory, so the functions here are lent
their working arrays.
"""

import numpy as np

from regkern_core.jit import jit


def minimal_tables(transitions: np.ndarray, accepting: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Minimise a stack of automata.

    Returns the sizes, and one table each whose last column says "accepting". States are numbered in
    breadth-first order and unused rows are zero, so automata of one language get identical tables.
    """
    count, n, k = transitions.shape
    sizes = np.empty(count, np.int64)
    tables = np.zeros((count, n, k + 1), np.int32)
    scratch = np.empty((10, n), np.int64)
    links = np.empty((2, k, n), np.int64)
    # The copies give every call the same types, so that the loops are compiled once.
    _minimize_each(transitions.astype(np.int32, "C"), accepting.copy(), sizes, tables, scratch, links)
    return sizes, tables


@jit
def copy_reachable(table: np.ndarray, start: int, copy: np.ndarray, old_name: np.ndarray, new_name: np.ndarray) -> int:
    """Copy the states that `start` leads to, numbered breadth first, and return how many they are.

    Afterwards state q of the copy is state `old_name[q]` of the table. `new_name` is only working space.
    """
    for state in range(len(table)):
        new_name[state] = -1
    new_name[start] = 0
    old_name[0] = start
    size = 1
    state = 0
    while state < size:
        for symbol in range(table.shape[1]):
            successor = table[old_name[state], symbol]
            if new_name[successor] < 0:
                new_name[successor] = size
                old_name[size] = successor
                size += 1
            copy[state, symbol] = new_name[successor]
        state += 1
    return size


@jit
def _minimize_each(
    transitions: np.ndarray,
    accepting: np.ndarray,
    sizes: np.ndarray,
    tables: np.ndarray,
    scratch: np.ndarray,
    links: np.ndarray,
) -> None:
    count, n, k = transitions.shape
    block = scratch[0]
    old_name = scratch[1]
    new_name = scratch[2]
    for index in range(count):
        table = transitions[index]
        _find_blocks(table, accepting[index], block, scratch[3:], links)
        # Each block is stood for by one of its states, and every arrow is sent to the one that stands for its end.
        for state in range(n):
            old_name[block[state]] = state
        for state in range(n):
            for symbol in range(k):
                table[state, symbol] = old_name[block[table[state, symbol]]]
        sizes[index] = copy_reachable(table, old_name[block[0]], tables[index], old_name, new_name)
        for state in range(sizes[index]):
            tables[index, state, k] = accepting[index, old_name[state]]


@jit
def _find_blocks(
    transitions: np.ndarray, accepting: np.ndarray, block: np.ndarray, scratch: np.ndarray, links: np.ndarray
) -> None:
    """Set `block` to the number of each state's block of equivalent states, in O(k n log n)."""
    n, k = transitions.shape
    # The states that reach a state on a symbol are a linked list: `head` is its first, and `after` gives the next.
    head = links[0]
    after = links[1]
    for symbol in range(k):
        for state in range(n):
            head[symbol, state] = -1
        for state in range(n):
            after[symbol, state] = head[symbol, transitions[state, symbol]]
            head[symbol, transitions[state, symbol]] = state

    # Block b is order[first[b]:end[b]], and its `marked[b]` marked states come first. `place` inverts `order`.
    order, place = scratch[0], scratch[1]
    first, end = scratch[2], scratch[3]
    marked = scratch[4]
    touched = scratch[5]  # The blocks that have a marked state.
    found = scratch[6]  # The states to mark next. The first to be split from the others are the accepting ones.
    n_found = 0
    for state in range(n):
        order[state] = place[state] = state
        block[state] = marked[state] = 0
        if accepting[state]:
            found[n_found] = state
            n_found += 1
    first[0], end[0] = 0, n
    n_blocks = 1
    splitter = 1
    symbol = 0
    while True:
        n_touched = 0
        for at in range(n_found):
            state = found[at]
            b = block[state]
            if marked[b] == 0:
                touched[n_touched] = b
                n_touched += 1
            slot = first[b] + marked[b]
            other = order[slot]
            order[place[state]], place[other] = other, place[state]
            order[slot], place[state] = state, slot
            marked[b] += 1
        for at in range(n_touched):
            b = touched[at]
            cut = first[b] + marked[b]
            marked[b] = 0
            if cut < end[b]:  # The smaller part becomes a new block, and so a future splitter.
                if cut - first[b] <= end[b] - cut:
                    first[n_blocks], end[n_blocks] = first[b], cut
                    first[b] = cut
                else:
                    first[n_blocks], end[n_blocks] = cut, end[b]
                    end[b] = cut
                for slot in range(first[n_blocks], end[n_blocks]):
                    block[order[slot]] = n_blocks
                n_blocks += 1
        if splitter == n_blocks or k == 0:
            return
        # Next to be marked are the states that this symbol takes into the splitter.
        n_found = 0
        for slot in range(first[splitter], end[splitter]):
            source = head[symbol, order[slot]]
            while source >= 0:
                found[n_found] = source
                n_found += 1
                source = after[symbol, source]
        symbol += 1
        if symbol == k:
            splitter += 1
            symbol = 0
