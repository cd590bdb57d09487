"""Where the pipeline may have to wait. A script is let in at once; a server makes its visitors take turns."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from pages.ui.pipeline.cost import Cost
from regkern_core.progress import checkpoint

LOOK_UP = 0.1  # Seconds. So often, whoever waits looks whether there is still a reason to.


class Doorman:
    """Decides when work may start. This one is for scripts, which have the machine to themselves."""

    def room_for(self, cost: Cost) -> AbstractContextManager[None]:
        return nullcontext()

    def room_for_process(self) -> AbstractContextManager[None]:
        return nullcontext()

    def wait_for(self, ended: threading.Event, meanwhile: Callable[[], None]) -> bool:
        """Wait until another thread's work has `ended`. False means: do not wait, but do the work yourself."""
        while not ended.wait(LOOK_UP):
            checkpoint()
            meanwhile()
        return True

    def show(self, draw: Callable[[], None]) -> None:
        """Call `draw`, which shows how far some work has come."""
        draw()


doorman = Doorman()  # The server puts its own here.


def room_for(cost: Cost) -> AbstractContextManager[None]:
    """Wait until work of this `cost` may run."""
    return doorman.room_for(cost)


def room_for_process() -> AbstractContextManager[None]:
    """Wait until one more process may be started."""
    return doorman.room_for_process()
