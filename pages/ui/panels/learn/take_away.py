"""Taking the experiment away."""

import streamlit as st

from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.pipeline.script import script
from pages.ui.settings.values import Settings
from pages.ui.widgets import downloads, text


def take_away(s: Settings) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        if known := target(s).dfa:
            text.heading("The target")
            downloads.automaton_buttons(known, "target")
        text.heading("The automaton that L* recovered")
        downloads.automaton_buttons(papers_outcome(s).recovery.dfa, "recovered")
        text.heading("Training strings")
        downloads.sample_buttons(runs.data(s).train, "train")
        text.heading("Test strings")
        downloads.sample_buttons(runs.data(s).test, "test")
    with right:
        text.heading("The experiment in Python")
        source = script(s)
        downloads.button("Script", lambda: source, "regkern-experiment.py")
        if len(source) < 5000:
            st.code(source, height=300)
