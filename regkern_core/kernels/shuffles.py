"""Walk 64 words through an automaton at once, with the processor's byte shuffles.

A shuffle looks up 64 bytes in a small table. Here the table is an automaton's transitions, and each byte is the state
of one word. State q goes by the number q·k, where k is the number of symbols, so that adding a symbol to a state gives
the place of their transition. One more place, n·k, leads to state 0: a word waits there until its turn to start.
"""

import numpy as np

from regkern_core.jit import jit
from regkern_core.kernels.lanes import LANES, LONGEST_TABLE, PART, load, look_up, store, zeros
from regkern_core.samples.words import Words


def suits(n_states: int, words: Words) -> bool:
    """Whether this processor's shuffles can run automata of this size, and are the quicker way for these words."""
    if not 0 < n_states * len(words.alphabet) < LONGEST_TABLE:
        return False
    # A few long words leave most lanes idle. A row costs what jumps take for 8 symbols, and their tables for 1,000.
    return bool(8 * words.lengths.max(initial=0) <= len(words.codes) + 1000)


class ShuffleWalker:
    """Words in blocks of 64. A block has a row of symbols for each step, and all of its words end in its last row."""

    def __init__(self, words: Words, order: np.ndarray, n_states: int) -> None:
        """`order` lists the words from the shortest to the longest."""
        waiting = n_states * len(words.alphabet)
        self.table_width = (waiting // PART + 1) * PART
        self.symbols, self.first_rows = _spread(words.codes, words.offsets, order, waiting)

    def walk(self, transitions: np.ndarray, marks: np.ndarray, results: np.ndarray) -> None:
        """Set `results[t, i]` to the mark of the state in which automaton t leaves the i-th word of the order."""
        tables = np.zeros((len(transitions), self.table_width), np.uint8)
        mark_tables = np.zeros(tables.shape, np.uint8)
        _fill(transitions.reshape(len(transitions), -1), marks, tables, mark_tables)
        _walk(tables, mark_tables, self.symbols, self.first_rows, results)


@jit
def _spread(codes: np.ndarray, offsets: np.ndarray, order: np.ndarray, waiting: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows of all the blocks, and the first row of each."""
    n_blocks = (len(order) + LANES - 1) // LANES
    first_rows = np.empty(n_blocks + 1, np.int64)
    first_rows[0] = 0
    for block in range(n_blocks):
        longest = order[min((block + 1) * LANES, len(order)) - 1]
        first_rows[block + 1] = first_rows[block] + offsets[longest + 1] - offsets[longest]
    symbols = np.empty((first_rows[n_blocks], LANES), np.uint8)
    for row in range(len(symbols)):
        for lane in range(LANES):
            symbols[row, lane] = waiting
    for i in range(len(order)):
        end = offsets[order[i] + 1]
        shift = first_rows[i // LANES + 1] - end
        for at in range(offsets[order[i]], end):
            symbols[np.uint64(at + shift), np.uint64(i % LANES)] = codes[np.uint64(at)]
    return symbols, first_rows


@jit
def _fill(transitions: np.ndarray, marks: np.ndarray, tables: np.ndarray, mark_tables: np.ndarray) -> None:
    k = transitions.shape[1] // marks.shape[1]
    for t in range(len(transitions)):
        for place in range(transitions.shape[1]):
            tables[t, place] = transitions[t, place] * k
        for state in range(marks.shape[1]):
            mark_tables[t, np.uint64(state * k)] = marks[t, state]


@jit
def _walk(
    tables: np.ndarray, mark_tables: np.ndarray, symbols: np.ndarray, first_rows: np.ndarray, results: np.ndarray
) -> None:
    """Four automata, a to d, walk together, so that none has to wait for its own last step."""
    last = len(tables) - 1
    for a in range(0, len(tables), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        for block in range(len(first_rows) - 1):
            in_a = in_b = in_c = in_d = zeros()
            for row in range(first_rows[block], first_rows[block + 1]):
                symbol = load(symbols, row, 0)
                in_a = look_up(tables, a, in_a, symbol)
                in_b = look_up(tables, b, in_b, symbol)
                in_c = look_up(tables, c, in_c, symbol)
                in_d = look_up(tables, d, in_d, symbol)
            store(results, a, block * LANES, look_up(mark_tables, a, in_a, zeros()))
            store(results, b, block * LANES, look_up(mark_tables, b, in_b, zeros()))
            store(results, c, block * LANES, look_up(mark_tables, c, in_c, zeros()))
            store(results, d, block * LANES, look_up(mark_tables, d, in_d, zeros()))
