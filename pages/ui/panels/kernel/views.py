"""The six views of the Kernel page. Each lays out its controls and its figure."""

import streamlit as st

from pages.ui.figures import geometry, guarantees, kernel_counting, kernel_votes
from pages.ui.panels.kernel import formulas
from pages.ui.pipeline import kernel, runs
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.pipeline.guarantees import obstacle
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import FEATURE_DRAW, GENERATIONS
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import EPSILON, FIRST_DIVISOR, KERNEL_N, KERNEL_VIEW, RISK, SECOND_DIVISOR, X, Y
from pages.ui.widgets import blocks, controls, downloads, plots, sidebar, text


def sidebar_of(s: Settings) -> sidebar.Sidebar:
    view = s[KERNEL_VIEW]
    if view == "sample":
        return sidebar.Sidebar([sidebar.language(s), sidebar.sample(s), sidebar.learners(s, ["svm"])])
    if view == "bound":
        return sidebar.Sidebar([sidebar.language(s), sidebar.sample(s), sidebar.learner(s)])
    if view == "separable":
        return sidebar.Sidebar([sidebar.language(s)], has_seed=SEED in target_inputs(s))
    return sidebar.Sidebar(has_seed=view != "sums")


def by_hand(s: Settings) -> None:
    text.heading(
        "Two strings are alike when many automata accept both",
        about=f"That share is called their kernel. Here {kernel.COUNTED} automata of at most {kernel.COUNTED_STATES} "
        "states are drawn at random, and sorted by their answers.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.control(X, width=170)
        controls.control(Y, width=170)
        controls.button("Try a like pair", {X: "0110", Y: "1110"}, "They differ only in their first symbol.")
        controls.button("Try an unlike pair", {X: "0110", Y: "1"}, "They differ in their length and their ending.")
        controls.redraw_button(FEATURE_DRAW, "Draw again")
    blocks.show(kernel_counting.by_hand(s), "hand")
    formulas.show("hand")


def estimate(s: Settings) -> None:
    text.heading(
        "A random few can stand in for all automata",
        about="Past a few states, there are far too many automata to ask each whether it accepts both strings. As in "
        "an opinion poll, asking some at random comes close.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for field in X, Y, KERNEL_N, EPSILON, RISK:
            controls.control(field, width=145)
        controls.redraw_button(FEATURE_DRAW, "Draw again")
    blocks.show(kernel_counting.estimate(s), "estimate", chart_height=290)
    formulas.show("estimate")


def sample(s: Settings) -> None:
    text.heading(
        target(s).title,
        "as the random automata see its training strings, before any breeding",
        about="To the learner, a string is only the list of the automata's answers. It gives each automaton a weight, "
        "so that the vote leaves as much room as it can between the two classes. That room is the margin.",
    )
    run = kernel.papers_run(s)
    charts = {"gram": geometry.gram_chart(run), "plane": geometry.plane_chart(run)}
    for column, (key, chart) in zip(st.columns(2, gap="medium"), charts.items(), strict=True):
        with column:
            plots.show(chart, key, 390)
    formulas.show("sample")


def separable(s: Settings) -> None:
    text.heading(
        "Every regular language is a weighted vote",
        about="A string's score is the total weight of the voters that accept it, and a score above 0 means “in the "
        "language”. Here are weights that are never wrong.",
    )
    blocks.show(kernel_votes.perfect_vote(s), "separable")
    formulas.show("separable")


def sums(s: Settings) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text.heading(
            "Every weighted vote is a regular language",
            about="Run the voters side by side, and they are one automaton. These three read numbers in binary.",
        )
        controls.control(FIRST_DIVISOR, width=140)
        controls.control(SECOND_DIVISOR, width=140)
        downloads.automaton_menu(kernel.sum_of_languages(s).dfa, "sum")
    blocks.show(kernel_votes.sum_of_languages(s), "sums")
    formulas.show("sums")


def bound(s: Settings) -> None:
    blocks.show(guarantees.measured_and_proved(s), "bound", chart_height=290)
    if runs.generations_bred(s):
        controls.button("Go back to the random automata", {GENERATIONS: 0}, "Undo the breeding, on every page.")
    if not obstacle(s):
        formulas.show("bound")


VIEWS = {
    "hand": by_hand,
    "estimate": estimate,
    "sample": sample,
    "separable": separable,
    "sums": sums,
    "bound": bound,
}
