"""Recover: which automaton did the classifier learn? L*, step by step."""

import streamlit as st

from pages.ui.figures import wording
from pages.ui.panels.learn import score
from pages.ui.panels.recover import steps
from pages.ui.pipeline.families import target
from pages.ui.pipeline.recovery import outcome
from pages.ui.server import session
from pages.ui.settings.views.recover import STEP, TEACHER
from pages.ui.widgets import controls, downloads, sidebar, text
from pages.ui.widgets.text import diagram

s = session.current()
sidebar.show(sidebar.language(s), sidebar.sample(s), sidebar.learner(s))
with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
    with st.container(width="content"):
        text.heading("Which automaton was learned?", about="L* questions a teacher until it can draw one.")
    controls.tabs(TEACHER, also={STEP: 1}, labelled=True)

recovery, budget, difference = outcome(s)
steps.stepper(recovery, STEP, s[STEP])

st.divider()
score.recovery_note(s)
shown = {"Recovered": recovery.dfa.minimize(), "Target": target(s).dfa}
for column, (name, dfa) in zip(st.columns(2, gap="medium"), shown.items(), strict=True):
    if dfa is not None:
        with column:
            text.heading(name, wording.counted(dfa.n_states, "state"))
            readable = difference is not None and set(difference) <= set(dfa.alphabet)
            diagram(dfa, 300, dfa.path(difference or "") if readable else ())
            downloads.automaton_menu(dfa, name.lower())
st.caption(f"L* has a budget of {budget}. Agreeing on some strings is not equivalence, so that is decided exactly.")
