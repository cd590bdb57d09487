"""How much memory a value keeps alive."""

import sys
from collections.abc import Collection
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pages.ui.pipeline.learner import Learner
from pages.ui.settings.kinds import Field

_LOOKED_AT = 16  # A longer collection is judged by so many of its members, evenly spread.
_OBJECT = 120  # Bytes of an array or an object itself, without what it holds.
_NUMBER = 24
_ATOMS = (str, bytes, int, float, np.generic, type(None))
_PERMANENT = (Field, Learner)  # These exist whether or not a result mentions them.


def weigh(value: Any) -> int:
    """Roughly how many bytes `value` keeps alive.

    >>> table = np.zeros(10**6, np.uint8)
    >>> round(weigh({"whole": table, "part of it": table[:10]}), -4)
    1000000
    """
    return _weigh(value, set())


def _weigh(value: Any, seen: set[int]) -> int:
    """The weight of what is not `seen` yet, so that nothing is counted twice."""
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, _ATOMS):
        return sys.getsizeof(value)
    if isinstance(value, np.ndarray):
        # A view keeps alive the whole of the array that it looks at.
        return _OBJECT + (_weigh(value.base, seen) if isinstance(value.base, np.ndarray) else value.nbytes)
    if isinstance(value, list | tuple | set | frozenset):
        return sys.getsizeof(value) + _weigh_members(value, seen)
    if isinstance(value, dict):
        return sys.getsizeof(value) + _weigh_members(value.keys(), seen) + _weigh_members(value.values(), seen)
    if isinstance(value, pd.DataFrame | pd.Series):
        return sys.getsizeof(value)  # pandas counts every cell.
    if isinstance(value, _PERMANENT) or callable(value):
        return 0
    return _OBJECT + sum(_weigh(attribute, seen) for attribute in getattr(value, "__dict__", {}).values())


def _weigh_members(members: Collection[Any], seen: set[int]) -> int:
    if isinstance(members, list) and members and type(members[0]) is type(members[-1]) in (int, float, bool):
        return _NUMBER * len(members)
    if len(members) <= 2 * _LOOKED_AT:
        return sum(_weigh(member, seen) for member in members)
    stride = len(members) // _LOOKED_AT
    first, *others = (_weigh(member, seen) for member in islice(members, 0, None, stride))
    # The first has paid for whatever they all share.
    return first + sum(others) * (len(members) - 1) // len(others)
