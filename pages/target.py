"""Target: which language? Draw, type or open one, or bring a sample."""

import streamlit as st

from pages.ui.panels.target import drawn, expression, files, summary
from pages.ui.pipeline.families import target_inputs
from pages.ui.server import session
from pages.ui.settings.language import SEED, TARGET
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls, sidebar, text

TABS = {
    "draw": drawn.edit,
    "table": drawn.edit,
    "type": expression.type_one,
    "open": files.open_one,
    "sample": files.bring_a_sample,
}

s = session.current()
if s[TARGET] == "sample":
    sidebar.show(sidebar.language(s), sidebar.sample(s))
else:
    sidebar.show(sidebar.language(s), seed=SEED in target_inputs(s))
left, right = st.columns([2, 1], gap="medium")

with left:
    tab = controls.tabs(SOURCE)
    with st.container(key=f"way-{tab}"), text.explained():
        TABS[tab](s)

with right, text.explained():
    summary.summary(s)
