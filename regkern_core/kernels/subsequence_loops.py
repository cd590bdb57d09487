"""The compiled loops of the subsequence kernel. `subsequence.py` gives the recurrence, and calls them.

A `cap` of 0 means no cap: there is then one table, which takes its terms from itself. Otherwise layer ℓ counts the
subsequences of at most ℓ symbols, and takes its terms from layer ℓ − 1.
"""

import numpy as np

from regkern_core.jit import jit

LANES = 32  # Words that are compared with one word at a time, in vector registers.


@jit
def self_counts(
    codes: np.ndarray, offsets: np.ndarray, n_symbols: int, cap: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each symbol the factor, 1 or ½, that keeps counts near 1; and each K(x, x) as mantissa · 4^power.

    With both words' factors applied as they are read, no entry of the table exceeds 4, and an entry small
    enough to underflow cannot affect the normalised kernel. Halving is exact, so small counts stay exact.
    """
    n_words = len(offsets) - 1
    shrink = np.ones(len(codes))
    mantissa = np.ones(n_words)
    power = np.zeros(n_words, np.int32)
    counts = np.empty(cap + 1)
    terms = np.empty((n_symbols, cap + 1))
    for i in range(n_words):
        counts[:] = 1
        terms[:] = 0
        for at in range(offsets[i], offsets[i + 1]):
            for layer in range(cap, 0 if cap else -1, -1):
                term = counts[max(layer - 1, 0)]
                counts[layer] += term - terms[codes[at], layer]
                terms[codes[at], layer] = term
            if counts[cap] >= 4:
                counts *= 0.25
                terms *= 0.25
                shrink[at] = 0.5
                power[i] += 1
        mantissa[i] = counts[cap]
    return shrink, mantissa, power


@jit
def side_by_side(
    codes: np.ndarray, offsets: np.ndarray, shrink: np.ndarray, lanes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The symbols and factors of a few words, the longest last, as columns. Padding matches no symbol."""
    length = offsets[lanes[-1] + 1] - offsets[lanes[-1]]
    symbols = np.full((length + 1, LANES), -1.0)
    factors = np.ones((length + 1, LANES))
    for lane in range(len(lanes)):
        for j, at in enumerate(range(offsets[lanes[lane]], offsets[lanes[lane] + 1])):
            symbols[j + 1, lane] = codes[at]
            factors[j + 1, lane] = shrink[at]
    return symbols, factors


@jit
def against_lanes(
    codes: np.ndarray,
    offsets: np.ndarray,
    shrink: np.ndarray,
    chosen: np.ndarray,
    symbols: np.ndarray,
    factors: np.ndarray,
    terms: np.ndarray,
    cap: int,
) -> np.ndarray:
    """The scaled kernel of each chosen word against the words in the lanes.

    A row of the table holds all lanes at once, flattened: one symbol earlier in a word is `LANES` cells to the left.
    """
    size = symbols.size
    wanted = symbols.reshape(size)
    factor = factors.reshape(size)
    start = np.ones(size)  # The row before any symbol is read: only ε is shared.
    for at in range(LANES, size):
        start[at] = start[at - LANES] * factor[at]
    counts = np.empty((cap + 1, size))
    term = np.zeros(size)
    stored = terms.reshape(len(terms), max(cap, 1), size)
    block = np.empty((len(chosen), LANES))
    age = np.empty(len(terms))
    for place in range(len(chosen)):
        for layer in range(cap + 1):
            for at in range(size):
                counts[layer, at] = start[at]
        age[:] = 0  # What each symbol's stored term must be multiplied by to match the present scale.
        for position in range(offsets[chosen[place]], offsets[chosen[place] + 1]):
            symbol = codes[position]
            scale = shrink[position]
            for layer in range(cap, 0 if cap else -1, -1):
                below = counts[max(layer - 1, 0)]
                row = counts[layer]
                old = stored[symbol, max(layer - 1, 0)]
                # The new term is the count just before the lane's latest match of this symbol.
                for at in range(size - LANES):
                    here = np.uint64(at + LANES)  # Unsigned, so that no test for a negative index is compiled.
                    matched = below[at]
                    carried = term[at]
                    term[here] = factor[here] * (matched if wanted[here] == symbol else carried)
                # It takes the place of this symbol's old term.
                weight = age[symbol]
                for at in range(size):
                    row[at] = scale * (row[at] + term[at] - weight * old[at])
                    old[at] = term[at]
            age[symbol] = 1
            if scale != 1:
                age *= scale
                if cap:
                    for at in range(size):
                        counts[0, at] *= scale
        for lane in range(LANES):
            block[place, lane] = counts[cap, size - LANES + lane]
    return block
