"""A figure is a named part of a page that can be shown by itself: on a lesson's slide, or in an exported page."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pages.ui.figures.charts import Chart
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


class Figure(NamedTuple):
    title: str
    inputs: Callable[[Settings], list[Field[Any]]]  # The settings behind it, which its caption names.
    blocks: Callable[[Settings], Sequence[Block]]  # What it shows, from top to bottom. It may raise `InputError`.
    is_shown: Callable[[Settings], bool] = lambda s: True  # Whether its page shows it under these settings.
