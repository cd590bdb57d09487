"""Draw and Table: the target in the editor."""

from typing import Any

import streamlit as st

from pages.ui.figures import wording
from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.families import target
from pages.ui.server import session
from pages.ui.settings.attachments import Attachment, attach_drawing
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, uses_drawing
from pages.ui.settings.values import Settings
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls
from pages.ui.widgets.editor import MOST_ARROWS, editor
from regkern_core import DFA, InputError
from regkern_core.formats import Drawing, placed


def as_target(s: Settings, drawing: Attachment[Drawing]) -> dict[Any, Any]:
    """The changes that make `drawing` the target. A sample whose target it is stays in use."""
    return {DRAWING: drawing} if uses_drawing(s) else {DRAWING: drawing, TARGET: "drawn"}


def _adopt(drawing: Drawing) -> None:
    session.update(as_target(session.current(), attach_drawing(drawing)))


def own_drawing(s: Settings) -> Drawing | None:
    return attached.content if (attached := s[DRAWING]) else None


def _chosen_language(s: Settings) -> DFA | None:
    """The target, if there is one and it is not the visitor's drawing."""
    try:
        return None if uses_drawing(s) else target(s).dfa
    except InputError:  # The summary says why.
        return None


def _offer_both(own: Drawing, chosen: Drawing) -> None:
    size = wording.counted(len(own.states), "state")
    st.info(f"This is the language that you chose. You also have an earlier drawing, of {size}. Which will you edit?")
    with st.container(horizontal=True):
        controls.button("Back to my drawing", {TARGET: "drawn"}, "Make your drawing the target again.")
        explanation = "Your earlier drawing gives way to this one."
        st.button("Replace it with this language", help=explanation, on_click=_adopt, args=(chosen,))


def edit(s: Settings) -> None:
    own, chosen = own_drawing(s), _chosen_language(s)
    drawing = remember((placed, chosen), lambda: placed(chosen)) if chosen else own or Drawing()
    at_stake = own if chosen and own and own.states else None
    with st.container():  # Always there, so that the editor keeps its place on the page.
        if at_stake:
            _offer_both(at_stake, drawing)
    if len(drawing.arrows) > MOST_ARROWS:
        st.info(f"This automaton has {len(drawing.arrows):,} arrows, and the editor takes {MOST_ARROWS:,}.")
        if not at_stake:
            st.button("Start a new drawing", help="It replaces this automaton.", on_click=_adopt, args=(Drawing(),))
        return
    editor("target-editor", drawing, _adopt, view=s[SOURCE], borrowed=drawing is not own, locked=at_stake is not None)
    if not uses_drawing(s) and not at_stake:
        st.caption("Change anything, and this becomes your own automaton: the target on every page.")
