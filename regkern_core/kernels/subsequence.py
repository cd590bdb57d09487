"""The subsequence kernel: how many distinct subsequences two words share, ε included.

A common subsequence is ε, or a shorter one followed by a last symbol a. So with K(i, j) the count for the
first i symbols of x and the first j of y,

    K(i, j) = 1 + Σₐ termₐ(i, j),   termₐ(i, j) = K(before x's last a, before y's last a).

Reading one more symbol of x changes only that symbol's term, which makes the whole table O(|x||y|). Under a
cap on length there is one table per length, and each takes its terms from the one below.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from regkern_core.dfa.alphabet import Word, spell
from regkern_core.errors import InputError, whole_number
from regkern_core.kernels.subsequence_loops import LANES, against_lanes, self_counts, side_by_side
from regkern_core.progress import pieces
from regkern_core.samples.words import Words, encode

_MOST_BITS = 1000  # A float overflows at 2¹⁰²⁴.
_MOST_CAPPED_BITS = 900  # The tables of different lengths share one scale, so they must all fit one float's range.
_CELLS_AT_ONCE = 1e8  # About a tenth of a second, after which the work can be interrupted.


def subsequence_kernel(x: Word, y: Word) -> int:
    """The number of distinct subsequences that the words `x` and `y` share, ε included, as an exact integer.

    >>> subsequence_kernel("ab", "ba"), subsequence_kernel("abab", "abab")
    (3, 12)
    """
    words = encode([x, y])
    first, second = np.split(words.codes, [len(x)])
    counts = np.ones(len(second) + 1, object)  # K(i, j) for each j, with i the number of symbols read so far.
    terms: dict[int, np.ndarray] = {}
    for symbol in first.tolist():
        # Where this symbol last stood in each prefix of y, or −1.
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
    # First each place knows only the symbol that stands there.
    places = np.arange(len(words.codes)) + np.repeat(np.arange(len(words)), words.lengths)
    table = np.full((nowhere + 1, len(words.alphabet)), nowhere, np.int32)
    table[places, words.codes] = places + 1
    # Then it learns the nearest of each symbol ahead of it, but not past the end of its own word.
    table = np.minimum.accumulate(table[::-1], axis=0)[::-1]
    ends = np.repeat(words.offsets[1:] + np.arange(len(words)), words.lengths + 1)
    table[:-1][table[:-1] > ends[:, None]] = nowhere
    return table


def common_subsequences(x: Word, y: Word, count: int) -> list[Word]:
    """The first `count` common subsequences, shortest first."""
    words = encode([x, y])
    table = next_places(words).tolist()
    nowhere = len(table) - 1
    found: list[Word] = []
    # Each entry is a common subsequence, and the places in x and in y where its earliest match ends.
    queue: deque[tuple[tuple[int, ...], int, int]] = deque([((), 0, len(x) + 1)])
    while queue and len(found) < count:
        codes, in_x, in_y = queue.popleft()
        found.append(spell(codes, words.alphabet))
        for symbol, (next_in_x, next_in_y) in enumerate(zip(table[in_x], table[in_y], strict=True)):
            if nowhere not in (next_in_x, next_in_y):
                queue.append(((*codes, symbol), next_in_x, next_in_y))
    return found


def subsequence_gram(
    X: Sequence[Word], Y: Sequence[Word] | None = None, *, normalize: bool = True, max_length: int | None = None
) -> np.ndarray:
    """The subsequence kernel of each word of `X` with each word of `Y`, or of `X` itself, as a matrix.

    `normalize` divides K(x, y) by √(K(x, x)·K(y, y)), which never overflows. `max_length` counts only subsequences
    of at most that length.

    >>> subsequence_gram(["ab", "ba"], normalize=False).tolist()
    [[4.0, 3.0], [3.0, 4.0]]
    """
    symmetric = Y is None
    rows = encode(X)
    columns = rows if Y is None else encode(Y)
    if rows.alphabet != columns.alphabet:
        alphabet = sorted({*rows.alphabet, *columns.alphabet})
        rows = encode(rows, alphabet)
        columns = encode(columns, alphabet)
    cap = _cap(max_length, rows, columns)
    of_rows = _scales(rows, cap)
    of_columns = _scales(columns, cap)
    if not normalize and of_rows.power.max(initial=0) + of_columns.power.max(initial=0) > _MOST_BITS:
        raise InputError("These strings have more subsequences than a float can count. Normalise, or cap their length.")

    gram = np.zeros((len(rows), len(columns)))
    by_length = np.argsort(columns.lengths, kind="stable")  # Words of like length share lanes with little padding.
    mean_row_length = len(rows.codes) / max(len(rows), 1)
    for first in range(0, len(columns), LANES):
        lanes = by_length[first : first + LANES]
        symbols, factors = side_by_side(columns.codes, columns.offsets, of_columns.shrink, lanes)
        terms = np.zeros((len(rows.alphabet), max(cap, 1), *symbols.shape))
        needed_rows = by_length[: first + LANES] if symmetric else np.arange(len(rows))
        for start, stop in pieces(len(needed_rows), terms[:1].size * mean_row_length, budget=_CELLS_AT_ONCE):
            chosen = needed_rows[start:stop]
            block = against_lanes(rows.codes, rows.offsets, of_rows.shrink, chosen, symbols, factors, terms, cap)
            block = block[:, : len(lanes)]
            if normalize:
                block /= np.sqrt(np.outer(of_rows.mantissa[chosen], of_columns.mantissa[lanes]))
            else:
                block = np.ldexp(block, of_rows.power[chosen, None] + of_columns.power[lanes])
            gram[np.ix_(chosen, lanes)] = block
            if symmetric:
                gram[np.ix_(lanes, chosen)] = block.T
    return gram


def inverse_lengths(words: Words, max_length: int | None = None) -> np.ndarray:
    """1/√K(x, x) for each word: what normalising multiplies its embedding by."""
    scales = _scales(words, _cap(max_length, words))
    return np.ldexp(1 / np.sqrt(scales.mantissa), -scales.power)


def _cap(max_length: int | None, *lists: Words) -> int:
    """The cap as the loops take it: 0 if it cuts nothing off."""
    longest = max(words.lengths.max(initial=0) for words in lists)
    if max_length is None or whole_number(max_length, "max_length") >= longest:
        return 0
    if max_length * np.log2(min(len(lists[0].alphabet), longest)) > _MOST_CAPPED_BITS:
        raise InputError(f"A cap of {max_length:,} symbols is too high to compute. Lower it, or use no cap.")
    return int(max_length)


class _Scales(NamedTuple):
    """How the counts of some words are kept from overflowing. A word has `mantissa` · 4^`power` subsequences."""

    shrink: np.ndarray  # For each symbol of each word, 1 or ½.
    mantissa: np.ndarray
    power: np.ndarray


def _scales(words: Words, cap: int) -> _Scales:
    return _Scales(*self_counts(words.codes, words.offsets, len(words.alphabet), cap))
