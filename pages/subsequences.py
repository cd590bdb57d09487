"""Subsequences: what does the subsequence kernel learn, and what makes a language hard?"""

import streamlit as st

from pages.ui.panels.subsequences import hardness, views
from pages.ui.server import session
from pages.ui.settings.views.subsequences import SUBSEQUENCE_VIEW
from pages.ui.widgets import controls

view = controls.tabs(SUBSEQUENCE_VIEW)
show = {"pair": views.two_strings, "kernels": views.two_kernels, "hard": hardness.show}[view]
with st.container(key=f"view-{view}"):
    show(session.current())
