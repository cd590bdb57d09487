"""Putting the blocks of a figure on the page."""

from collections.abc import Sequence

import streamlit as st

from pages.ui.figures.charts import Chart
from pages.ui.figures.figure import Block, Row
from pages.ui.figures.wording import Html
from pages.ui.widgets import plots


def show(blocks: Sequence[Block], key: str, chart_height: int = 300) -> None:
    """Text, diagrams, charts and rows of them. `key` names the first chart, and must be unique on the page."""
    charts_shown = 0

    def put(block: Block) -> None:
        nonlocal charts_shown
        if isinstance(block, Row):
            for column, inner in zip(st.columns(len(block.columns), gap="medium"), block.columns, strict=True):
                with column:
                    for each in inner:
                        put(each)
        elif isinstance(block, Chart):
            charts_shown += 1
            plots.show(block, key if charts_shown == 1 else f"{key}-{charts_shown}", chart_height)
        elif isinstance(block, Html) and block.startswith('<div class="diagram"'):
            st.markdown(block, unsafe_allow_html=True)  # `st.html` removes SVG.
        elif isinstance(block, Html):
            st.html(block)
        else:
            raise TypeError(f"A {type(block).__name__} needs a widget of its own.")

    for block in blocks:
        put(block)
