"""Putting charts on the page."""

from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from pages.ui.figures.captions import caption
from pages.ui.figures.charts import Chart, as_json, plotly_figure
from pages.ui.server import session
from pages.ui.settings.kinds import Field
from pages.ui.settings.table import VIEWS
from pages.ui.settings.views.lesson import PRESENT
from pages.ui.widgets import browser, downloads
from pages.ui.widgets.slot import Slot
from pages.ui.widgets.text import say


class Point(NamedTuple):
    """A point of a chart that was clicked."""

    place: int  # In its trace, counting from 0.
    customdata: Any  # What its trace holds for it under that name.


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


def draw(chart: Chart, key: str, height: int = 300, on_pick: Callable[[Point], None] | None = None) -> None:
    """The figure alone. If a point of it is clicked, `on_pick` is called before the next run.

    It is not `st.plotly_chart`, with which the browser would load a second copy of Plotly, and freeze for a second.
    """

    def pass_on_the_click() -> None:
        clicked = st.session_state[f"chart-{key}"].get("point")
        if clicked and on_pick:
            on_pick(Point(int(clicked["index"]), clicked.get("customdata")))

    type_size = 16 if session.current()[PRESENT] else 14
    figure = as_json(plotly_figure(chart, height, type_size))
    data = {"figure": figure, "says": chart.sentence, "canPick": on_pick is not None}
    browser.mount("chart", f"chart-{key}", data, isolate_styles=False, on_point_change=pass_on_the_click)


def show(chart: Chart, key: str, height: int = 300, on_pick: Callable[[Point], None] | None = None) -> None:
    """The figure, its sentence, and its numbers to download."""
    draw(chart, key, height, on_pick)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"under-{key}"):
        say(chart.sentence)
        st.html(_svg_button(chart, key), width="content")
        about = "Save this chart's numbers."
        downloads.table_button("CSV", pd.DataFrame(chart.numbers), key, key=f"csv-{key}", help=about, type="tertiary")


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

    def finish(self, chart: Chart, on_pick: Callable[[Point], None] | None = None) -> None:
        with self._place.final():
            show(chart, self.key, self.height, on_pick)
