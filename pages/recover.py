"""Recover: which automaton did the classifier learn? L*, step by step."""

import streamlit as st

from pages.ui.figures.recover import who_answers
from pages.ui.panels.recover import restart, result, stepping
from pages.ui.pipeline.recovery import asks_classifier
from pages.ui.server import session
from pages.ui.settings.views.recover import AT_THE_START, METHOD, TEACHER
from pages.ui.widgets import controls, sidebar, text

restart.if_the_recovery_changed()
s = session.current()
groups = [sidebar.language(s)]
if asks_classifier(s):
    groups += [sidebar.sample(s), sidebar.learner(s)]
sidebar.show(*groups, also=AT_THE_START)

with st.container(horizontal=True, vertical_alignment="bottom", key="recover-top"):
    text.heading("Which automaton was learned?")
    controls.tabs(METHOD, also=AT_THE_START, labelled=True)
    if TEACHER.when(s):
        controls.tabs(TEACHER, also=AT_THE_START, labelled=True)
text.say(who_answers(s))

if s[METHOD] == "lstar":
    stepping.panel()
else:
    result.panel()
