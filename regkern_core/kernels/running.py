"""Run many automata over many words.

There are two ways to do it, with the same results: `ShuffleWalker` where the processor and the size of the automata
allow it, and `JumpWalker` everywhere else.
"""

from collections.abc import Iterator

import numpy as np

from regkern_core.dfa.sampling import Automata
from regkern_core.jit import jit
from regkern_core.kernels import shuffles
from regkern_core.kernels.bits import Bits
from regkern_core.kernels.jumps import JumpWalker
from regkern_core.kernels.lanes import LANES
from regkern_core.progress import pieces
from regkern_core.samples.words import Words

_PIECE_BYTES = 2**19  # The results of one piece of work stay in the processor's cache.


def acceptance(automata: Automata, words: Words) -> Bits:
    """The embedding of section 8.1: entry (i, t) says whether automaton t accepts word i."""
    packed = np.empty((len(words), -(-len(automata) // 64)), np.uint64)
    order = np.argsort(words.lengths, kind="stable")
    merged = np.empty((8, _in_whole_blocks(len(words))), np.uint8)
    column = np.empty(len(words), np.uint64)
    marks = automata.accepting.astype(np.uint8, "C")
    for first, answers in _walk(automata.transitions, marks, words, order):
        _pack(answers.view(np.uint64), order, packed, first // 64, merged.view(np.uint64), merged, column)
    return Bits(packed, len(automata))


def state_totals(transitions: np.ndarray, words: Words, weights: np.ndarray) -> np.ndarray:
    """For each automaton and each of its states, the total weight of the words that end there."""
    count, n, _ = transitions.shape
    totals = np.zeros((count, n))
    order = np.argsort(words.lengths, kind="stable")
    state_numbers = np.tile(np.arange(n, dtype=np.min_scalar_type(n - 1)), (count, 1))
    for first, states in _walk(transitions, state_numbers, words, order):
        _add_up(states, weights[order], totals[first : first + len(states)])
    return totals


def _in_whole_blocks(n_words: int) -> int:
    return -(-n_words // LANES) * LANES


def _walk(
    transitions: np.ndarray, marks: np.ndarray, words: Words, order: np.ndarray
) -> Iterator[tuple[int, np.ndarray]]:
    """Take the automata in pieces, and yield the index of each piece's first automaton with the piece's results.

    Entry (t, i) of the results is `marks[t, q]`, where q is the state in which automaton t leaves word `order[i]`.
    """
    count, n, _ = transitions.shape
    walker = (shuffles.ShuffleWalker if shuffles.suits(n, words) else JumpWalker)(words, order, n)
    width = _in_whole_blocks(len(words))
    cost_of_64 = 64 * (width + len(words.codes) / 100)  # A walk over 100 symbols costs about as much as one result.
    for start, stop in pieces(-(-count // 64), cost_of_64, budget=_PIECE_BYTES):
        piece = slice(64 * start, 64 * stop)
        results = np.empty((len(marks[piece]), width), marks.dtype)
        walker.walk(np.ascontiguousarray(transitions[piece]), marks[piece], results)
        yield piece.start, results


@jit
def _pack(
    answers: np.ndarray,
    order: np.ndarray,
    packed: np.ndarray,
    first_column: int,
    merged: np.ndarray,
    merged_bytes: np.ndarray,
    column: np.ndarray,
) -> None:
    """Turn rows of answers, one for each automaton, into bits of the words' rows.

    An answer is a byte, 0 or 1, and each 64-bit number of `answers` holds those of eight words, which move together.
    The last three arguments are working space, and `merged_bytes` is the memory of `merged`, seen byte by byte.
    """
    u = np.uint64
    for first in range(0, len(answers), 64):
        # Eight automata make a byte for each word, and then eight bytes make the word's entry in one column.
        for byte in range(8):
            for i in range(merged.shape[1]):
                merged[byte, i] = 0
            for t in range(first + 8 * byte, min(first + 8 * byte + 8, len(answers))):
                for i in range(merged.shape[1]):
                    merged[byte, i] |= answers[u(t), i] << u(t % 8)
        for i in range(len(order)):
            entry = u(0)
            for byte in range(8):
                entry |= u(merged_bytes[byte, i]) << u(8 * byte)
            column[i] = entry
        for i in range(len(order)):
            packed[u(order[i]), u(first_column + first // 64)] = column[i]


@jit
def _add_up(states: np.ndarray, weights: np.ndarray, totals: np.ndarray) -> None:
    # Automata take turns, so that no addition has to wait for the one before it.
    for first in range(0, len(states), 16):
        some_states, some_totals = states[first : first + 16], totals[first : first + 16]
        for i in range(len(weights)):
            weight = weights[i]
            for t in range(len(some_states)):
                some_totals[t, some_states[t, i]] += weight
