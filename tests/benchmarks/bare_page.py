"""The least that Streamlit can do: one button, and figures that were computed beforehand."""

import json
import os
from pathlib import Path

import streamlit as st

from pages.ui.widgets import browser


def component(name, data, is_isolated):
    if name == "frame":  # It tells the player where Plotly is.
        data["plotly"] = browser.plotly_address()
    if name == "player":
        data["isPending"] = False
    browser.mount(name, key=name, data=data, isolate_styles=is_isolated)


st.set_page_config(layout="wide")
st.button("Show", key="show")
for place, (kind, *content) in enumerate(json.loads(Path(os.environ["FIGURES"]).read_text())):
    if kind == "plotly_chart":
        st.plotly_chart(content[0], key=str(place))
    elif kind == "markdown":
        st.markdown(content[0], unsafe_allow_html=True)
    elif kind == "component":
        component(*content)
    else:
        getattr(st, kind)(*content)
