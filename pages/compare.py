"""Compare: who wins, on this sample and over many seeds and settings?"""

import streamlit as st

from pages.ui.figures.race import conditions, noise_in_words
from pages.ui.panels.compare import settings, standings, sweep
from pages.ui.pipeline import sweeps
from pages.ui.pipeline.entrants import learnable
from pages.ui.pipeline.families import target
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import COMPARE_VIEW
from pages.ui.widgets import controls, frame, text


def chosen_view(s: Settings) -> None:
    sweep.open_chosen_run()
    view = s[COMPARE_VIEW]
    with st.container(horizontal=True, vertical_alignment="center", key="compare-top"):
        title = st.container()
        controls.tabs(COMPARE_VIEW)

    with st.container(key=f"view-{view}"):
        if view == "sweep":
            with title:
                varies_noise = any(axis.key == "noise" for axis in sweeps.chosen_axes(s))
                text.heading(target(s).title, "" if varies_noise else noise_in_words(s))
            sweep.show(s)
        else:
            with title:
                text.heading(target(s).title)
            learnable(s)  # A sample that nobody can learn from is refused once, here.
            st.caption(conditions(s))
            if view == "race":
                standings.standings(s)
            else:
                standings.automata(s)


frame.show(settings.sidebar_of, chosen_view)
