"""The subsequence kernel on two strings, and against random automata."""

import streamlit as st

from pages.ui.figures import shared_subsequences, subsequence_weights
from pages.ui.figures.subsequences import WEIGHTS_SHOWN, kind_of_language
from pages.ui.panels.compare import sweep
from pages.ui.pipeline.subsequences import RIVALS, across, subsequence_run
from pages.ui.settings.values import Settings
from pages.ui.settings.views.subsequences import CONTAINS_ABC, EVEN_ONES, U, V
from pages.ui.widgets import blocks, controls, plots, text


def two_strings(s: Settings) -> None:
    text.heading(
        "Two strings are alike when they share many subsequences",
        about="A subsequence is what is left when some symbols are struck out: ac is one of abc. Counting the shared "
        "ones is a second way to measure likeness, and needs no automata.",
    )
    with st.container(horizontal=True):
        controls.control(U, width=300)
        controls.control(V, width=300)
    blocks.show(shared_subsequences.two_strings(s), "pair")


def two_kernels(s: Settings) -> None:
    text.heading(
        "Subsequences against random automata",
        about="Each subsequence gets a weight, and votes on the strings that contain it. Such a vote can describe only "
        "the piecewise-testable languages: those that are decided by which of finitely many subsequences a string has.",
    )
    left, right = st.columns([4, 5], gap="medium")
    with left:
        blocks.show(kind_of_language(s), "language")
        with text.explained():
            st.html(subsequence_weights.overall(subsequence_run(s), WEIGHTS_SHOWN))
    with right:
        with st.container(horizontal=True):
            controls.button("Try “contains a…b…c”", CONTAINS_ABC, "One subsequence decides this language.")
            controls.button("Try “even number of 1s”", EVEN_ONES, "No finite list of subsequences decides this one.")
        sweep.along(s, across(s), RIVALS, plots.Live("kernels", 370))
