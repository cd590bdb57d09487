"""A link as a QR code, for the phones in the room."""

from urllib.parse import urlsplit

import segno
import streamlit as st

_LONGEST_LINK = 2000


def show(url: str) -> None:
    """The code, or why there is none."""
    if urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1", None):
        st.caption("Only this machine can open it: `--room` lets a class in.")
    elif len(url) <= _LONGEST_LINK:
        code = segno.make(url, error="l", micro=False)
        st.html(f'<img class="qr" alt="The link as a QR code" src="{code.png_data_uri(scale=8)}">')
    else:
        st.caption("This link is too long for a QR code.")
