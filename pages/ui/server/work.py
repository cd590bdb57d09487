"""Sharing the server. Work stops when its visitor moves on, and heavy jobs take turns on one core.

Clicks are served in order of arrival: run all at once, they fight over the interpreter and every one is late.
The library calls `checkpoint()` between short pieces of work; everything else here happens at those calls.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial

import streamlit as st

from pages.ui.pipeline.admission import Doorman, admitted_by
from pages.ui.pipeline.cost import Cost
from pages.ui.server import adapter
from regkern_core.progress import watching

_SHOW_AFTER = 0.15  # Seconds before a visitor is told that work is going on.
_LIGHT = 0.25  # Seconds of processor time that a click may use before it counts as heavy.
_PATIENCE = 2.0
_TURN = 0.25
_SMALL = 40 * 2**20  # Jobs that need more memory than this run one at a time.


class Queue:
    """Some `places`, handed on in order of arrival, which can be waited for in short spells."""

    def __init__(self, places: int = 1) -> None:
        self._places = places
        self._waiting: deque[object] = deque()
        self._changed = threading.Condition()

    def enter(self, ticket: object, meanwhile: Callable[[], None], patience: float = math.inf) -> None:
        """Wait up to `patience` seconds for a place, calling `meanwhile` now and then. `leave` must always follow."""
        with self._changed:
            self._waiting.append(ticket)
        end = time.monotonic() + patience
        while time.monotonic() < end:
            with self._changed:
                if self._changed.wait_for(lambda: self._waiting.index(ticket) < self._places, timeout=0.1):
                    return
            meanwhile()

    def leave(self, ticket: object) -> None:
        with self._changed:
            if ticket in self._waiting:
                self._waiting.remove(ticket)
                self._changed.notify_all()


_clicks, _core, _memory, _processes = Queue(), Queue(), Queue(), Queue(3)
_local = threading.local()


class _Visit:
    """One run of a page."""

    def __init__(self) -> None:
        self.notice, self.said = st.container(key="panel-notice" if adapter.is_partial_run() else "notice").empty(), ""
        self.started, self.turn_ends, self.next_look = time.monotonic(), 0.0, 0.0
        self.refresh: Callable[[], None] | None = None
        self.heavy_at = time.thread_time() + _LIGHT

    def say(self, message: str) -> None:
        # Streamlit ends a run that has been superseded when it next touches the session.
        st.session_state.get("_settings")
        if self.refresh:
            self.refresh()
        if message != self.said and time.monotonic() > self.started + _SHOW_AFTER:
            self.said = message
            self.notice.html(f'<div class="working" role="status">{message}</div>')

    def step_aside(self) -> None:
        _clicks.leave(self)
        _core.leave(self)

    def checkpoint(self) -> None:
        if time.monotonic() < self.next_look:
            return
        self.next_look = time.monotonic() + 0.02
        self.say("Working…")
        if time.thread_time() > self.heavy_at and time.monotonic() > self.turn_ends:
            self.step_aside()
            _core.enter(self, lambda: self.say("Working…"))
            self.turn_ends = time.monotonic() + _TURN


@contextmanager
def visit() -> Iterator[None]:
    _local.visit = this = _Visit()
    try:
        # Not for long, though: the click ahead may be in a step that has no checkpoints.
        _clicks.enter(this, partial(this.say, "Working…"), patience=_PATIENCE)
        with watching(this.checkpoint), admitted_by(_ServerDoorman()):
            yield
    finally:
        this.step_aside()
        _local.visit = None
    this.notice.empty()


@contextmanager
def _place_in(queue: Queue) -> Iterator[None]:
    this: _Visit | None = getattr(_local, "visit", None)
    if this is None:
        yield
        return
    this.step_aside()  # Or the job that is waited for could never finish.
    this.turn_ends = 0
    try:
        queue.enter(this, lambda: this.say("Waiting for another visitor's large job…"))
        # Waiting on another process takes no processor time, and so no turns.
        with watching(partial(this.say, "Working…") if queue is _processes else this.checkpoint):
            yield
    finally:
        queue.leave(this)


class _ServerDoorman(Doorman):
    def room_for(self, cost: Cost) -> AbstractContextManager[None]:
        return _place_in(_memory) if cost.memory > _SMALL else nullcontext()

    def room_for_process(self) -> AbstractContextManager[None]:
        return _place_in(_processes)


def every(seconds: float) -> Callable[[], bool]:
    """A test that passes once in `seconds`, and less often as time goes on, for redrawing live figures.

    A slow browser that never catches up with the redrawing would leave the controls dead.
    """
    start = time.monotonic()
    due = start + _SHOW_AFTER

    def is_due() -> bool:
        nonlocal due
        if time.monotonic() < due:
            return False
        due = time.monotonic() + min(seconds + (time.monotonic() - start) / 4, 4 * seconds)
        return True

    return is_due


@contextmanager
def showing(count: Callable[[], int], redraw: Callable[[], None]) -> Iterator[None]:
    """While the block works, `redraw` soon after each rise in the `count` of its results. Quick work is not redrawn."""
    due, shown = every(0.3), 0

    def refresh() -> None:
        nonlocal shown
        if count() > shown and due():
            shown = count()
            redraw()

    _local.visit.refresh = refresh
    try:
        yield
    finally:
        _local.visit.refresh = None
