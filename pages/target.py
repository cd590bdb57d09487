"""Target: which language? Draw, type or open one, or bring a sample."""

import streamlit as st

from pages.ui.panels.target import drawn, expression, files, summary
from pages.ui.server import session
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls, sidebar, text

s = session.current()
sidebar.show(sidebar.language(s), *([sidebar.sample(s)] if s[SOURCE] == "sample" else []))
left, right = st.columns([2, 1], gap="medium")

with left:
    way = controls.tabs(SOURCE)
    with st.container(key=f"way-{way}"), text.explained():
        {
            "draw": drawn.edit,
            "table": drawn.edit,
            "type": expression.type_one,
            "open": files.open_one,
            "sample": files.bring_a_sample,
        }[way](s)

with right, text.explained():
    summary.summary(s)
