"""How much memory a value keeps alive."""

import sys
from collections.abc import Collection
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pages.ui.pipeline.learner import Learner
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings

_RECORD = 12  # A collection this short may hold unlike things, so each member is weighed.
_LOOKS = 12  # A longer one is judged by about so many of its members, evenly spread,
_INNER_LOOKS = 3  # and a long one within that by fewer.
_OBJECT = 120  # Bytes of an array or an object itself, without what it holds.

_NUMBERS = (int, float, complex, bool)
_ATOMS = (str, bytes, *_NUMBERS, np.generic, type(None))
_COLLECTIONS = (list, tuple, set, frozenset)
_TABLES = (pd.DataFrame, pd.Series)
_PERMANENT = (Field, Learner)  # These exist whether or not a result mentions them.


def weigh(value: Any) -> int:
    """Roughly how many bytes `value` keeps alive.

    >>> table = np.zeros(10**6, np.uint8)
    >>> round(weigh({"whole": table, "part of it": table[:10]}), -4)
    1000000
    """
    return _weigh(value, set(), _LOOKS)


def _weigh(value: Any, seen: set[int], looks: int) -> int:
    """The weight of what is not `seen` yet, so that nothing is counted twice."""
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, _ATOMS):
        return sys.getsizeof(value)
    if isinstance(value, np.ndarray):
        # A view keeps alive the whole of the array that it looks at.
        return _OBJECT + (_weigh(value.base, seen, looks) if isinstance(value.base, np.ndarray) else value.nbytes)
    if isinstance(value, _COLLECTIONS):
        return sys.getsizeof(value) + _weigh_members(value, seen, looks)
    if isinstance(value, dict):
        members = _weigh_members(list(value), seen, looks) + _weigh_members(list(value.values()), seen, looks)
        return sys.getsizeof(value) + members
    if isinstance(value, Settings):
        return sum([_weigh(held, seen, looks) for held in value.changed().values()])
    if isinstance(value, _TABLES):
        return sys.getsizeof(value)  # pandas counts every cell.
    if isinstance(value, _PERMANENT) or callable(value):
        return 0
    # A copy, since another visitor's thread may add a cached property to a shared object meanwhile.
    attributes = list(getattr(value, "__dict__", {}).values())
    return _OBJECT + sum([_weigh(attribute, seen, looks) for attribute in attributes])


def _weigh_members(members: Collection[Any], seen: set[int], looks: int) -> int:
    if isinstance(members, list) and members and type(members[0]) is type(members[-1]) in _NUMBERS:
        return sys.getsizeof(members[-1]) * len(members)
    if len(members) <= _RECORD:
        return sum([_weigh(member, seen, looks) for member in members])
    stride = max(1, len(members) // looks)
    first = _weigh(next(iter(members)), seen, _INNER_LOOKS)  # It pays for whatever they all share.
    others = [_weigh(member, seen, _INNER_LOOKS) for member in islice(members, 1 + stride // 2, None, stride)]
    return first + sum(others) * (len(members) - 1) // len(others)
