"""Recover: which automaton did the classifier learn? L*, step by step."""

import streamlit as st

from pages.ui.figures.recover import who_answers
from pages.ui.panels.recover import restart, result, stepping
from pages.ui.pipeline.recovery import asks_classifier
from pages.ui.settings.values import Settings
from pages.ui.settings.views.recover import AT_THE_START, METHOD, TEACHER
from pages.ui.widgets import controls, frame, sidebar, text


def sidebar_of(s: Settings) -> sidebar.Sidebar:
    groups = [sidebar.language(s)]
    if asks_classifier(s):
        groups += [sidebar.sample(s), sidebar.learner(s)]
    return sidebar.Sidebar(groups, also=AT_THE_START)


def recovery(s: Settings) -> None:
    restart.remember_place()
    with st.container(horizontal=True, vertical_alignment="bottom", key="recover-top"):
        text.heading("Which automaton was learned?")
        controls.tabs(METHOD, also=AT_THE_START, labelled=True)
        if TEACHER.when(s):
            controls.tabs(TEACHER, also=AT_THE_START, labelled=True)
    text.say(who_answers(s))
    with st.container(key=f"method-{s[METHOD]}"):
        if s[METHOD] == "lstar":
            stepping.show(s)
        else:
            result.show(s)


restart.if_the_recovery_changed()
frame.show(sidebar_of, recovery)
