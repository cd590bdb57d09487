"""Target: which language? Draw, type or open one, or bring a sample."""

import streamlit as st

from pages.ui.panels.target import drawn, expression, files, summary
from pages.ui.pipeline.families import target_inputs
from pages.ui.settings.language import SEED, TARGET
from pages.ui.settings.values import Settings
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls, frame, sidebar, text

TABS = {
    "draw": drawn.edit,
    "table": drawn.edit,
    "type": expression.type_one,
    "open": files.open_one,
    "sample": files.bring_a_sample,
}


def sidebar_of(s: Settings) -> sidebar.Sidebar:
    if s[TARGET] == "sample":
        return sidebar.Sidebar([sidebar.language(s), sidebar.sample(s)])
    return sidebar.Sidebar([sidebar.language(s)], has_seed=SEED in target_inputs(s))


def ways_and_summary(s: Settings) -> None:
    left, right = st.columns([2, 1], gap="medium")
    with left:
        tab = controls.tabs(SOURCE)
        with st.container(key=f"way-{tab}"), text.explained():
            TABS[tab](s)
    with right, text.explained():
        summary.summary(s)


frame.show(sidebar_of, ways_and_summary)
