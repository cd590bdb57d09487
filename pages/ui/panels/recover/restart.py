"""A step and a chosen hypothesis belong to one recovery, so another recovery starts from the beginning."""

import streamlit as st

from pages.ui.pipeline.recovery import recovery_inputs
from pages.ui.server import adapter, session
from pages.ui.settings.views.recover import AT_THE_START

_LAST_SEEN = "_recovery_seen"


def remember_place() -> None:
    """Note which recovery the visitor is looking at, and where in it."""
    s = session.current()
    st.session_state[_LAST_SEEN] = s.only(recovery_inputs(s)), s.only(AT_THE_START)


def if_the_recovery_changed() -> None:
    """Start again if it was changed on another page. A link, or the browser's Back, brings a place of its own."""
    s = session.current()
    if _LAST_SEEN in st.session_state and not adapter.went_back():
        recovery, place = st.session_state[_LAST_SEEN]
        if recovery != s.only(recovery_inputs(s)) and place == s.only(AT_THE_START):
            session.update(AT_THE_START)
            session.write_link()
