"""What makes a language hard: many languages of one size, learned while the visitor watches."""

import pandas as pd
import streamlit as st

from pages.ui.figures import hardness as figures
from pages.ui.figures.experiments import findings_table
from pages.ui.pipeline import subsequences
from pages.ui.pipeline.subsequences import Language
from pages.ui.server import session
from pages.ui.settings.attachments import attach_drawing
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING
from pages.ui.settings.values import Settings
from pages.ui.settings.views.subsequences import BOTH_CLASSES, CHOSEN, HARD_STATES, MEASURE, TRAIT
from pages.ui.widgets import controls, plots, text, trials
from regkern_core.formats import Drawing, layout

_CARDS_HEIGHT = 300  # Shared by the diagrams of two cards, or of three.


def _choose(point: plots.Point) -> None:
    """A dot was clicked. The dots are in the order of the languages, which are numbered from 1."""
    session.update({CHOSEN: point.place + 1})


def _card(s: Settings, language: Language, height: int) -> None:
    drawing = attach_drawing(layout(Drawing.from_dfa(language.dfa)))
    label = "Make it the target"
    if s[DRAWING] not in (None, drawing):
        label += ", in place of my automaton"
    if s[TARGET] == "drawn" and s[DRAWING] == drawing:
        label = "It is the target"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(figures.card_title(language))
        controls.button(
            label,
            {TARGET: "drawn", DRAWING: drawing, **BOTH_CLASSES},
            "It becomes “My automaton” on every page. The browser's Back undoes this.",
            key=f"adopt-{language.role}",
            type="tertiary",
            icon=":material/flag:",
        )
    text.diagram(language.dfa, height)


def _findings(s: Settings, table: pd.DataFrame) -> None:
    fold = st.expander("Does this agree with Chaudhary's report?", type="compact", key="findings", on_change="rerun")
    if not fold.open:
        return
    with fold:
        st.html(findings_table(subsequences.hardness(s).findings(table)))
        st.caption(
            "A support vector is a support string. These traits go together, so a correlation does not name the "
            "cause: a finite language has no self-loops, and few distinct strings to be support strings. Swapping the "
            "classes swaps the sink and changes nothing else."
        )


def show(s: Settings) -> None:
    experiment = subsequences.hardness(s)
    text.heading(
        "Languages of one size are not equally hard",
        about=f"The subsequence kernel learns each of many random languages from {experiment.m} strings. Its vote "
        "rests on only some of those, the support strings, and a hard language needs more of them.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for field in HARD_STATES, MEASURE, TRAIT, CHOSEN:
            controls.control(field, width=155)
        progress = st.container()
    left, right = st.columns(2, gap="medium")
    with left:
        live = plots.Live("hardness", 340)

    finished = None
    with progress:
        for table, is_last in trials.tables(experiment):
            if is_last:
                finished = table
            else:
                live.update(figures.scatter(s, table))
    if finished is None:
        return
    live.finish(figures.scatter(s, finished), on_pick=_choose)
    languages = subsequences.picked_languages(s, finished)
    with right:
        for language in languages:
            _card(s, language, _CARDS_HEIGHT // len(languages))
    _findings(s, finished)
