"""Waiting in line for the processor."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from pages.ui.pipeline.admission import LOOK_UP

_PATIENCE = 1.0  # Seconds. A turn that lasts longer is stuck in a step that cannot be interrupted, and is passed.
_MOST_PASSED = 2  # Passing them all would run them all at once, and add up their memory.


@dataclass
class _Place:
    called: threading.Event = field(default_factory=threading.Event)
    called_at: float = 0.0


class Line:
    """Visits are served in order of arrival, `counters()` of them at a time. Those who wait `look_up` so often."""

    def __init__(self, counters: Callable[[], int] = lambda: 1, look_up: float = LOOK_UP) -> None:
        self._counters = counters
        self._look_up = look_up
        self._places: dict[Hashable, _Place] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._places)

    def __contains__(self, visit: Hashable) -> bool:
        return visit in self._places

    def has_queue(self) -> bool:
        """Whether anybody is waiting for a turn."""
        return len(self._places) > self._counters()

    def join(self, visit: Hashable, meanwhile: Callable[[], None]) -> None:
        """Wait for a turn, calling `meanwhile` now and then. Even if that raises, `leave` must follow."""
        place = _Place()
        with self._lock:
            self._places[visit] = place
            self._call_next()
        while not place.called.wait(self._look_up):
            meanwhile()
            with self._lock:
                if self._places.get(visit) is not place:  # `meanwhile` itself had to wait for something.
                    self._places[visit] = place
                self._call_next()

    def leave(self, visit: Hashable) -> None:
        """Give up a turn, or a place in the line. It is no mistake to have neither."""
        with self._lock:
            self._places.pop(visit, None)
            self._call_next()

    def _call_next(self) -> None:
        now = time.monotonic()
        free = self._counters()
        passed = 0
        for place in self._places.values():
            if not place.called.is_set():
                if free <= 0:
                    return
                place.called_at = now
                place.called.set()
            if now - place.called_at > _PATIENCE and passed < _MOST_PASSED:
                passed += 1
            else:
                free -= 1
