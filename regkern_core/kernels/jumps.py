"""Walk words through automata several symbols at a time. This works on any processor, for automata of any size.

Three things make it fast. A word is cut into jumps of several symbols, and a table says where every
jump takes every state. Eight automata walk each word together, so their look-ups overlap. And words are
taken in order of length, so the processor can predict the loop.
"""

import numpy as np

from regkern_core.jit import jit
from regkern_core.samples.distribution import count_words
from regkern_core.samples.words import Words

_TABLE_BYTES = 2**16  # Larger tables fall out of the fastest cache.
_LONGEST_JUMP = 12  # Only an alphabet of one symbol could fit longer ones.


class JumpWalker:
    """Words, cut into jumps, for automata of `n_states` states."""

    def __init__(self, words: Words, order: np.ndarray, n_states: int) -> None:
        k = len(words.alphabet)
        length = _jump_length(n_states, k, len(words.codes))
        self.jumps, self.ends = _cut(words.codes, words.offsets, order, k, length)
        self.table_shape = count_words(k, length), 8 * n_states

    def walk(self, transitions: np.ndarray, marks: np.ndarray, results: np.ndarray) -> None:
        """Set `results[t, i]` to the mark of the state in which automaton t leaves the i-th word of the order."""
        _walk(transitions, marks, np.zeros(self.table_shape, transitions.dtype), self.jumps, self.ends, results)


def _jump_length(n: int, k: int, n_symbols: int) -> int:
    """Longer jumps save look-ups but cost a larger table: take the cheapest."""
    fitting = [length for length in range(2, _LONGEST_JUMP + 1) if 8 * n * k**length <= _TABLE_BYTES]
    return min([1, *fitting], key=lambda length: 2 * n * count_words(k, length) + n_symbols / length)


@jit
def _cut(codes: np.ndarray, offsets: np.ndarray, order: np.ndarray, k: int, length: int) -> tuple[np.ndarray, ...]:
    """Each word's jumps, and where they end. A jump is numbered by its place among all words, shortest first."""
    jumps = np.empty(len(codes) // length + len(order), np.uint32)
    ends = np.zeros(len(order) + 1, np.uint64)
    count = 0
    for i in range(len(order)):
        stop = offsets[order[i] + 1]
        for start in range(offsets[order[i]], stop, length):
            jump = 0
            for at in range(start, min(start + length, stop)):
                jump = jump * k + codes[at] + 1
            jumps[count] = jump
            count += 1
        ends[i + 1] = count
    return jumps[:count], ends


@jit
def _fill(transitions: np.ndarray, first: int, table: np.ndarray) -> None:
    """For the eight automata from `first`: table[jump, 8·state + lane] is the state after the jump."""
    count, n, k = transitions.shape
    for lane in range(8):
        automaton = min(first + lane, count - 1)
        for state in range(n):
            for symbol in range(k):
                table[1 + symbol, 8 * state + lane] = transitions[automaton, state, symbol]
    for before in range(1, (len(table) - 1) // max(k, 1)):
        for symbol in range(k):
            so_far = table[before]
            step = table[1 + symbol]
            row = table[before * k + symbol + 1]
            for state in range(n):
                for lane in range(8):
                    at = np.uint64(8 * state + lane)
                    row[at] = step[np.uint64(8 * np.int64(so_far[at]) + lane)]


@jit
def _walk(
    transitions: np.ndarray,
    marks: np.ndarray,
    table: np.ndarray,
    jumps: np.ndarray,
    ends: np.ndarray,
    results: np.ndarray,
) -> None:
    """The letters a to h are the states of eight automata. Unsigned indices spare numba a test for negative ones."""
    u = np.uint64
    reached = np.empty((len(ends) - 1, 8), table.dtype)
    for first in range(0, len(transitions), 8):
        _fill(transitions, first, table)
        for i in range(len(reached)):
            a = b = c = d = e = f = g = h = 0
            for at in range(ends[i], ends[i + 1]):
                jump = jumps[at]
                a, b = table[jump, u(8 * a)], table[jump, u(8 * b + 1)]
                c, d = table[jump, u(8 * c + 2)], table[jump, u(8 * d + 3)]
                e, f = table[jump, u(8 * e + 4)], table[jump, u(8 * f + 5)]
                g, h = table[jump, u(8 * g + 6)], table[jump, u(8 * h + 7)]
            reached[i, 0], reached[i, 1], reached[i, 2], reached[i, 3] = a, b, c, d
            reached[i, 4], reached[i, 5], reached[i, 6], reached[i, 7] = e, f, g, h
        for lane in range(min(8, len(transitions) - first)):
            for i in range(len(reached)):
                results[u(first + lane), i] = marks[u(first + lane), reached[i, lane]]
