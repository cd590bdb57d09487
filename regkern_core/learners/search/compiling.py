"""Two thrifty forms of `jit`. The search has many loops, and they all compile before its first use."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba.extending import register_jitable

from regkern_core.jit import jit

F = TypeVar("F", bound=Callable[..., Any])

# `int` for compiled loops. Their own keeps a byte a byte, and a function is compiled anew for each type it is given.
whole = cast(Callable[[Any], int], np.int64)


def lean(function: F) -> F:
    """`jit` for a function that makes no array, and so need not count the references to any."""
    compiled: Any = jit(function)
    compiled.targetoptions.update(_nrt=False, no_cfunc_wrapper=True)
    return cast(F, compiled)


def inner(function: F) -> F:
    """`lean` for a function that only compiled loops call. Called from Python, it runs as plain Python."""
    return cast(F, register_jitable(error_model="numpy", _nrt=False)(function))
