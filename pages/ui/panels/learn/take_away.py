"""Taking the experiment away: its automata, its strings, its numbers and its script."""

import pandas as pd
import streamlit as st

from pages.ui.figures.learn import timeline_charts
from pages.ui.figures.learn.player import compute
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.pipeline.script import script
from pages.ui.pipeline.timeline import moment
from pages.ui.settings.values import Settings
from pages.ui.widgets import downloads, text

_LONGEST_SCRIPT_SHOWN = 5000


def take_away(s: Settings) -> None:
    automata = {
        "target": ("The target", target(s).dfa),
        "recovered": ("The automaton that L* recovered", papers_outcome(s).recovery.dfa),
    }
    for voter in moment(s).voters[:1]:
        automata["heaviest"] = "The heaviest automaton", voter.dfa
    left, right = st.columns(2, gap="medium")
    with left:
        for name, (title, dfa) in automata.items():
            if dfa:
                text.heading(title)
                downloads.automaton_buttons(dfa, name)
        text.heading("Training strings")
        downloads.sample_buttons(runs.data(s).train, "train")
        text.heading("Test strings")
        downloads.sample_buttons(runs.data(s).test, "test")
    with right:
        text.heading("The curves")
        table = pd.DataFrame(timeline_charts.numbers(compute(s, breed=False).places))
        downloads.table_button("Accuracy and margin as CSV", table.drop(columns="position"), "timeline")
        text.heading("The experiment in Python")
        source = script(s)
        downloads.button("Script", lambda: source, "regkern-experiment.py")
        if len(source) < _LONGEST_SCRIPT_SHOWN:
            st.code(source, height=300)
