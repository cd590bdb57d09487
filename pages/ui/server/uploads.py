"""Making large uploads wait while memory is short. Streamlit holds each one whole until a page has read it."""

import asyncio
import time

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.ui.pipeline.admission import LOOK_UP
from pages.ui.server import memory
from regkern_core import limits

_COPIES = 3  # Of an upload, while it is being received and unpacked.
_ALWAYS_FITS = 2**20
_CEILING = 1200 * 2**20  # A little above the waterline, so that an upload need not wait for ordinary jobs.
PATIENCE = 120  # Seconds.


def in_turn(app: ASGIApp) -> ASGIApp:
    """`app`, reading the body of a large request only once there is room for it."""
    arriving = 0

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal arriving
        length = Headers(scope=scope).get("content-length", "") if scope["type"] == "http" else ""
        if not length.isdecimal() or int(length) <= _ALWAYS_FITS:
            await app(scope, receive, send)
            return
        needed = _COPIES * min(int(length), limits.AUTOMATON_BYTES.most)  # Streamlit refuses what is larger.
        deadline = time.monotonic() + PATIENCE
        while memory.in_use() + arriving + needed > _CEILING:
            if time.monotonic() > deadline:
                await PlainTextResponse("The server is full. Try again soon.", 503)(scope, receive, send)
                return
            await asyncio.sleep(LOOK_UP)
        arriving += needed
        try:
            await app(scope, receive, send)
        finally:
            arriving -= needed

    return serve
