"""Subsequences: what does the subsequence kernel learn, and what makes a language hard?"""

import streamlit as st

from pages.ui.panels.subsequences import views
from pages.ui.pipeline import runs
from pages.ui.server import session
from pages.ui.settings.views.subsequences import SUBSEQUENCE_VIEW
from pages.ui.widgets import controls, sidebar

view = controls.tabs(SUBSEQUENCE_VIEW)
s = runs.finished(session.current())
groups = [sidebar.language(s), sidebar.sample(s), sidebar.learners(s, ["subsequence", "svm"])]
sidebar.show(*(groups if view == "kernels" else []))
panel = {"pair": views.two_strings, "kernels": views.two_kernels, "hard": views.hardness}[view]
with st.container(key=f"view-{view}"):
    panel(s)
