"""Telling one browser from another, by a random cookie. It says nothing about the person, and is never shown."""

import secrets

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "regkern"


def with_cookie(app: ASGIApp) -> ASGIApp:
    """`app`, giving a cookie to each browser that loads a page without one. It lasts until the browser is closed."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("content-type", "").startswith("text/html") or message["status"] == 304
                if is_page and COOKIE not in HTTPConnection(scope).cookies:
                    headers.append("set-cookie", f"{COOKIE}={secrets.token_hex(16)}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        await app(scope, receive, send_with_cookie if scope["type"] == "http" else send)

    return serve


def this_browser() -> str:
    """The secret name of the visitor's browser. If it refuses cookies, the name lasts only as long as the session."""
    if "_browser" not in st.session_state:
        cookie = st.context.cookies.get(COOKIE)
        st.session_state["_browser"] = cookie if isinstance(cookie, str) and cookie else secrets.token_hex(16)
    return str(st.session_state["_browser"])
