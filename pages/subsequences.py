"""Subsequences: what does the subsequence kernel learn, and what makes a language hard?"""

import streamlit as st

from pages.ui.panels.subsequences import hardness, views
from pages.ui.pipeline.subsequences import RIVALS
from pages.ui.settings.values import Settings
from pages.ui.settings.views.subsequences import SUBSEQUENCE_VIEW
from pages.ui.widgets import controls, frame, sidebar

VIEWS = {"pair": views.two_strings, "kernels": views.two_kernels, "hard": hardness.show}


def sidebar_of(s: Settings) -> sidebar.Sidebar:
    if s[SUBSEQUENCE_VIEW] == "kernels":
        return sidebar.Sidebar([sidebar.language(s), sidebar.sample(s), sidebar.learners(s, RIVALS)])
    return sidebar.Sidebar(has_seed=s[SUBSEQUENCE_VIEW] == "hard")


def chosen_view(s: Settings) -> None:
    view = controls.tabs(SUBSEQUENCE_VIEW)
    with st.container(key=f"view-{view}"):
        VIEWS[view](s)


frame.show(sidebar_of, chosen_view)
