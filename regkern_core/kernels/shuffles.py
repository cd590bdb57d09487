"""Walk 64 words through an automaton at once, with the processor's byte shuffles.

A shuffle is one instruction that looks up many bytes in a small table. Here the table is an automaton's transitions,
and each byte is the state of one word. numba has no name for shuffles, so `_advance` asks LLVM, its compiler, for them.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from regkern_core.jit import jit
from regkern_core.samples.words import Words

LANES = 64  # The words in one block.
_FINISHED = 255  # In place of a symbol: this word has ended, so its state stays.
_MOST_PARTS = 4  # A table is looked up part by part. With more parts than this, jumps are quicker.
_BATCH = 32  # Automata that take turns on one block, so that none has to wait for its own last step.

# How many entries one shuffle can choose from, on the processor for which numba compiles. 0 means no shuffles.
_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
_PART = 64 if "+avx512vbmi" in _FEATURES else 16 if "+avx2" in _FEATURES else 0


def suits(n_states: int, n_symbols: int, words: Words) -> bool:
    """Whether shuffles can run automata of this size, and the words fill their blocks well enough to gain by it."""
    if not 0 < n_states * n_symbols <= min(_MOST_PARTS * _PART, _FINISHED):
        return False
    # A step of a block costs about as much as jumps take for eight symbols, and their tables for a thousand.
    return 8 * words.lengths.max(initial=0) <= len(words.codes) + 1000


class ShuffleWalker:
    """Words in blocks of 64. A block has a row of 64 symbols for each position, up to the end of its longest word."""

    def __init__(self, words: Words, order: np.ndarray, n_states: int) -> None:
        block_lengths = np.maximum.reduceat(words.lengths[order], np.arange(0, len(order), LANES))
        self.first_rows = np.concatenate([[0], np.cumsum(block_lengths)])
        # One more row, of zeros, is used to look up the marks.
        self.symbols = np.full((self.first_rows[-1] + 1, LANES), _FINISHED, np.uint8)
        self.symbols[-1] = 0
        _spread(words.codes, words.offsets, order, self.first_rows, self.symbols)

    def walk(self, transitions: np.ndarray, marks: np.ndarray, results: np.ndarray) -> None:
        """Set `results[t, i]` to the mark of the state in which automaton t leaves the i-th word of the order."""
        count, n, k = transitions.shape
        # State q goes by the number q·k, so that adding a symbol to it gives the place of their transition.
        tables = np.zeros((2, count, -(-n * k // _PART) * _PART), np.uint8)
        tables[0, :, : n * k] = transitions.reshape(count, n * k) * k
        tables[1, :, : n * k : k] = marks
        _walk(tables[0], tables[1], self.symbols, self.first_rows, np.empty((_BATCH, LANES), np.uint8), results)


@jit
def _spread(
    codes: np.ndarray, offsets: np.ndarray, order: np.ndarray, first_rows: np.ndarray, symbols: np.ndarray
) -> None:
    for i in range(len(order)):
        start = offsets[order[i]]
        for position in range(offsets[order[i] + 1] - start):
            symbols[first_rows[i // LANES] + position, i % LANES] = codes[start + position]


@jit
def _walk(
    tables: np.ndarray,
    marks: np.ndarray,
    symbols: np.ndarray,
    first_rows: np.ndarray,
    states: np.ndarray,
    results: np.ndarray,
) -> None:
    count, size = tables.shape
    for first in range(0, count, _BATCH):
        batch = min(_BATCH, count - first)
        for block in range(len(first_rows) - 1):
            for t in range(_BATCH):
                for lane in range(LANES):
                    states[t, lane] = 0
            for row in range(first_rows[block], first_rows[block + 1]):
                for t in range(batch):
                    own = states.ctypes.data + t * LANES
                    _advance(tables.ctypes.data + (first + t) * size, size, own, symbols.ctypes.data + row * LANES, own)
            zeros = symbols.ctypes.data + first_rows[-1] * LANES
            for t in range(batch):
                result = results.ctypes.data + (first + t) * results.shape[1] + block * LANES
                _advance(marks.ctypes.data + (first + t) * size, size, states.ctypes.data + t * LANES, zeros, result)


def _bytes(count: int) -> ir.VectorType:
    return ir.VectorType(ir.IntType(8), count)


def _shuffle(builder: ir.IRBuilder, part: ir.Value, places: ir.Value) -> ir.Value:
    """Code for `part[places % _PART]`, in 64 lanes."""

    def call(name: str, table: ir.Value, indices: ir.Value) -> ir.Value:
        kind = ir.FunctionType(table.type, [table.type, table.type])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [table, indices])

    def pick(first: ir.Value, second: ir.Value, lanes: range) -> ir.Value:
        return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(lanes))(list(lanes)))

    if _PART == 64:
        return call("llvm.x86.avx512.permvar.qi.512", part, places)
    # AVX2 shuffles 32 lanes at a time, and wants a copy of the table for every 16 of them.
    twice = pick(part, part, range(32))
    low = call("llvm.x86.avx2.pshuf.b", twice, pick(places, places, range(32)))
    high = call("llvm.x86.avx2.pshuf.b", twice, pick(places, places, range(32, 64)))
    return pick(low, high, range(64))


def _write_advance(context: Any, builder: ir.IRBuilder, signature: Any, arguments: list[ir.Value]) -> None:
    """Code for `result = where(symbols == _FINISHED, states, table[states + symbols])`."""
    table, size, states_at, symbols_at, result_at = arguments

    def load(address: ir.Value, count: int) -> ir.Value:
        return builder.load(builder.inttoptr(address, _bytes(count).as_pointer()), align=1, typ=_bytes(count))

    def in_every_lane(value: int) -> ir.Value:
        return _bytes(LANES)([value] * LANES)

    states = load(states_at, LANES)
    symbols = load(symbols_at, LANES)
    places = builder.add(states, symbols)
    found = cgutils.alloca_once_value(builder, _shuffle(builder, load(table, _PART), places))
    for start in range(_PART, _MOST_PARTS * _PART, _PART):
        with builder.if_then(builder.icmp_signed(">", size, size.type(start))):
            further = _shuffle(builder, load(builder.add(table, table.type(start)), _PART), places)
            is_further = builder.icmp_unsigned(">=", places, in_every_lane(start))
            builder.store(builder.select(is_further, further, builder.load(found)), found)
    finished = builder.icmp_unsigned("==", symbols, in_every_lane(_FINISHED))
    result = builder.select(finished, states, builder.load(found))
    builder.store(result, builder.inttoptr(result_at, result.type.as_pointer()), align=1)


def _type_advance(typing_context: Any, table: Any, size: Any, states: Any, symbols: Any, result: Any) -> Any:
    """One step for 64 words. `size` is the table's length, and the other arguments are addresses in memory."""
    return types.void(types.intp, types.intp, types.intp, types.intp, types.intp), _write_advance


_advance: Callable[..., None] = cast(Any, intrinsic(_type_advance))
