"""The recovered automaton beside the target, and the chart on which another hypothesis can be chosen."""

import streamlit as st

from pages.ui.figures import fidelity
from pages.ui.figures import recover as figures
from pages.ui.figures.wording import plain
from pages.ui.pipeline import recovery
from pages.ui.server import session
from pages.ui.settings.values import Settings
from pages.ui.settings.views.recover import HYPOTHESIS
from pages.ui.widgets import blocks, controls, downloads, plots, text

_CHART_HEIGHT = 230
_DIAGRAM_HEIGHT = 270


def _choose(point: plots.Point) -> None:
    session.update({HYPOTHESIS: point.place + 1})


def _list(s: Settings, shown: int) -> None:
    """The same choice as a list, for the keyboard and for points that overlap."""
    hypotheses = recovery.outcome(s).recovery.hypotheses
    key = controls.widget_key(HYPOTHESIS)
    st.session_state[key] = shown
    st.selectbox(
        HYPOTHESIS.label,
        range(1, len(hypotheses) + 1),
        format_func=lambda number: f"Hypothesis {number}: {fidelity.summary(hypotheses[number - 1])}",
        key=key,
        on_change=lambda: session.update({HYPOTHESIS: st.session_state[key]}),
        label_visibility="collapsed",
    )


def show(s: Settings) -> None:
    choice = recovery.chosen(s)
    has_chart = recovery.asks_classifier(s)
    target_card = figures.target_card(s, _DIAGRAM_HEIGHT)
    st.html(figures.result_line(s))
    columns = iter(st.columns([True, bool(target_card), has_chart].count(True), gap="medium"))
    with next(columns):
        blocks.show(figures.recovered_card(s, _DIAGRAM_HEIGHT), "recovered")
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            if has_chart:
                _list(s, choice.number)
            downloads.automaton_menu(choice.hypothesis.dfa.minimize(), "recovered")
    if target_card:
        with next(columns):
            blocks.show(target_card, "target")
    if has_chart:
        with next(columns):
            text.heading("Size against fidelity", "Click a point")
            plots.show(fidelity.fidelity_chart(s), "fidelity", _CHART_HEIGHT, on_pick=_choose)
    st.caption(plain(figures.footnote(s)))
