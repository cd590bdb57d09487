"""One cache for all visitors, bounded in bytes. Its values are shared, so nobody may change them."""

import functools
import sys
import threading
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from pages.ui.settings.attachments import Attachment
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings
from regkern_core.errors import InputError

P = ParamSpec("P")
R = TypeVar("R")

CAPACITY = 200 * 2**20


def weigh(value: Any, depth: int = 8) -> int:
    """Roughly how many bytes `value` keeps alive. A long collection is judged by its first few members."""
    if isinstance(value, np.ndarray):
        return value.nbytes + 200
    if depth == 0 or isinstance(value, str | bytes | int | float | Field | None):
        return sys.getsizeof(value)
    if isinstance(value, Settings):
        members: Any = [held for held in value.changed().values() if isinstance(held, Attachment)]
    else:
        members = value.items() if isinstance(value, dict) else value
    if not isinstance(members, list | tuple | set) and not isinstance(value, dict):
        members = getattr(value, "__dict__", {}).values()
    few = list(islice(members, 3 if len(members) > 20 else 20))
    return 400 + sum(weigh(member, depth - 1) for member in few) * len(members) // max(len(few), 1)


_entries: LRUCache[Hashable, tuple[int, Any, str | None]] = LRUCache(CAPACITY, getsizeof=lambda entry: entry[0])
_lock = threading.Lock()


def remember(key: Hashable, compute: Callable[[], R]) -> R:
    """`compute()`, once for each `key`. A refusal is remembered too."""
    with _lock:
        entry = _entries.get(key)
    if entry is None:
        try:
            value, refusal = compute(), None
        except InputError as error:
            value, refusal = None, str(error)
        entry = weigh((key, value)), value, refusal
        with _lock, suppress(ValueError):  # The value is larger than the whole cache.
            _entries[key] = entry
    if entry[2] is not None:
        raise InputError(entry[2])
    return cast(R, entry[1])


def cached(
    inputs: Callable[[Settings], Iterable[Field[Any]]],
) -> Callable[[Callable[Concatenate[Settings, P], R]], Callable[Concatenate[Settings, P], R]]:
    """Cache a step on the fields that `inputs` names, which are then all that it can read.

    Further positional arguments are part of the key. Keyword arguments are not, and must not affect the result.
    """

    def decorate(step: Callable[Concatenate[Settings, P], R]) -> Callable[Concatenate[Settings, P], R]:
        @functools.wraps(step)
        def wrapper(settings: Settings, /, *args: P.args, **kwargs: P.kwargs) -> R:
            own = settings.only(inputs(settings))
            return remember((step, own, args), lambda: step(own, *args, **kwargs))

        return wrapper

    return decorate
