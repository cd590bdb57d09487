"""The least that Streamlit can do: one button, and figures that were computed beforehand."""

import json
import os
from pathlib import Path

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from pages.ui.widgets import browser


def component(name, data, is_isolated):
    if "plotly" in data:
        served = declare_component("plotly", path=Path(plotly.__file__).with_name("package_data"))
        data |= {"plotly": f"component/{served.name}/plotly.min.js", "isPending": False}
    browser.mount(name, key=name, data=data, isolate_styles=is_isolated)


st.set_page_config(layout="wide")
st.button("Show", key="show")
for place, (kind, *content) in enumerate(json.loads(Path(os.environ["FIGURES"]).read_text())):
    if kind == "plotly_chart":
        st.plotly_chart(json.loads(content[0]), key=str(place))
    elif kind == "markdown":
        st.markdown(content[0], unsafe_allow_html=True)
    elif kind == "component":
        component(*content)
    else:
        getattr(st, kind)(*content)
