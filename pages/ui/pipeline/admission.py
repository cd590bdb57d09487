"""Asking for room before costly work. A script is let in at once; a server makes its visitors take turns."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from pages.ui.pipeline.cost import Cost


class Doorman:
    """Decides when work may start. This one never makes anybody wait."""

    def room_for(self, cost: Cost) -> AbstractContextManager[None]:
        return nullcontext()

    def room_for_process(self) -> AbstractContextManager[None]:
        return nullcontext()


_doorman: ContextVar[Doorman | None] = ContextVar("doorman", default=None)


@contextmanager
def admitted_by(doorman: Doorman) -> Iterator[None]:
    """Let `doorman` admit the work of this thread."""
    token = _doorman.set(doorman)
    try:
        yield
    finally:
        _doorman.reset(token)


def room_for(cost: Cost) -> AbstractContextManager[None]:
    """Wait until work of this `cost` may run."""
    return (_doorman.get() or Doorman()).room_for(cost)


def room_for_process() -> AbstractContextManager[None]:
    """Wait until one more process may be started."""
    return (_doorman.get() or Doorman()).room_for_process()
