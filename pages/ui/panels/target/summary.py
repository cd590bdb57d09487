"""What the target is now, whichever way it was given."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from pages.ui import page_file
from pages.ui.figures import diagrams
from pages.ui.figures import target as figures
from pages.ui.figures.wording import Html, balance
from pages.ui.panels.target.drawn import adopt
from pages.ui.panels.target.questions import ask
from pages.ui.pipeline.drawings import answered
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.pipeline.own_languages import conversion, drawing_question, own_drawing
from pages.ui.pipeline.samples import split
from pages.ui.settings.attachments import Attached
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, TEST_FILE, TRAIN_FILE, uses_drawing
from pages.ui.settings.values import Settings
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import blocks, controls, downloads, exercise_links, keeper, text
from regkern_core import DFA, InputError
from regkern_core.formats import Drawing, Reading, UnclearAlphabet, to_json

_OPENED_IN: dict[Attached[Any], str] = {TRAIN_FILE: "sample", TEST_FILE: "sample", DRAWING: "open"}
_LEGIBLE_STATES = 12  # Larger diagrams are folded away: beside the canvas they are tiny, and slow every edit.
_DIAGRAM_HEIGHT = 190


def _ask_for_missing_file(s: Settings) -> bool:
    """Whether the link names a file that this visitor lacks."""
    for slot, tab in _OPENED_IN.items():
        wanted = s[slot]
        if wanted and not wanted.present and slot in target_inputs(s):
            text.heading("A file is missing")
            text.say(f"This link was made with “{wanted.name}”, which a link cannot hold. The other settings are kept.")
            if s[SOURCE] != tab:
                controls.button("Open that file", {SOURCE: tab}, "Go to where it is opened.", type="primary")
            return True
    return False


def _say_where_it_is_kept(s: Settings) -> None:
    attached = s[DRAWING]
    if attached is None or attached.in_link:
        return
    if keeper.was_refused(DRAWING):
        st.warning("This automaton is too large for a link, and your browser would not keep it. Save it as JSON.")
    else:
        st.caption("It is too large for a link, so this browser keeps it. To share it, save it as JSON.")


def _ask_about_labels(s: Settings, drawing: Drawing) -> bool:
    """Ask any question that the drawing's labels raise. True if it has no language until that is answered."""

    def choose(reading: Reading) -> None:
        adopt(answered(drawing, reading))

    question = drawing_question(s)
    if question:
        ask(question, "label-reading", choose)
    if isinstance(question, UnclearAlphabet):
        st.caption("Or give each symbol a column, in the Table tab.")
        return True
    return False


def _what_it_lacks(s: Settings, drawing: Drawing) -> str:
    """Why the drawing is not a target yet, or "" if it is one."""
    if not drawing.states:
        return "Add a state to begin."
    try:
        if not conversion(s).dfa.alphabet:
            return "There are no arrows with symbols yet. Drag one from a state's rim, or add a symbol in the table."
    except InputError as error:
        return str(error)
    return ""


def _is_finished(s: Settings) -> bool:
    """Whether the visitor's drawing has a language. If not, say what it still needs."""
    drawing = own_drawing(s) or Drawing()
    awaits_answer = bool(drawing.states) and _ask_about_labels(s, drawing)
    lack = _what_it_lacks(s, drawing)
    if not lack:
        return True
    if not awaits_answer:
        text.heading("My automaton", "not finished yet")
        text.say(lack)
    if drawing.states:
        about = "Only our JSON holds a drawing that is not finished."
        downloads.button("Save as JSON", lambda: to_json(drawing), "regkern-target.json", help=about, type="tertiary")
        _say_where_it_is_kept(s)
    return False


def _folded(label: str, key: str, contents: Callable[[], list[Html]]) -> None:
    """Blocks that are worked out only if somebody unfolds them."""
    fold = st.expander(label, type="compact", key=key, on_change="rerun")
    if fold.open:
        with fold:
            blocks.show(contents(), key)


def _describe(s: Settings, dfa: DFA) -> None:
    text.say(figures.alphabet_sentence(dfa.alphabet))
    if s[TARGET] == "drawn":
        text.say(" ".join(target(s).notes) or "It is deterministic, and no arrow is missing.")
    elif s[TARGET] == "sample":
        text.say(" ".join(target(s).notes) or "Your automaton agrees with every label.")
    if dfa.n_states == 1:
        text.say(f"It accepts {'every' if dfa.accepting[0] else 'no'} string, so there is nothing to learn yet.")

    if dfa.n_states <= _LEGIBLE_STATES:
        blocks.show([figures.minimal_diagram(s, _DIAGRAM_HEIGHT)], "minimal")
    else:
        _folded("The minimal DFA", "minimal", lambda: [figures.minimal_diagram(s)])
    if uses_drawing(s) and conversion(s).determinized and conversion(s).dfa.n_states > dfa.n_states:
        _folded("The DFA before it was minimised", "determinised", lambda: [diagrams.diagram(conversion(s).dfa)])
    _folded("Is it piecewise testable?", "piecewise", lambda: figures.piecewise(s))


def _next_steps(automaton: DFA | Drawing | None, dfa: DFA | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link(page_file("learn"), label="Learn it", icon=":material/school:", help="Train on this target.")
        if automaton:
            downloads.automaton_menu(automaton, "target")
        if dfa:
            exercise_links.set_button(dfa)


def summary(s: Settings) -> None:
    """The target, or what is still needed to make one."""
    if _ask_for_missing_file(s):
        return
    if s[TARGET] == "sample" and not s[TRAIN_FILE]:
        text.heading("My sample", "none yet")
        text.say("Upload or paste one under Bring a sample.")
        return
    if uses_drawing(s) and not _is_finished(s):
        return

    blocks.show([figures.headline(s), figures.examples(s)], "summary")
    dfa = target(s).dfa
    if dfa:
        _describe(s, dfa)
    if s[TARGET] == "sample":
        with suppress(InputError):  # The Learn page says why.
            text.say(f"Training on {balance(split(s).train)}. Testing on {balance(split(s).test)}.")
    _next_steps(own_drawing(s) if uses_drawing(s) else dfa, dfa)
    if uses_drawing(s):
        _say_where_it_is_kept(s)
