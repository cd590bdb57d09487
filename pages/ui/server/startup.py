"""What happens once for the server.

The inner loops are compiled at the first start, and loaded from disk at later ones. Those of the first page come
first. The rest are compiled by a second process, because the compiler would keep the interpreter from the visitors.
"""

import gc
import subprocess
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

import psutil
import streamlit as st
from numba.core.event import install_recorder
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from pages.ui import ASSETS
from pages.ui.pipeline import admission, warm_up
from pages.ui.pipeline.cache import forget_everything
from pages.ui.server import adapter, browsers, memory, scripts, session, sockets, uploads, visits

MIDDLEWARE = [Middleware(browsers.with_cookie), Middleware(uploads.in_turn), Middleware(scripts.sent_once)]

_SHOWS_TIMES = ("compare",)  # These pages wait for every loop, or they would count compiling as learning.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # At Python's 700, the collector keeps walking through the whole cache.
_BLINK = 0.7  # Seconds. A shorter wait needs no explanation.

_first_page_ready = threading.Event()
_all_ready = threading.Event()
_stopping = threading.Event()


def _compile_in_another_process() -> None:
    command = [sys.executable, "-m", warm_up.__name__]
    with subprocess.Popen(command, cwd=ASSETS.parent) as process:
        with suppress(psutil.Error):
            psutil.Process(process.pid).nice(psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 10)
        while process.poll() is None:
            if _stopping.wait(0.1):
                process.kill()


def _warm_up() -> None:
    try:
        with install_recorder("numba:compile") as compiled:
            warm_up.first_page()
        _first_page_ready.set()
        if compiled.buffer:
            _compile_in_another_process()
        warm_up.everything_else()
        if compiled.buffer:
            forget_everything()  # The times of the runs so far may include compiling.
        gc.freeze()  # What is loaded by now stays for good, so the collector need not look at it again.
    finally:
        _first_page_ready.set()
        _all_ready.set()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Set the server up, before its first visitor."""
    admission.doorman = visits.ServerDoorman()
    adapter.let_panels_interrupt()
    adapter.spare_file_descriptors()
    adapter.let_runs_overlap()
    adapter.send_in_bundles()
    adapter.read_the_theme_once()
    adapter.never_look_up_public_address()
    sockets.allow_more_connections()
    sockets.send_without_delay()
    memory.return_freed_memory()
    # Visitors run side by side on threads: BLAS must not add its own, and none may keep the interpreter long.
    sys.setswitchinterval(0.001)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with threadpool_limits(1):
        _warming().start()
        try:
            yield
        finally:
            _stopping.set()


@cache
def _warming() -> threading.Thread:
    return threading.Thread(target=_warm_up, daemon=True)


def wait_until_compiled() -> None:
    """Wait for the loops that this page needs, and give the visitor something to read meanwhile."""
    place = st.empty()
    ready = _all_ready if session.page() in _SHOWS_TIMES else _first_page_ready
    if not _warming().is_alive() or ready.wait(_BLINK):
        return
    place.markdown((ASSETS / "first_start.md").read_text(encoding="utf-8"), width=720)
    while not ready.wait(admission.LOOK_UP):
        adapter.stop_if_superseded()
    place.empty()
