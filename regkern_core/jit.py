"""How every inner loop is compiled, and when a compiled loop that was saved on disk may be used again."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import intrinsic, is_jitted

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}


def jit(function: F) -> F:
    """Compile with numba, releasing the GIL so that one visitor's loop does not hold up another's page.

    Sums may be reordered, which lets them use vector instructions. numba's own threads are never used:
    without OpenMP they abort a server that calls them from two sessions.
    """
    compiled: Any = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder can be written to, so compile on every start.
        compiled._cache = _Cache(function)
    return cast(F, compiled)


class _Cache(FunctionCache):
    """numba's cache on disk, made to notice changes in other files.

    A compiled function holds copies of the functions that it calls and of the constants that it reads, but numba
    watches only the function's own file. So the key of a saved function here also describes all of those.
    """

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        parts = [*_ingredients(self._py_func, set()), *_field_names(getattr(signature, "args", signature))]
        return *super()._index_key(signature, codegen), hashlib.sha256("\n".join(parts).encode()).hexdigest()

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(signature, target_context)
        except (ImportError, AttributeError):  # What was saved names a class that has since moved.
            self.flush()
            return None


def _ingredients(value: Any, seen: set[Any]) -> Iterator[str]:
    """Texts that change whenever the code that numba makes of `value` would."""
    if is_jitted(value):
        yield from _ingredients(value.py_func, seen)
    elif inspect.isfunction(inspect.unwrap(value)):
        function = inspect.unwrap(value)
        if function not in seen:
            seen.add(function)
            yield from _function_ingredients(function, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple):
        yield repr(getattr(value, "_fields", len(value)))
        for item in value:
            yield from _ingredients(item, seen)
    elif isinstance(value, type):
        yield f"{value.__name__} {getattr(value, '_fields', '')} {getattr(value, '_field_defaults', '')}"
    elif isinstance(value, int | float | complex | str | np.generic | None):
        yield repr(value)


def _function_ingredients(function: Any, seen: set[Any]) -> Iterator[str]:
    """A function's instructions, and the ingredients of every global that it names."""
    yield repr(sorted(_OPTIONS["fastmath"])) + _OPTIONS["error_model"]
    yield from _ingredients(function.__defaults__, seen)
    package = function.__module__.partition(".")[0]
    for code in _with_inner_functions(function.__code__):
        yield f"{code.co_code.hex()} {code.co_names} {code.co_varnames}"
        yield from _ingredients(code.co_consts, seen)
        for name in code.co_names:
            value = function.__globals__.get(name)
            if isinstance(value, ModuleType) and value.__name__.partition(".")[0] == package:
                value = tuple(getattr(value, attribute, None) for attribute in code.co_names)
            yield from _ingredients(value, seen)


def _with_inner_functions(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner_functions(constant)


def _field_names(types: Any) -> Iterator[str]:
    """The fields of the named tuples among a function's arguments, which compiled code reads by position."""
    for kind in types:
        if isinstance(kind, numba.types.BaseTuple):
            yield repr(getattr(kind, "fields", ""))
            yield from _field_names(kind)


@intrinsic
def _popcount(typing_context: Any, value: Any) -> Any:
    """The number of set bits in an unsigned integer. For use inside compiled functions."""
    return value(value), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


popcount: Callable[[Any], Any] = cast(Any, _popcount)
