"""Making a move in a game: it goes into the link, or else the student is told why not."""

import zlib
from collections.abc import Callable

import streamlit as st

from pages.ui.pipeline.practice import work
from pages.ui.pipeline.practice.work import Attempt, Teaching
from pages.ui.server import session
from pages.ui.settings.values import Changes, Settings
from pages.ui.widgets import text
from regkern_core import InputError

_REFUSAL = "_practice_refusal"


def widget_key(name: str) -> str:
    """A key of the open exercise's own, so that nothing typed or drawn in one exercise turns up in another."""
    return f"practice-{name}-{zlib.crc32(work.key_of(session.current()).encode()):08x}"


def make(move: Callable[[Settings], Changes]) -> None:
    """Make the changes that `move` returns. If it refuses, keep the reason for `show_refusal`."""
    try:
        session.update(move(session.current()))
    except InputError as error:
        st.session_state[_REFUSAL] = str(error)


def was_refused() -> bool:
    return _REFUSAL in st.session_state


def in_attempt(move: Callable[[Attempt], Attempt]) -> None:
    make(lambda s: work.with_attempt(s, move(work.attempt(s))))


def in_teaching(move: Callable[[Teaching], Teaching]) -> None:
    make(lambda s: work.with_teaching(s, move(work.teaching(s))))


def show_refusal() -> None:
    """Why the last move was not made, if it was not."""
    with st.container():  # Always there, so that what follows keeps its place on the page.
        if refusal := st.session_state.pop(_REFUSAL, ""):
            text.refuse(InputError(refusal))
