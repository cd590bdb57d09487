"""Links to exercises. They are made from the exercise alone, so they carry none of the visitor's other settings."""

from urllib.parse import urljoin

import streamlit as st

from pages.ui.figures.practice import NO_PROTECTION
from pages.ui.pipeline.practice.exercises import link_to, name_for
from pages.ui.settings.views.practice import GAME
from pages.ui.widgets import qr, text
from regkern_core import DFA

_WHAT_STUDENTS_DO = {
    "guess": "Students ask about strings, and get a counterexample to each wrong guess.",
    "beat": "Students see only labelled strings, and are scored against the kernel classifier.",
}


def _address(link: str) -> str:
    return urljoin(st.context.url or "", link)


def show(link: str) -> None:
    """A link that begins with a page's name, to copy or to scan."""
    st.code(_address(link), language=None, wrap_lines=True, height=90)
    qr.show(_address(link))


@st.dialog("Set as an exercise")
def _set(dfa: DFA) -> None:
    with st.container(key="set-exercise"), text.explained():
        name = name_for(dfa)
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
            games = list(_WHAT_STUDENTS_DO)
            game = st.radio(GAME.label, games, format_func=GAME.show, label_visibility="collapsed")
            link = link_to(game, name)
            about = "It opens in a new tab, as students will see it. From there you can add it to a lesson."
            st.link_button("Try it", _address(link), help=about, icon=":material/open_in_new:")
        st.caption(f"{_WHAT_STUDENTS_DO[game]} {NO_PROTECTION}")
        show(link)


def set_button(dfa: DFA) -> None:
    """The button that makes an exercise of the language of `dfa`."""
    about = "Get a link at which students find this language for themselves."
    if st.button("Set as an exercise", help=about, icon=":material/quiz:", type="tertiary"):
        _set(dfa)
