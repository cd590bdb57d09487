"""Putting the blocks of a figure on the page."""

from collections.abc import Sequence
from itertools import count, groupby

import streamlit as st

from pages.ui.figures.charts import Chart
from pages.ui.figures.figure import Block, Row, for_the_browser
from pages.ui.figures.wording import Html
from pages.ui.widgets import browser, plots


def _is_only_markup(block: Block) -> bool:
    if isinstance(block, Row):
        return all(_is_only_markup(inner) for column in block.columns for inner in column)
    return isinstance(block, Html)


def show(blocks: Sequence[Block], key: str, chart_height: int = 300) -> None:
    """Text, diagrams, charts and rows of them. `key` names the first chart, and must be unique on the page.

    Neighbours that need no button go out as one element, which is much quicker than an element for each.
    """
    chart_numbers = count(1)
    markup_numbers = count(1)

    def put(blocks: Sequence[Block]) -> None:
        for are_only_markup, neighbours in groupby(blocks, _is_only_markup):
            if are_only_markup:
                data = [for_the_browser(block) for block in neighbours]
                browser.mount("figure", f"blocks-{key}-{next(markup_numbers)}", data, isolate_styles=False)
            else:
                for block in neighbours:
                    put_by_itself(block)

    def put_by_itself(block: Block) -> None:
        if isinstance(block, Row):
            for column, inner in zip(st.columns(len(block.columns), gap="medium"), block.columns, strict=True):
                with column:
                    put(inner)
        elif isinstance(block, Chart):
            number = next(chart_numbers)
            plots.show(block, key if number == 1 else f"{key}-{number}", chart_height)
        else:
            raise TypeError(f"A {type(block).__name__} needs a widget of its own.")

    put(blocks)
