"""Sending our browser code cheaply.

Streamlit would compress Plotly's 5 MB afresh for every request, and gives browsers no reason to keep it. The address
of each of our scripts holds its version, so it can be compressed once and kept for good.
"""

import asyncio

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_CAPACITY = 24 * 2**20


def _is_ours(scope: Scope) -> bool:
    is_get = scope["type"] == "http" and scope["method"] == "GET"
    return is_get and "/component/" in scope["path"] and scope["path"].endswith(".js")


def _size(messages: list[Message]) -> int:
    return sum(1000 + len(message.get("body", b"")) for message in messages)


def sent_once(app: ASGIApp) -> ASGIApp:
    """`app`, asked only once for each script, and telling browsers that they need not ask again."""
    replies: LRUCache[tuple[str, bool], list[Message]] = LRUCache(_CAPACITY, getsizeof=_size)
    one_at_a_time = asyncio.Lock()

    async def reply_to(scope: Scope, receive: Receive) -> list[Message]:
        key = scope["path"], "gzip" in Headers(scope=scope).get("accept-encoding", "")
        messages: list[Message] = []

        async def record(message: Message) -> None:
            messages.append(message)

        async with one_at_a_time:
            if key in replies:
                return replies[key]
            await app(scope, receive, record)
            if messages[0]["status"] == 200:
                headers = MutableHeaders(scope=messages[0])
                headers["cache-control"] = "public, max-age=31536000, immutable"
                del headers["set-cookie"]
                replies[key] = messages
        return messages

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_ours(scope):
            await app(scope, receive, send)
            return
        for message in await reply_to(scope, receive):
            await send(dict(message))

    return serve
