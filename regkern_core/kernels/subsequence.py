"""The subsequence kernel: how many distinct subsequences two words share, ε included.

A common subsequence is ε, or a shorter one followed by a last symbol a. So with K(i, j) the count for the
first i symbols of x and the first j of y,

    K(i, j) = 1 + Σₐ termₐ(i, j),   termₐ(i, j) = K(before x's last a, before y's last a).

Reading one more symbol of x changes only that symbol's term, which makes the whole table O(|x||y|). Under a
cap on length there is one table per length, and each takes its terms from the one below.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np

from regkern_core.dfa.alphabet import Word, spell
from regkern_core.errors import InputError, whole_number
from regkern_core.jit import jit
from regkern_core.progress import pieces
from regkern_core.samples.words import Words, encode

_LANES = 32  # Words that are compared with one word at a time, in vector registers.


def subsequence_kernel(x: Word, y: Word) -> int:
    """The number of distinct common subsequences, ε included, as an exact integer.

    >>> subsequence_kernel("ab", "ba"), subsequence_kernel("abab", "abab")
    (3, 12)
    """
    words = encode([x, y])
    first, second = np.split(words.codes, [len(x)])
    counts, terms = np.ones(len(second) + 1, object), dict[int, np.ndarray]()
    for symbol in first.tolist():
        last = np.maximum.accumulate(np.where(second == symbol, np.arange(len(second)), -1))
        term = np.where(last < 0, 0, counts[last])
        counts[1:] += term - terms.get(symbol, 0)
        terms[symbol] = term
    return int(counts[-1])


def first_places(words: Words) -> np.ndarray:
    """The place before each word's first symbol. A word of ℓ symbols has ℓ + 1 places, numbered on from the last's."""
    return words.offsets[:-1] + np.arange(len(words))


def next_places(words: Words) -> np.ndarray:
    """A table that matches a subsequence against words, taking each symbol as early as it can.

    Entry (p, a) is the place just after the word's next a, or the last row, which means "there is none".
    """
    nowhere = len(words.codes) + len(words)
    places = np.arange(len(words.codes)) + np.repeat(np.arange(len(words)), words.lengths)
    table = np.full((nowhere + 1, len(words.alphabet)), nowhere, np.int32)
    table[places, words.codes] = places + 1
    table = np.minimum.accumulate(table[::-1], axis=0)[::-1]
    ends = np.repeat(words.offsets[1:] + np.arange(len(words)), words.lengths + 1)
    table[:-1][table[:-1] > ends[:, None]] = nowhere
    return table


def common_subsequences(x: Word, y: Word, count: int) -> list[Word]:
    """The first `count` common subsequences, shortest first."""
    words = encode([x, y])
    table = next_places(words).tolist()
    found: list[Word] = []
    queue: deque[tuple[tuple[int, ...], int, int]] = deque([((), 0, len(x) + 1)])
    while queue and len(found) < count:
        codes, in_x, in_y = queue.popleft()
        found.append(spell(codes, words.alphabet))
        steps = enumerate(zip(table[in_x], table[in_y], strict=True))
        queue += (((*codes, symbol), *places) for symbol, places in steps if max(places) < len(table) - 1)
    return found


def subsequence_gram(
    X: Sequence[Word], Y: Sequence[Word] | None = None, *, normalize: bool = True, max_length: int | None = None
) -> np.ndarray:
    """The kernel between two lists of words, or between `X` and itself.

    `normalize` divides by √(K(x, x)·K(y, y)), which never overflows. `max_length` counts only subsequences
    that short.
    """
    symmetric, rows = Y is None, encode(X)
    columns = rows if Y is None else encode(Y)
    if rows.alphabet != columns.alphabet:
        alphabet = sorted({*rows.alphabet, *columns.alphabet})
        rows, columns = encode(rows, alphabet), encode(columns, alphabet)
    k, cap = len(rows.alphabet), _cap(max_length, rows, columns)
    (row_shrink, row_norm, row_power), (shrink, norm, power) = _scales(rows, cap), _scales(columns, cap)
    if not normalize and row_power.max(initial=0) + power.max(initial=0) > 1000:
        raise InputError("These strings have more subsequences than a float can count. Normalise, or cap their length.")

    gram = np.zeros((len(rows), len(columns)))
    order = np.argsort(columns.lengths, kind="stable")
    for first in range(0, len(columns), _LANES):
        lanes = order[first : first + _LANES]
        symbols, factors = _side_by_side(columns.codes, columns.offsets, shrink, lanes)
        terms = np.zeros((k, max(cap, 1), *symbols.shape))
        todo = order[: first + _LANES] if symmetric else np.arange(len(rows))
        for start, stop in pieces(len(todo), terms[:1].size * len(rows.codes) / max(len(rows), 1), budget=1e8):
            chosen = todo[start:stop]
            block = _against(rows.codes, rows.offsets, row_shrink, chosen, symbols, factors, terms, cap)
            block = block[:, : len(lanes)]
            if normalize:
                block /= np.sqrt(np.outer(row_norm[chosen], norm[lanes]))
            else:
                block = np.ldexp(block, row_power[chosen, None] + power[lanes])
            gram[np.ix_(chosen, lanes)] = block
            if symmetric:
                gram[np.ix_(lanes, chosen)] = block.T
    return gram


def inverse_lengths(words: Words, max_length: int | None = None) -> np.ndarray:
    """1/√K(x, x) for each word: what normalising multiplies its embedding by."""
    _, norm, power = _scales(words, _cap(max_length, words))
    return np.ldexp(1 / np.sqrt(norm), -power)


def _cap(max_length: int | None, *lists: Words) -> int:
    """The cap as the loops take it: 0 if it cuts nothing off."""
    longest = max(words.lengths.max(initial=0) for words in lists)
    if max_length is None or whole_number(max_length, "max_length") >= longest:
        return 0
    if max_length * np.log2(min(len(lists[0].alphabet), longest)) > 900:
        raise InputError(f"A cap of {max_length:,} symbols is too high to compute. Lower it, or use no cap.")
    return int(max_length)


def _scales(words: Words, cap: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return _self_counts(words.codes, words.offsets, len(words.alphabet), cap)


@jit
def _self_counts(codes: np.ndarray, offsets: np.ndarray, k: int, cap: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """K(x, x) as norm · 4^power, and for each symbol the factor, 1 or ½, that keeps counts near 1.

    With both words' factors applied as they are read, no entry of the table exceeds 4, and an entry small
    enough to underflow cannot affect the normalised kernel. Halving is exact, so small counts stay exact.
    """
    shrink, norm, power = np.ones(len(codes)), np.ones(len(offsets) - 1), np.zeros(len(offsets) - 1, np.int32)
    counts, terms = np.empty(cap + 1), np.empty((k, cap + 1))
    for i in range(len(norm)):
        counts[:], terms[:] = 1, 0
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
        norm[i] = counts[cap]
    return shrink, norm, power


@jit
def _side_by_side(
    codes: np.ndarray, offsets: np.ndarray, shrink: np.ndarray, lanes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The symbols and factors of a few words, the longest last, as columns. Padding matches no symbol."""
    length = offsets[lanes[-1] + 1] - offsets[lanes[-1]]
    symbols, factors = np.full((length + 1, _LANES), -1.0), np.ones((length + 1, _LANES))
    for lane in range(len(lanes)):
        for j, at in enumerate(range(offsets[lanes[lane]], offsets[lanes[lane] + 1])):
            symbols[j + 1, lane], factors[j + 1, lane] = codes[at], shrink[at]
    return symbols, factors


