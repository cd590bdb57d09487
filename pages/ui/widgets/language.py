"""The target on a page: its diagram, some strings, and what kind of language it is."""

from collections.abc import Iterable, Sequence

import streamlit as st

from pages.ui.figures import language, target
from pages.ui.figures.wording import Html
from pages.ui.settings.values import Settings
from regkern_core import DFA


def show(blocks: Iterable[Html]) -> None:
    """Put blocks of our own HTML on the page."""
    for block in blocks:
        if "<svg" in block:
            st.markdown(block, unsafe_allow_html=True)  # `st.html` removes SVG.
        else:
            st.html(block)


def examples(dfa: DFA, count: int = 6) -> None:
    """The shortest strings that `dfa` accepts and rejects."""
    st.html(language.examples(dfa, count))


def target_card(s: Settings, height: int = 200) -> None:
    """The target at a glance."""
    show(target.card(s, height))


def piecewise_card(dfa: DFA, height: int = 200, names: Sequence[str] = ()) -> None:
    """Whether a minimal `dfa` is piecewise testable, with the cycle or fork that shows why not."""
    show(language.piecewise_verdict(dfa, height, names))
