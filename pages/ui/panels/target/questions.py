"""Asking what was meant, when an expression, a label or a file could be read in several ways."""

from collections.abc import Callable

import streamlit as st

from pages.ui.figures.wording import plain
from regkern_core.formats import Question, Reading

_NARROWEST_CHOICE = 230  # In pixels.


def ask(
    question: Question,
    key: str,
    choose: Callable[[Reading], None],
    illustrate: Callable[[Reading], None] | None = None,
    preface: str = "",
) -> None:
    """Show `question`, with a button for each reading that calls `choose`. `illustrate` shows what one would give."""
    st.info(plain(f"{preface} {question}"), icon=":material/help:")
    choices = st.grid(2, min_column_width=_NARROWEST_CHOICE) if illustrate else st.container(horizontal=True)
    with choices:
        for number, reading in enumerate(question.readings):
            with st.container(border=True) if illustrate else choices:
                st.button(plain(reading.meaning), key=f"{key}-{number}", on_click=choose, args=(reading,))
                if illustrate:
                    illustrate(reading)
