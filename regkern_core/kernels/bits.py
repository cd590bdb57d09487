"""Matrices of 0 and 1, packed 64 entries to a word."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from regkern_core.jit import jit, popcount
from regkern_core.progress import pieces

# Row b holds the eight bits of the byte b.
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")


@dataclass(frozen=True, eq=False)
class Bits:
    """Entry (i, t) is bit t % 64 of `packed[i, t // 64]`. Bits past `width` are zero."""

    packed: np.ndarray  # uint64
    width: int

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, rows: slice | np.ndarray) -> Bits:
        places = np.arange(len(self))[rows]
        return Bits(self.packed.take(places, axis=0), self.width)  # This is much quicker than indexing.

    def keys(self) -> list[bytes]:
        """One hashable value per row, equal for equal rows."""
        return np.ascontiguousarray(self.packed).view(f"V{8 * self.packed.shape[1]}")[:, 0].tolist()

    def first_columns(self, width: int) -> Bits:
        """A copy of the first `width` columns."""
        packed = self.packed[:, : -(-width // 64)].copy()
        packed[:, -1] &= np.uint64(2**64 - 1) >> np.uint64(-width % 64)
        return Bits(packed, width)

    def column(self, t: int) -> np.ndarray:
        """Column `t`, as booleans."""
        return (self.packed[:, t // 64] >> np.uint64(t % 64)) & np.uint64(1) == 1

    def unpack(self, dtype: DTypeLike) -> np.ndarray:
        """The matrix as an ordinary array."""
        matrix = np.empty((len(self), self.width), dtype)
        _unpack(self.packed.view(np.uint8), matrix)
        return matrix

    def gram(self) -> np.ndarray:
        """The matrix times its transpose: exact counts, in the narrowest floats that hold them."""
        m, words = self.packed.shape
        counts = np.empty((m, m), np.float32 if self.width <= 2**24 else np.float64)
        for start, stop in pieces(m, m * words, budget=min(2e8, 64 * m * words)):
            _gram_rows(self.packed, start, stop, counts)
        return counts

    def dot(self, weights: np.ndarray) -> np.ndarray:
        """The matrix times a vector, a byte at a time from a table of partial sums."""
        padded = np.zeros(64 * self.packed.shape[1])
        padded[: self.width] = weights
        sums = np.zeros(len(self))
        _sum_bytes(self.packed.view(np.uint8), padded, np.zeros((8, 256)), sums)
        return sums

    def column_sums(self, weights: np.ndarray) -> np.ndarray:
        """The sum of the rows, each times its weight."""
        totals = np.zeros((8 * self.packed.shape[1], 256))
        _weigh_bytes(self.packed.view(np.uint8), np.ascontiguousarray(weights, float), totals)
        return (totals @ _BITS.astype(float)).ravel()[: self.width]


@jit
def _unpack(data: np.ndarray, matrix: np.ndarray) -> None:
    bits = np.empty(8 * data.shape[1], np.uint8)
    # A byte's eight bits are copied at once, as one 64-bit number.
    eights = bits.view(np.uint64)
    spread = _BITS.ravel().view(np.uint64)
    for i in range(len(data)):
        for byte in range(data.shape[1]):
            eights[byte] = spread[data[i, byte]]
        for t in range(matrix.shape[1]):
            matrix[i, t] = bits[t]


@jit
def _gram_rows(packed: np.ndarray, start: int, stop: int, counts: np.ndarray) -> None:
    """Count the bits that each row from `start` to `stop` shares with itself and with every earlier row."""
    for j in range(stop):
        for i in range(max(start, j), stop):
            both = np.uint64(0)
            for word in range(packed.shape[1]):
                both += popcount(packed[i, word] & packed[j, word])
            counts[i, j] = counts[j, i] = np.int64(both)


@jit
def _sum_bytes(data: np.ndarray, weights: np.ndarray, table: np.ndarray, sums: np.ndarray) -> None:
    """Add each row's weights to its sum. For eight bytes at a time, `table` holds the sum for every value of each."""
    u = np.uint64
    for first in range(0, data.shape[1], 8):
        for byte in range(8):
            for bit in range(8):
                weight = weights[8 * (first + byte) + bit]
                for value in range(1 << bit):
                    table[byte, u(value + (1 << bit))] = table[byte, u(value)] + weight
        for i in range(len(data)):
            total = 0.0
            for byte in range(8):
                total += table[byte, data[i, u(first + byte)]]
            sums[i] += total


@jit
def _weigh_bytes(data: np.ndarray, weights: np.ndarray, totals: np.ndarray) -> None:
    """Add to `totals[byte, value]` the weight of each row that has that value in that byte."""
    for first in range(0, data.shape[1], 8):
        for i in range(len(data)):
            if weights[i] != 0:
                for byte in range(first, first + 8):
                    totals[np.uint64(byte), data[i, np.uint64(byte)]] += weights[i]
