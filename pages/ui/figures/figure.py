"""A figure is a named part of a page that can be shown by itself: on a lesson's slide, or in an exported page."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pages.ui.figures.charts import Chart, as_json, plotly_figure
from pages.ui.figures.wording import Html
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings


class Player(NamedTuple):
    """Learn's timeline, as the script in assets/player/ takes it."""

    data: dict[str, Any]


class Row(NamedTuple):
    """Columns side by side, each with its own blocks."""

    columns: Sequence[Sequence["Block"]]


Block = Html | Chart | Player | Row


def for_the_browser(block: Block) -> dict[str, Any]:
    """A block as the scripts in assets/ take it."""
    if isinstance(block, Row):
        return {"kind": "row", "columns": [[for_the_browser(inner) for inner in column] for column in block.columns]}
    if isinstance(block, Chart):
        return {"kind": "chart", "figure": as_json(plotly_figure(block)), "says": block.sentence}
    if isinstance(block, Player):
        return {"kind": "player", "data": block.data}
    return {"kind": "html", "html": block}


class Figure(NamedTuple):
    title: str
    inputs: Callable[[Settings], list[Field[Any]]]  # The settings behind it, which its caption names.
    blocks: Callable[[Settings], Sequence[Block]]  # What it shows, from top to bottom. It may raise `InputError`.
    is_shown: Callable[[Settings], bool] = lambda s: True  # Whether its page shows it under these settings.
