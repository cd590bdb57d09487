"""What a page uses to share the server: its visit, and redrawing figures while work goes on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

import streamlit as st

from pages.ui.server import adapter, visits

_SHOW_AFTER = 0.15  # Seconds before a visitor is told that work is going on.

# Whether all that started this run was the browser fetching something by itself, as Learn's player does.
nobody_clicked = ContextVar("nobody clicked", default=False)
_refresh: ContextVar[Callable[[], None] | None] = ContextVar("refresh", default=None)


class _Notice:
    """The corner of the screen that says that work is going on."""

    def __init__(self) -> None:
        self._place = st.empty()
        self._part = adapter.part_being_drawn()
        self._said = ""
        self._shown_from = time.monotonic() + _SHOW_AFTER

    def tell(self, message: str) -> None:
        adapter.stop_if_superseded()
        if refresh := _refresh.get():
            refresh()
        is_due = message != self._said and time.monotonic() > self._shown_from
        if is_due and adapter.part_being_drawn() == self._part:
            self._said = message
            self._place.html(f'<div class="working" role="status">{message}</div>')

    def clear(self) -> None:
        if self._said:
            self._place.empty()


_innermost_notice: ContextVar[_Notice] = ContextVar("notice")


def _tell(message: str) -> None:
    _innermost_notice.get().tell(message)


@contextmanager
def visit() -> Iterator[None]:
    """Run the block in its turn. Inside another visit, as a panel is when its whole page runs, it is part of that."""
    notice = _Notice()
    token = _innermost_notice.set(notice)
    try:
        with nullcontext() if visits.current.get() else visits.Visit(_tell).served():
            yield
    finally:
        _innermost_notice.reset(token)
    notice.clear()


def let_clicks_pass() -> None:
    """Say that the rest of this run only works ahead, so that other visitors' clicks come first."""
    if this := visits.current.get():
        this.fall_back_to(visits.work_ahead)


def let_everything_pass() -> None:
    """Say that the rest of this run is an extra, which can wait until the server has nothing else to do."""
    if this := visits.current.get():
        this.fall_back_to(visits.extras)


def others_are_waiting() -> bool:
    """Whether other visitors are waiting behind this one. If so, it should do no more than it must."""
    this = visits.current.get()
    return this is not None and this.holds_others_up()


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
    is_due = every(0.3)
    shown = 0

    def refresh() -> None:
        nonlocal shown
        if count() > shown and is_due():
            shown = count()
            redraw()

    token = _refresh.set(refresh)
    try:
        yield
    finally:
        _refresh.reset(token)
