"""One run of a page, as it shares the server with others.

Clicks are served two at a time: run all at once, they fight over the interpreter and every one is late. A click that
turns out to be heavy moves to a second line, where such visits take short turns. The library calls `checkpoint()`
between pieces of work, and that is where a visit gives way, or learns that its visitor has moved on.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from joblib import cpu_count

from pages.ui.pipeline import admission, cache
from pages.ui.pipeline.cost import Cost
from pages.ui.server import adapter
from pages.ui.server.line import Line
from pages.ui.server.memory import SMALL, Memory
from regkern_core.progress import watching

_LIGHT = 0.25  # Seconds of processor time that a click may use before it counts as heavy.
_TURN = 0.25  # Seconds that a heavy visit runs before the next one does.
_BETWEEN_LOOKS = 0.02  # Seconds. Checkpoints that come faster are ignored.
_GRACE = 0.5  # Seconds that heavy work outlives its run, in case the visitor's next run asks for the same.
_NOW_AND_THEN = 0.25  # Seconds between the looks of a click that waits. Those of a whole class add up.
_SELDOM = 1.0  # The same, for work that may wait long.
_CORES = min(cpu_count(), 4)  # More threads than this would mostly wait for the interpreter.

WORKING = "Working…"
WAITING = "Waiting for another visitor's large job…"


def _cores_for_heavy_work() -> int:
    return max(1, _CORES - 1) if clicks else _CORES


# While one click waits for Graphviz or a compiled loop, a second can use the interpreter.
clicks = Line(lambda: min(_CORES, 2), look_up=_NOW_AND_THEN)
work_ahead = Line(look_up=_SELDOM)  # What a visitor will soon look at, but has not clicked for.
extras = Line(look_up=_SELDOM)  # What a visitor can well do without.
_BY_URGENCY = [clicks, work_ahead, extras]  # A light visit runs only while the lines before its own are empty.
heavy_work = Line(_cores_for_heavy_work)
memory = Memory()
current: ContextVar["Visit | None"] = ContextVar("visit", default=None)


class Visit:
    """`tell` shows the visitor what is going on, and raises `adapter.Superseded` if they have moved on."""

    def __init__(self, tell: Callable[[str], None] = lambda message: None) -> None:
        self._tell = tell
        self._heavy_at = time.thread_time() + _LIGHT
        self._turn_ends = 0.0
        self._next_look = 0.0
        self._superseded_at = math.inf
        self._is_drawing = False
        self._light_line = clicks
        self._is_idle = False  # It waits for a process, which needs no turns.

    @contextmanager
    def served(self) -> Iterator[None]:
        """Wait for a first turn, and share the server until the block ends."""
        token = current.set(self)
        try:
            self._take_turn()
            with watching(self._checkpoint), cache.holding() as held:
                memory.enter(self, held)
                yield
        finally:
            self._step_aside()
            memory.leave(self)
            current.reset(token)

    def fall_back_to(self, line: Line) -> None:
        """From now on, and until it turns out to be heavy, this visit waits in a less urgent `line`."""
        self._light_line = line
        self._take_turn()

    def holds_others_up(self) -> bool:
        """Whether other light visits are waiting behind this one."""
        return self in self._light_line and self._light_line.has_queue()

    def show(self, draw: Callable[[], None]) -> None:
        """Call `draw`. If that finds the visitor gone, the work still goes on for as long as others wait for it."""
        if self._is_drawing:
            return
        self._is_drawing = True
        try:
            draw()
        except adapter.Superseded:
            self._superseded_at = min(self._superseded_at, time.monotonic())
            in_grace = self._is_heavy() and time.monotonic() < self._superseded_at + _GRACE
            if not (in_grace or cache.others_wait_for_this_thread()):
                raise
        finally:
            self._is_drawing = False

    def wait_for(self, ended: threading.Event, meanwhile: Callable[[], None]) -> bool:
        """See `Doorman.wait_for`. There is no waiting where the other might, in the end, be waiting for this visit."""
        memory.give_way_if_possible(self)
        if memory.right_of_way is self or self._is_drawing:
            return False
        self._step_aside()
        while not ended.wait(admission.LOOK_UP):
            self._say(WORKING)
            meanwhile()
        self._take_turn()
        return True

    @contextmanager
    def room_for(self, size: int) -> Iterator[None]:
        with memory.room_for(self, size, self._stand_by):
            self._resume()
            yield

    @contextmanager
    def room_for_process(self) -> Iterator[None]:
        self._step_aside()
        with memory.room_for_process(self, self._stand_by):
            self._is_idle = True
            try:
                yield
            finally:
                self._is_idle = False
        self._take_turn()

    def _is_heavy(self) -> bool:
        return time.thread_time() > self._heavy_at

    def _say(self, message: str) -> None:
        self.show(lambda: self._tell(message))

    def _step_aside(self) -> None:
        for line in *_BY_URGENCY, heavy_work:
            line.leave(self)
        self._turn_ends = 0.0

    def _stand_by(self) -> None:
        self._step_aside()  # Or the job that is waited for could never finish.
        self._say(WAITING)

    def _take_turn(self) -> None:
        self._step_aside()
        line = heavy_work if self._is_heavy() else self._light_line
        line.join(self, lambda: self._say(WORKING))
        self._pause_for_urgent_work()
        self._turn_ends = time.monotonic() + _TURN

    def _pause_for_urgent_work(self) -> None:
        more_urgent = _BY_URGENCY[: _BY_URGENCY.index(self._light_line)]
        if more_urgent and not self._is_heavy():
            while any(more_urgent) and memory.right_of_way is not self and not cache.others_wait_for_this_thread():
                self._say(WORKING)
                time.sleep(_BETWEEN_LOOKS)

    def _resume(self) -> None:
        if not self._turn_ends and not self._is_idle:
            self._take_turn()

    def _checkpoint(self) -> None:
        if self._is_drawing or time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + _BETWEEN_LOOKS
        self._say(WORKING)
        self._pause_for_urgent_work()
        if self._is_idle or not self._is_heavy() or time.monotonic() < self._turn_ends:
            return
        memory.pause_in_a_flood(self, self._stand_by)
        self._take_turn()


class ServerDoorman(admission.Doorman):
    """Passes the pipeline's requests to the visit that makes them."""

    @contextmanager
    def room_for(self, cost: Cost) -> Iterator[None]:
        if cost.memory <= SMALL:
            yield
            return
        with _visit() as visit, visit.room_for(int(cost.memory)):
            yield

    @contextmanager
    def room_for_process(self) -> Iterator[None]:
        with _visit() as visit, visit.room_for_process():
            yield

    def wait_for(self, ended: threading.Event, meanwhile: Callable[[], None]) -> bool:
        visit = current.get()
        return visit.wait_for(ended, meanwhile) if visit else super().wait_for(ended, meanwhile)

    def show(self, draw: Callable[[], None]) -> None:
        visit = current.get()
        if visit:
            visit.show(draw)
        else:
            draw()


@contextmanager
def _visit() -> Iterator[Visit]:
    """This thread's visit. Widgets' callbacks and downloads run outside any page, and get one of their own."""
    if visit := current.get():
        yield visit
        return
    visit = Visit()
    with visit.served():
        yield visit
