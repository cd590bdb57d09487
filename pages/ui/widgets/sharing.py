"""The current view as a link and a QR code."""

from urllib.parse import urlencode

import streamlit as st

from pages.ui.figures.wording import plain
from pages.ui.pipeline.links import to_query
from pages.ui.server import session
from pages.ui.settings.attachments import Attachment
from pages.ui.settings.views.lesson import PRESENT, WHICH
from pages.ui.widgets import qr


# A dialog, because a popover is placed before it is filled, and so can open off the bottom of the window.
@st.dialog("Share this view")
def _share() -> None:
    s = session.own().without([PRESENT])  # The room's phones are not projectors.
    query = to_query(s, session.page())
    query.pop(PRESENT.key, None)
    url = f"{st.context.url or ''}?{urlencode(query)}"
    st.code(url, language=None, wrap_lines=True, height=90)
    if session.page() == "lesson" and s[WHICH] != "main":
        st.warning("Your own lesson is in this browser only. Start RegKern with `--lesson` to give it to a class.")
    held = [value for value in s.changed().values() if isinstance(value, Attachment) and not value.in_link]
    if held:
        names = " and ".join(value.name for value in held)
        st.warning(plain(f"A link cannot hold {names}. Whoever opens it is asked for the file, so send that too."))
    qr.show(url)


def link_button() -> None:
    if st.button("Link", icon=":material/link:", key="share", help="Share this view."):
        _share()
