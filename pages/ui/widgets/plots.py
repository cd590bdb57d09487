"""Putting charts on the page."""

from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.ui.figures.captions import caption
from pages.ui.figures.charts import Chart, plotly_figure
from pages.ui.server import session
from pages.ui.settings.kinds import Field
from pages.ui.settings.table import VIEWS
from pages.ui.settings.views.lesson import PRESENT
from pages.ui.widgets import downloads
from pages.ui.widgets.slot import Slot
from pages.ui.widgets.text import say


def name_in_captions(fields: list[Field[Any]]) -> None:
    """Say which settings a saved chart of this page names, besides the page's own."""
    st.session_state["_caption_fields"] = fields


def _svg_button(chart: Chart, key: str) -> str:
    """assets/frame/main.js answers a click on it."""
    s = session.current()
    own = [field for field in s.in_play(VIEWS[session.page()].fields) if s[field] != field.default]
    settings = caption(s, [*st.session_state.get("_caption_fields", []), *own])
    data = f'data-chart="{escape(key)}" data-says="{escape(chart.sentence)}" data-settings="{escape(settings)}"'
    return f'<button class="save-chart" title="Save this chart as SVG, with its settings" {data}>SVG</button>'


def draw(chart: Chart, key: str, height: int = 300, **options: Any) -> Any:
    """The figure alone."""
    type_size = 16 if session.current()[PRESENT] else 14
    config = {"displayModeBar": False}
    figure = go.Figure(plotly_figure(chart, height, type_size))
    return st.plotly_chart(figure, key=f"chart-{key}", config=config, alt=chart.sentence or None, **options)


def show(chart: Chart, key: str, height: int = 300, **options: Any) -> Any:
    """The figure, its sentence, and its numbers to download."""
    event = draw(chart, key, height, **options)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"under-{key}"):
        say(chart.sentence)
        st.html(_svg_button(chart, key), width="content")
        about = "Save this chart's numbers."
        downloads.table_button("CSV", chart.numbers, key, key=f"csv-{key}", help=about, type="tertiary")
    return event


class Live:
    """A place for a chart that fills in as its points arrive."""

    def __init__(self, key: str, height: int = 300) -> None:
        self.key = key
        self.height = height
        self._place = Slot()
        self._times_drawn = 0

    def update(self, chart: Chart) -> None:
        self._times_drawn += 1  # Streamlit takes each key once in a run.
        with self._place.provisional():
            draw(chart, f"{self.key}-{self._times_drawn}", self.height)
            say(chart.sentence)

    def finish(self, chart: Chart, **options: Any) -> Any:
        with self._place.final():
            return show(chart, self.key, self.height, **options)
