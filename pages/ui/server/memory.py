"""Keeping the server's memory bounded, whatever its visitors ask for.

A job starts if the memory in use, plus what has been promised to other jobs, plus its own, stays under a waterline.
The memory in use is measured, so it includes what visits still hold from their earlier jobs.

Were that the only rule, visits that hold memory could wait for each other for ever. So one visit at a time has the
right of way: it waits for nothing and for nobody. The server thus needs the waterline, plus what one visit can use.
"""

import ctypes
import gc
import platform
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache

import psutil
from cachetools.func import ttl_cache

from pages.ui.pipeline.admission import LOOK_UP
from pages.ui.pipeline.cache import others_wait_for_this_thread

WATERLINE = 1000 * 2**20  # The idle server and its full cache take about two thirds of this.
FLOOD = 1500 * 2**20  # Above this, even work of no declared cost pauses, unless it has the right of way.
SMALL = 12 * 2**20  # A job that needs less never waits. A run with the default settings is one.
_MUCH_HELD = 300 * 2**20  # While visits hold more than this, the right of way is for them, so that they finish.
PROCESSES = 3
_BETWEEN_TIDYING = 3  # Seconds.
_M_TRIM_THRESHOLD = -1  # These three are from <malloc.h>.
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8

_this_process = psutil.Process()


@cache
def _allocator() -> ctypes.CDLL | None:
    """The GNU C library, where that is what hands out memory."""
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def return_freed_memory() -> None:
    """Have Linux's allocator give large blocks back at once. Left alone, it keeps a heap of them for each thread."""
    if allocator := _allocator():
        allocator.mallopt(_M_MMAP_THRESHOLD, 4 * 2**20)
        allocator.mallopt(_M_TRIM_THRESHOLD, 16 * 2**20)
        allocator.mallopt(_M_ARENA_MAX, 2)


@ttl_cache(ttl=_BETWEEN_TIDYING)
def _tidy_up() -> None:
    """Free what abandoned runs have left behind. Calls that follow quickly do nothing."""
    gc.collect()
    if allocator := _allocator():
        allocator.malloc_trim(0)


def in_use() -> int:
    """The bytes that the server has in memory."""
    if _this_process.memory_info().rss > WATERLINE:
        _tidy_up()
    return int(_this_process.memory_info().rss)


class Memory:
    """Who has been promised how much, and who has the right of way."""

    def __init__(self, measure: Callable[[], int] = in_use) -> None:
        self.right_of_way: Hashable | None = None
        self._measure = measure
        self._used_before = 0  # When the right of way was taken.
        self._promised: Counter[Hashable] = Counter()
        self._processes = 0
        self._held: dict[Hashable, Callable[[], float]] = {}
        self._waiting: dict[Hashable, bool] = {}  # For the right of way, in order; and whether each may have it.
        self._changed = threading.Condition()

    def enter(self, visit: Hashable, held: Callable[[], float]) -> None:
        """`held` tells how many bytes of results `visit` keeps alive."""
        with self._changed:
            self._held[visit] = held

    @contextmanager
    def room_for(self, visit: Hashable, size: int, meanwhile: Callable[[], None]) -> Iterator[None]:
        """Wait until `size` bytes can be promised to `visit`, calling `meanwhile` now and then."""
        self._wait(visit, lambda: self._promise(visit, size), meanwhile)
        try:
            yield
        finally:
            with self._changed:
                self._promised -= Counter({visit: size})
                self.give_way_if_possible(visit)
                self._changed.notify_all()

    @contextmanager
    def room_for_process(self, visit: Hashable, meanwhile: Callable[[], None]) -> Iterator[None]:
        """Wait until `visit` may start a process. Its memory is asked for separately."""

        def count_one_more() -> bool:
            may_start = self._processes < PROCESSES or self.right_of_way is visit
            if may_start:
                self._processes += 1
            return may_start

        self._wait(visit, count_one_more, meanwhile)
        try:
            yield
        finally:
            with self._changed:
                self._processes -= 1
                self._changed.notify_all()

    def pause_in_a_flood(self, visit: Hashable, meanwhile: Callable[[], None]) -> None:
        """Wait while far too much is in use, which means that some work has taken more than it declared."""
        self.give_way_if_possible(visit)
        self._wait(visit, lambda: self._measure() <= FLOOD or self._take_right_of_way(visit), meanwhile)

    def give_way_if_possible(self, visit: Hashable) -> None:
        """`visit` gives up the right of way, unless it has a job running or still holds what it gained by it."""
        with self._changed:
            is_between_jobs = self.right_of_way is visit and not self._promised[visit]
            if is_between_jobs and self._measure() <= max(WATERLINE, self._used_before + SMALL):
                self.right_of_way = None
                self._changed.notify_all()

    def leave(self, visit: Hashable) -> None:
        """`visit` holds nothing any more."""
        with self._changed:
            self._held.pop(visit, None)
            if self.right_of_way is visit:
                self.right_of_way = None
                self._changed.notify_all()

    def _wait(self, visit: Hashable, attempt: Callable[[], bool], meanwhile: Callable[[], None]) -> None:
        try:
            with self._changed:
                succeeded = attempt()
            while not succeeded:
                meanwhile()
                with self._changed:
                    succeeded = self._changed.wait_for(attempt, LOOK_UP)
        finally:
            with self._changed:
                self._waiting.pop(visit, None)

    def _promise(self, visit: Hashable, size: int) -> bool:
        """Promise `size` bytes if they fit, or if `visit` can have the right of way."""
        promised = self._promised.total() - self._promised[self.right_of_way]
        if self._measure() + promised + size > WATERLINE and not self._take_right_of_way(visit):
            return False
        self._promised[visit] += size
        return True

    def _take_right_of_way(self, visit: Hashable) -> bool:
        """Whether `visit` has it now. It goes in order of asking, but to no newcomer while others hold much."""
        held = {each: amount() for each, amount in self._held.items()}
        is_newcomer = held.get(visit, 0) <= SMALL and not others_wait_for_this_thread()
        much_is_held = sum(amount for amount in held.values() if amount > SMALL) > _MUCH_HELD
        self._waiting[visit] = not (is_newcomer and much_is_held)
        first = next((each for each, may_have_it in self._waiting.items() if may_have_it), None)
        if self.right_of_way is None and first is visit:
            self.right_of_way = visit
            self._used_before = self._measure()
        return self.right_of_way is visit
