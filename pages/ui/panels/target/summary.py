"""What the target is now, whichever way it was given."""

from contextlib import suppress
from typing import Any

import streamlit as st

from pages.ui import page_file
from pages.ui.figures import wording
from pages.ui.figures.wording import balance
from pages.ui.panels.target.drawn import own_drawing
from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.pipeline.samples import split
from pages.ui.settings.attachments import Attached
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, TEST_FILE, TRAIN_FILE, uses_drawing
from pages.ui.settings.values import Settings
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls, downloads, language, text
from pages.ui.widgets.text import diagram
from regkern_core import DFA, InputError, piecewise_obstacle
from regkern_core.dfa.alphabet import show_symbol
from regkern_core.dfa.subsets import Conversion
from regkern_core.formats import Drawing, to_json

_OPENED_IN: dict[Attached[Any], str] = {TRAIN_FILE: "sample", TEST_FILE: "sample", DRAWING: "open"}
_LEGIBLE_STATES = 12  # Larger diagrams are folded away: beside the canvas they are tiny, and slow every edit.


def _ask_for_missing_file(s: Settings) -> bool:
    """Whether the link names a file that this visitor lacks."""
    for slot, way in _OPENED_IN.items():
        if slot in target_inputs(s) and (wanted := s[slot]) and not wanted.present:
            text.heading("A file is missing")
            text.say(f"This link was made with “{wanted.name}”, which a link cannot hold. The other settings are kept.")
            if s[SOURCE] != way:
                controls.button("Open that file", {SOURCE: way}, "Go to where it is opened.", type="primary")
            return True
    return False


def _save_json(unfinished: Drawing) -> None:
    st.download_button(
        "Save as JSON",
        lambda: to_json(unfinished),
        "regkern-target.json",
        help="Only our JSON holds a drawing that is not finished.",
        on_click="ignore",
        icon=":material/download:",
        type="tertiary",
    )


def _next_steps(automaton: DFA | Drawing | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link(page_file("learn"), label="Learn it", icon=":material/school:", help="Train on this target.")
        if automaton:
            downloads.automaton_menu(automaton, "target")


def _conversion(s: Settings, drawing: Drawing) -> Conversion | None:
    """The DFA of the visitor's drawing; or, after saying what it still needs, none."""
    try:
        conversion = remember((_conversion, s[DRAWING]), lambda: drawing.to_dfa(limited=True))
        if conversion.dfa.alphabet:
            return conversion
        lack = "There are no arrows with symbols yet. Drag one from a state's rim, or add a symbol in the table."
    except InputError as error:
        lack = str(error) if drawing.states else "Add a state to begin."
    text.heading("My automaton", "not finished yet")
    text.say(lack)
    if drawing.states:
        _save_json(drawing)
    return None


def _diagrams(determinized: DFA, minimal: DFA) -> None:
    if determinized.n_states > minimal.n_states:
        diagram(determinized, 150)
        text.say("Minimising that gives:")
    language.piecewise_card(minimal, 190)


def _language(s: Settings, dfa: DFA, conversion: Conversion | None) -> None:
    title, notes = target(s).title, target(s).notes
    text.heading(title, wording.counted(dfa.n_states, "state") + " once minimised" * bool(conversion))
    language.examples(dfa, 5)
    symbols = [show_symbol(symbol)[:14] for symbol in dfa.alphabet[:12]] + ["…"] * (len(dfa.alphabet) > 12)
    text.say(f"The alphabet is {{{', '.join(symbols)}}}.")
    if conversion:
        text.say(" ".join(notes) or "It is deterministic, and no arrow is missing.")
    determinized = conversion.dfa if conversion and conversion.determinized else dfa
    if determinized.n_states <= _LEGIBLE_STATES:
        _diagrams(determinized, dfa)
    else:
        obstacle = remember((piecewise_obstacle, dfa), lambda: piecewise_obstacle(dfa))
        text.say("Not piecewise testable." if obstacle else "Piecewise testable.")
        fold = st.expander("The minimal DFA, and why", type="compact", key="diagrams", on_change="rerun")
        if fold.open:
            with fold:
                _diagrams(determinized, dfa)
    if dfa.n_states == 1:
        st.caption(f"It accepts {'every' if dfa.accepting[0] else 'no'} string, so there is nothing to learn yet.")


def summary(s: Settings) -> None:
    if _ask_for_missing_file(s):
        return
    if s[TARGET] == "sample" and not s[TRAIN_FILE]:
        text.heading("My sample", "none yet")
        text.say("Upload or paste one under Bring a sample.")
        return
    drawing = (own_drawing(s) or Drawing()) if uses_drawing(s) else None
    conversion = _conversion(s, drawing) if drawing else None
    if (attached := s[DRAWING]) and drawing and not attached.in_link:
        st.warning("This automaton is too large for a link, so a refresh would lose it. Save it as JSON to keep it.")
    if drawing and not conversion:
        return
    if dfa := target(s).dfa:
        _language(s, dfa, conversion)
    else:
        language.target_card(s)
    if s[TARGET] == "sample":
        with suppress(InputError):  # Its own tab and the Learn page say why.
            text.say(f"Training on {balance(split(s).train)}. Testing on {balance(split(s).test)}.")
    _next_steps(drawing or dfa)
