"""Putting charts on the page."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.ui.figures.charts import Chart, plotly_figure
from pages.ui.server import session
from pages.ui.settings.views.lesson import PRESENT
from pages.ui.widgets import downloads
from pages.ui.widgets.slot import Slot
from pages.ui.widgets.text import say


def draw(chart: Chart, key: str, height: int = 300, **options: Any) -> Any:
    """The figure alone. Its toolbar saves it as an image."""
    type_size = 19 if session.current()[PRESENT] else 14
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": f"regkern-{key}", "scale": 3},
    }
    figure = go.Figure(plotly_figure(chart, height, type_size))
    return st.plotly_chart(figure, key=f"chart-{key}", config=config, alt=chart.sentence or None, **options)


def show(chart: Chart, key: str, height: int = 300, **options: Any) -> Any:
    """The figure, its sentence, and its numbers to download."""
    event = draw(chart, key, height, **options)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"under-{key}"):
        say(chart.sentence)
        about = "This chart's numbers. For an image, use the camera at the chart's top right."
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
