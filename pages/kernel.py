"""Kernel: why does counting automata measure similarity, and how good is the estimate?"""

import streamlit as st

from pages.ui.figures import geometry
from pages.ui.panels.kernel import counting, separation
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.server import session
from pages.ui.settings.learner import FEATURE_DRAW, LEARNER
from pages.ui.settings.views.kernel import KERNEL_N, KERNEL_VIEW, X, Y
from pages.ui.widgets import controls, plots, sidebar, text

s = runs.finished(session.current())
view = controls.tabs(KERNEL_VIEW)
groups = [sidebar.language(s), sidebar.sample(s), sidebar.learners(s, ["svm"])]
sidebar.show(*{"hand": [], "separable": groups[:1], "sums": []}.get(view, groups))
with st.container(key=f"view-{view}"):
    if view in ("hand", "estimate"):
        text.heading("Two strings are similar when many automata accept both")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            controls.control(X, width=220)
            controls.control(Y, width=220)
            if view == "estimate":
                controls.control(KERNEL_N, width=220)
            else:
                controls.redraw_button(FEATURE_DRAW, "Draw other automata")
        (counting.count_by_hand if view == "hand" else counting.exact_and_estimate)(s)
    elif view == "sample":
        text.heading(target(s).title, "as the random automata see its training strings")
        left, right = st.columns(2, gap="medium")
        with left:
            plots.show(geometry.gram_chart(s.but({LEARNER: "svm"})), "gram", 440)
        with right:
            plots.show(geometry.plane_chart(s.but({LEARNER: "svm"})), "plane", 440)
    else:
        (separation.why_separable if view == "separable" else separation.sums)(s)
