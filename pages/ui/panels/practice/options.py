"""What a student can do besides playing: get help, or start again."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from pages.ui.figures import practice_feedback as feedback
from pages.ui.figures.wording import plain
from pages.ui.panels.practice import moves
from pages.ui.pipeline.practice import work
from pages.ui.pipeline.practice.exercises import Exercise
from pages.ui.pipeline.practice.work import Attempt
from pages.ui.server import session
from pages.ui.widgets import blocks

_TIMES_CLOSED = "_practice_menu_closed"
_ANSWER_WIDTH = 420


def _item(label: str, explanation: str, key: str) -> bool:
    return st.button(label, help=explanation, key=f"practice-{key}", width="stretch")


def _close_menu() -> None:
    """A menu with a new key is a new menu, which starts closed."""
    st.session_state[_TIMES_CLOSED] = st.session_state.get(_TIMES_CLOSED, 0) + 1
    st.rerun()


def offer_help(task: Exercise, attempt: Attempt) -> None:
    """A hint and the answer, for the menu."""
    if attempt.saw_answer:
        with st.container(width=_ANSWER_WIDTH):
            blocks.show(feedback.answer(task, None), "answer")
        return
    with st.expander("A hint", type="compact"):
        st.write(plain(task.hint))
    st.button(
        "Show the answer",
        help="The exercise then does not count as solved.",
        width="stretch",
        on_click=moves.in_attempt,
        args=(lambda old: replace(old, saw_answer=True),),
    )


def menu(first: Callable[[], None] | None = None) -> None:
    """Options. `first` draws any that come before those which every game has."""
    with st.popover("Options", key=f"{moves.widget_key('options')}-{st.session_state.get(_TIMES_CLOSED, 0)}"):
        if first:
            first()
        if _item("Start this exercise again", "Your work on it is erased.", "again"):
            moves.make(lambda s: work.keeping(work.without_this(s)))
            _close_menu()
        has_others = bool(work.without_this(session.current()))
        if has_others and _item("Forget all other exercises", "Your work on them is erased.", "forget"):
            moves.make(lambda s: work.keeping(work.only_this(s)))
            _close_menu()