@jit
def _against(
    codes: np.ndarray,
    offsets: np.ndarray,
    shrink: np.ndarray,
    chosen: np.ndarray,
    symbols: np.ndarray,
    factors: np.ndarray,
    terms: np.ndarray,
    cap: int,
) -> np.ndarray:
    """The scaled kernel of each chosen word against the words in the lanes."""
    size = symbols.size
    wanted, factor = symbols.reshape(size), factors.reshape(size)
    start = np.ones(size)
    for at in range(_LANES, size):
        start[at] = start[at - _LANES] * factor[at]
    counts, term = np.empty((cap + 1, size)), np.zeros(size)
    stored = terms.reshape(len(terms), max(cap, 1), size)
    block, age = np.empty((len(chosen), _LANES)), np.empty(len(terms))
    for place in range(len(chosen)):
        for layer in range(cap + 1):
            for at in range(size):
                counts[layer, at] = start[at]
        age[:] = 0  # What each symbol's stored term must be multiplied by to match the present scale.
        for position in range(offsets[chosen[place]], offsets[chosen[place] + 1]):
            symbol, scale = codes[position], shrink[position]
            for layer in range(cap, 0 if cap else -1, -1):
                below, row, old = counts[max(layer - 1, 0)], counts[layer], stored[symbol, max(layer - 1, 0)]
                for at in range(size - _LANES):
                    here = np.uint64(at + _LANES)
                    matched, carried = below[at], term[at]
                    term[here] = factor[here] * (matched if wanted[here] == symbol else carried)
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
        for lane in range(_LANES):
            block[place, lane] = counts[cap, size - _LANES + lane]
    return block
