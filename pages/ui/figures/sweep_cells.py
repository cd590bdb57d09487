"""A sweep's trials, gathered into the cells that its lines and heat maps draw.

Each cell shows its middle seed, not the mean. So every number drawn is the score of one real run, and a click can
open that run.
"""

import math
from collections import defaultdict
from typing import Any, NamedTuple

import pandas as pd

from pages.ui.figures import charts
from pages.ui.figures.charts import Spec
from pages.ui.figures.wording import counted, percent
from pages.ui.pipeline.entrants import Entrant
from pages.ui.pipeline.sweeps import Axis, Point, Sweep

TITLES = {"accuracy": "Test accuracy", "margin": "Margin, γ"}


class Cell(NamedTuple):
    """One entrant at one point, over the seeds run so far. With no score at all, its numbers are NaN."""

    entrant: Entrant
    point: Point
    scored: int  # How many seeds gave a score.
    refused: int  # How many did not.
    seed: int  # The middle one. Of two middle ones, the worse.
    value: float = math.nan
    least: float = math.nan
    most: float = math.nan


Cells = dict[Entrant, list[Cell]]


def cells(sweep: Sweep, table: pd.DataFrame, measure: str) -> Cells:
    """For each entrant that has this `measure`, the points measured so far, in order."""
    trials = defaultdict(list)
    for row in table.to_dict("records"):
        trials[row["learner"], tuple(row[axis.key] for axis in sweep.axes)].append(row)
    found = {}
    for entrant in sweep.entrants:
        if measure == "accuracy" or entrant.has_margin:
            measured = [point for point in sorted(sweep.points) if (entrant.key, point) in trials]
            found[entrant] = [_cell(entrant, point, trials[entrant.key, point], measure) for point in measured]
    return found


def _cell(entrant: Entrant, point: Point, rows: list[dict[str, Any]], measure: str) -> Cell:
    scores = []
    for row in rows:
        if not row["refusal"]:
            # A sample that cannot be separated counts as a margin of zero. Leaving it out would flatter the rest.
            scores.append((0 if math.isnan(row[measure]) else row[measure], row["seed"]))
    refused = len(rows) - len(scores)
    if not scores:
        return Cell(entrant, point, scored=0, refused=refused, seed=rows[0]["seed"])
    scores.sort()
    value, seed = scores[(len(scores) - 1) // 2]
    return Cell(entrant, point, len(scores), refused, seed, value, least=scores[0][0], most=scores[-1][0])


def shown(value: float, measure: str) -> str:
    """An accuracy or a margin, in words."""
    if measure == "accuracy":
        return percent(value)
    return f"{value:.2g}" if value > 0 else "none"


def _setting(axis: Axis, value: float) -> str:
    return axis.field.show(value) if axis.key == "noise" else f"{value:,}"


def place_in_words(sweep: Sweep, point: Point) -> str:
    """Such as "T = 1,000, n = 3"."""
    return ", ".join(f"{axis.key} = {_setting(axis, value)}" for axis, value in zip(sweep.axes, point, strict=True))


def _hover(sweep: Sweep, cell: Cell, measure: str) -> str:
    lines = [cell.entrant.name, place_in_words(sweep, cell.point)]
    if cell.scored:
        lines.append(f"Seed {cell.seed}: {shown(cell.value, measure)}")
    if cell.scored > 1:
        lines.append(f"{cell.scored} seeds: {shown(cell.least, measure)} to {shown(cell.most, measure)}")
    if cell.refused:
        lines.append(f"{counted(cell.refused, 'seed')} gave no score")
    return "<br>".join(map(charts.hover, lines))


def pointable(sweep: Sweep, row: list[Cell], measure: str, opacity: float = 1) -> Spec:
    """What makes a trace answer to the pointer. A click reports the entrant's key, the seed and the point."""
    return {
        "customdata": [[cell.entrant.key, cell.seed, *cell.point] for cell in row],
        "hovertext": [_hover(sweep, cell, measure) for cell in row],
        "hoverinfo": "text",
        "unselected": {"marker": {"opacity": opacity}},  # Plotly would dim all but the clicked one.
    }


def steps(sweep: Sweep, row: list[Cell], dimension: int = 0) -> list[int]:
    """Where the cells lie on one axis. Its values grow unevenly, so each is drawn one equal step after the last."""
    return [sweep.axes[dimension].values.index(cell.point[dimension]) for cell in row]


def stepped_axis(axis: Axis) -> Spec:
    """The axis that `steps` counts along."""
    labels = [_setting(axis, value).replace(",000", "k") for value in axis.values]
    places = list(range(len(labels)))
    return charts.axis(axis.label, tickvals=places, ticktext=labels, range=[-0.5, places[-1] + 0.5])
