"""A sweep of two settings: a heat map for each entrant, all on one scale."""

import math
from typing import NamedTuple

from pages.ui.figures import charts
from pages.ui.figures.charts import Spec
from pages.ui.figures.sweep_cells import TITLES, Cell, Cells, place_in_words, pointable, shown, stepped_axis, steps
from pages.ui.figures.wording import counted
from pages.ui.pipeline.sweeps import Sweep

MAPS_IN_A_ROW = 2  # With more, a cell is too narrow for its number.

# Pale to dark in one hue, whatever the page's theme. Past `_DARK_FROM`, a number reads better in white.
_SHADES = [[0, "#f3f0fc"], [0.5, "#b3a0f0"], [1, "#3f1fa3"]]
_DARK_FROM = 0.68
_DARK_INK = "#1c1633"
_REACH = 120  # Pixels from a cell's centre within which it answers to the pointer: half of the widest cell.


class _Scale(NamedTuple):
    low: float
    high: float

    def ink(self, cell: Cell) -> str:
        """The colour of a cell's number."""
        if not cell.scored:
            return charts.GREY
        return "white" if cell.value - self.low > _DARK_FROM * (self.high - self.low) else _DARK_INK


def _scale(found: Cells, measure: str) -> _Scale:
    """Accuracy runs from a coin toss to perfect, at least, so that small differences look small."""
    values = [cell.value for row in found.values() for cell in row if cell.scored]
    if measure == "accuracy":
        return _Scale(min([0.5, *values]), 1)
    return _Scale(0, max(values, default=0) or 1)


def _label(cell: Cell, measure: str) -> str:
    if not cell.scored:
        return "–"
    return f"{shown(cell.value, measure)}*" if cell.refused else shown(cell.value, measure)


def _map(sweep: Sweep, row: list[Cell], measure: str, scale: _Scale) -> list[Spec]:
    """One entrant's heat map. A click on a heat map selects nothing, so unseen markers carry the numbers."""
    across, up = sweep.axes
    scores = {cell.point: cell.value for cell in row if cell.scored}
    shades = {
        "type": "heatmap",
        "z": [[scores.get((x, y)) for x in across.values] for y in up.values],
        "zmin": scale.low,
        "zmax": scale.high,
        "colorscale": _SHADES,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "skip",
    }
    numbers: Spec = {
        "x": steps(sweep, row, dimension=0),
        "y": steps(sweep, row, dimension=1),
        "mode": "markers+text",
        "text": [_label(cell, measure) for cell in row],
        "textfont": {"color": [scale.ink(cell) for cell in row]},
        "marker": {"opacity": 0, "color": _DARK_INK},
    }
    return [shades, numbers | pointable(sweep, row, measure, opacity=0)]


def rows_needed(count: int) -> int:
    """How many rows so many heat maps take."""
    return math.ceil(count / MAPS_IN_A_ROW)


def draw(sweep: Sweep, found: Cells, measure: str) -> tuple[list[Spec], Spec]:
    """The traces and the layout."""
    scale = _scale(found, measure)
    grid = {"rows": rows_needed(len(found)), "columns": min(len(found), MAPS_IN_A_ROW), "pattern": "independent"}
    layout: Spec = {
        "grid": grid | {"xgap": 0.14, "ygap": 0.3},
        "showlegend": False,
        "annotations": [],
        "hoverdistance": _REACH,
    }
    traces = []
    for number, (entrant, row) in enumerate(found.items(), 1):
        suffix = str(number) if number > 1 else ""  # Plotly calls its axes x, x2, x3 and so on.
        for trace in _map(sweep, row, measure, scale):
            traces.append(trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"})
        layout[f"xaxis{suffix}"] = stepped_axis(sweep.axes[0]) | {"showgrid": False, "ticks": ""}
        layout[f"yaxis{suffix}"] = stepped_axis(sweep.axes[1]) | {"showgrid": False, "ticks": ""}
        title = {"text": f"<b>{charts.hover(entrant.name)}</b>: {TITLES[measure].lower()}", "showarrow": False}
        left = {"xref": f"x{suffix} domain", "x": 0, "xanchor": "left"}
        above = {"yref": f"y{suffix} domain", "y": 1, "yanchor": "bottom"}
        layout["annotations"].append({**title, **left, **above})
    return traces, layout


def in_words(sweep: Sweep, found: Cells, measure: str) -> list[str]:
    """Where each entrant does best."""
    sentences = []
    for entrant, row in found.items():
        whole = [cell for cell in row if not cell.refused]
        if not whole:
            continue
        best = max(whole, key=lambda cell: cell.value)
        if measure == "margin" and best.value == 0:
            sentences.append(f"{entrant.name}: no cell has a margin.")
            continue
        top = "widest margin" if measure == "margin" else "best accuracy"
        sentence = f"{entrant.name}: the {top} is {shown(best.value, measure)}, at {place_in_words(sweep, best.point)}"
        if ties := sum(cell.value == best.value for cell in whole) - 1:
            sentence += f" and in {counted(ties, 'other cell')}"
        sentences.append(f"{sentence}.")
    return sentences
