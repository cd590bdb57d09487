"""What a student can do besides playing: get help, start again, and go on."""

from dataclasses import replace

import streamlit as st

from pages.ui.figures.wording import plain
from pages.ui.panels.practice import moves
from pages.ui.pipeline.practice import progress, work
from pages.ui.pipeline.practice.exercises import Exercise
from pages.ui.server import session

_MENU = "practice-options"


def _item(label: str, explanation: str, key: str) -> bool:
    return st.button(label, help=explanation, key=f"practice-{key}", width="stretch")


def _close_menu() -> None:
    """A menu with a new key is a new menu, which starts closed."""
    st.session_state[f"_{_MENU}"] = st.session_state.get(f"_{_MENU}", 0) + 1
    st.rerun()


def menu(unsolved: Exercise | None = None) -> None:
    """Options. For an exercise that is `unsolved` they include help, unless somebody set it."""
    with st.popover("Options", key=f"{moves.widget_key('options')}-{st.session_state.get(f'_{_MENU}', 0)}"):
        if unsolved and not unsolved.was_set:
            with st.expander("A hint", type="compact"):
                st.write(plain(unsolved.hint))
            if _item("Show the answer", "The exercise then does not count as solved.", "give-up"):
                moves.in_attempt(lambda old: replace(old, saw_answer=True))
                _close_menu()
        if _item("Start this exercise again", "Your work on it is erased.", "again"):
            moves.make(lambda s: work.keeping(work.without_this(s)))
            _close_menu()
        has_others = bool(work.without_this(session.current()))
        if has_others and _item("Forget all other exercises", "Your work on them is erased.", "forget"):
            moves.make(lambda s: work.keeping(work.only_this(s)))
            _close_menu()


def move_to(name: str) -> None:
    moves.make(lambda s: progress.moving_to(s, name))


def next_button() -> None:
    name = progress.next_on_the_ladder(session.current())
    if name:
        st.button("Next exercise", type="primary", key="practice-next", on_click=move_to, args=(name,))
