"""Draw and Table: the target in the editor."""

import streamlit as st

from pages.ui.figures.wording import counted
from pages.ui.pipeline.drawings import count_arrows, laid_out
from pages.ui.pipeline.families import target
from pages.ui.pipeline.own_files import as_target
from pages.ui.pipeline.own_languages import own_drawing
from pages.ui.server import session
from pages.ui.settings.attachments import attach_drawing
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import uses_drawing
from pages.ui.settings.values import Settings
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls
from pages.ui.widgets.editor import MOST_ARROWS, editor
from regkern_core import DFA, InputError
from regkern_core.formats import Drawing


def adopt(drawing: Drawing) -> None:
    """Make `drawing` the visitor's own, and the target."""
    session.update(as_target(session.current(), attach_drawing(drawing)))


def _chosen_language(s: Settings) -> DFA | None:
    """The target's DFA, if there is one and it is not the visitor's own."""
    if uses_drawing(s):
        return None
    try:
        return target(s).dfa
    except InputError:  # The summary says why.
        return None


def _offer_both(own: Drawing, chosen: Drawing | None) -> None:
    """`chosen` is `None` if the language is too large to edit."""
    size = counted(len(own.states), "state")
    st.info(f"This is the language that you chose. You also have an earlier drawing, of {size}. Which will you edit?")
    with st.container(horizontal=True):
        controls.button("Back to my drawing", {TARGET: "drawn"}, "Make your drawing the target again.")
        if chosen:
            explanation = "Your earlier drawing gives way to this one."
            st.button("Replace it with this language", help=explanation, on_click=adopt, args=(chosen,))


def edit(s: Settings) -> None:
    """The editor, with the chosen language in it or else the visitor's own drawing."""
    own = own_drawing(s) or Drawing()
    chosen = _chosen_language(s)
    would_lose_own = chosen is not None and len(own.states) > 0
    n_arrows = count_arrows(chosen) if chosen else len(own.arrows)
    drawing = None
    if n_arrows <= MOST_ARROWS:
        drawing = laid_out(chosen) if chosen else own

    with st.container():  # Always there, so that the editor keeps its place on the page.
        if would_lose_own:
            _offer_both(own, drawing)
    if drawing is None:
        st.info(f"This automaton has {n_arrows:,} arrows, and the editor takes {MOST_ARROWS:,}.")
        if not would_lose_own:
            st.button("Start a new drawing", help="It replaces this automaton.", on_click=adopt, args=(Drawing(),))
        return
    is_borrowed = drawing is not own_drawing(s)
    editor("target-editor", drawing, adopt, view=s[SOURCE], borrowed=is_borrowed, locked=would_lose_own)
    if not uses_drawing(s) and not would_lose_own:
        st.caption("Change anything, and this becomes your own automaton: the target on every page.")
