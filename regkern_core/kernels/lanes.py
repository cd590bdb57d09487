"""64 bytes that the processor handles as one value, for use inside compiled functions.

A shuffle is one instruction that looks up all of those bytes in a small table. numba has no name for it, so this
module asks LLVM, numba's compiler, directly. Each function here returns its signature and a recipe for its code.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, models, register_model

LANES = 64

# How many entries one shuffle can choose from, on the processor for which numba compiles. 0 means no shuffles.
_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
PART = 64 if "+avx512vbmi" in _FEATURES else 16 if "+avx2" in _FEATURES else 0
# A longer table is looked up part by part. With more parts than this, shuffles are no longer the quicker way.
LONGEST_TABLE = 4 * PART


def _vector(length: int) -> ir.VectorType:
    return ir.VectorType(ir.IntType(8), length)


class _LanesType(types.Type):
    """What numba calls such a value."""


_LANES_TYPE = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _vector(LANES)))


def _inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(function))


def _address(context: Any, builder: ir.IRBuilder, kind: Any, place: Any, length: int) -> Any:
    """Where `array[row, column : column + length]` is, for a `place` of (array, row, column)."""
    array, row, column = place
    first = cgutils.get_item_pointer(
        context, builder, kind, context.make_array(kind)(context, builder, array), [row, column]
    )
    return builder.bitcast(first, _vector(length).as_pointer())


@_inlined
def zeros(typing_context: Any) -> Any:
    """Zero in every lane."""
    return _LANES_TYPE(), lambda *_: _vector(LANES)([0] * LANES)


@_inlined
def load(typing_context: Any, array: Any, row: Any, column: Any) -> Any:
    """`array[row, column : column + 64]`, from an array of bytes."""

    def write(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, arguments, LANES), align=1)

    return _LANES_TYPE(array, types.intp, types.intp), write


@_inlined
def store(typing_context: Any, array: Any, row: Any, column: Any, lanes: Any) -> Any:
    """`array[row, column : column + 64] = lanes`."""

    def write(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, array, arguments[:3], LANES), align=1)

    return types.void(array, types.intp, types.intp, lanes), write


@_inlined
def look_up(typing_context: Any, tables: Any, row: Any, first: Any, second: Any) -> Any:
    """`tables[row, first + second]`, lane by lane. A row is a whole number of parts, and at most `LONGEST_TABLE`."""

    def write(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        places = builder.add(arguments[2], arguments[3])
        width = builder.extract_value(context.make_array(tables)(context, builder, arguments[0]).shape, 1)

        def from_part(start: int) -> Any:
            address = _address(context, builder, tables, (arguments[0], arguments[1], width.type(start)), PART)
            return _shuffle(builder, builder.load(address, align=1), places)

        found = cgutils.alloca_once_value(builder, from_part(0))
        with ExitStack() as nested:
            for start in range(PART, LONGEST_TABLE, PART):
                nested.enter_context(builder.if_then(builder.icmp_signed(">", width, width.type(start))))
                is_further = builder.icmp_unsigned(">=", places, _vector(LANES)([start] * LANES))
                builder.store(builder.select(is_further, from_part(start), builder.load(found)), found)
        return builder.load(found)

    return _LANES_TYPE(tables, types.intp, first, second), write


def _shuffle(builder: ir.IRBuilder, part: ir.Value, places: ir.Value) -> ir.Value:
    """Code for `part[places % PART]`."""

    def call(name: str, table: ir.Value, indices: ir.Value) -> ir.Value:
        kind = ir.FunctionType(table.type, [table.type, table.type])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [table, indices])

    def pick(first: ir.Value, second: ir.Value, lanes: range) -> ir.Value:
        return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(lanes))(list(lanes)))

    if PART == 64:
        return call("llvm.x86.avx512.permvar.qi.512", part, places)
    # AVX2 shuffles 32 lanes at a time, and wants a copy of the table for every 16 of them.
    twice = pick(part, part, range(32))
    low = call("llvm.x86.avx2.pshuf.b", twice, pick(places, places, range(32)))
    high = call("llvm.x86.avx2.pshuf.b", twice, pick(places, places, range(32, 64)))
    return pick(low, high, range(64))
