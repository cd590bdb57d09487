"""Compare: who wins on this very sample?"""

import streamlit as st

from pages.ui.figures.wording import balance
from pages.ui.panels.compare import race, standings
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.samples import split
from pages.ui.server import session
from pages.ui.settings.learner import EFFORT, LEARNER
from pages.ui.settings.views.compare import PATIENCE, RACE_VIEW
from pages.ui.widgets import controls, plots, sidebar, text

s = session.current()
sidebar.show(sidebar.language(s), sidebar.sample(s), sidebar.learners(s, ["svm"]))
title, effort, patience = st.columns([3, 1, 1.2], gap="medium")
with effort:
    controls.control(EFFORT, label="Search effort")
with patience:
    controls.control(PATIENCE)
with title:
    text.heading(target(s).title, about=f"Every learner gets the same {balance(split(s).train)}.")
runs.run(s.but({LEARNER: "majority"}))  # A sample that nobody can learn from is refused once, here.

view = controls.tabs(
    RACE_VIEW, [view for view in RACE_VIEW.options if view in ("race", "automata") or race.grid(s, view)]
)
with st.container(key=f"view-{view}"):
    if view == "race":
        standings.standings(s)
    elif view == "automata":
        standings.automata(s)
    else:
        race.along(s, view, race.RIVALS, plots.Live("rivals", 420))
