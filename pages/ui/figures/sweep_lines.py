"""A sweep of one setting: a line for each entrant, in a band from its worst seed to its best."""

from itertools import groupby

from pages.ui.figures import charts
from pages.ui.figures.charts import Spec
from pages.ui.figures.race import look
from pages.ui.figures.sweep_cells import TITLES, Cell, Cells, place_in_words, pointable, shown, stepped_axis, steps
from pages.ui.pipeline.entrants import Entrant
from pages.ui.pipeline.sweeps import Sweep


def _line(sweep: Sweep, entrant: Entrant, row: list[Cell], measure: str) -> list[Spec]:
    """Where a seed gave no score, the others may be the lucky ones. So no line or band goes through that point."""
    colour, marker = look(entrant)
    traces = []
    for is_broken, neighbours in groupby(row, lambda cell: cell.refused > 0):
        stretch = list(neighbours)
        if not is_broken:
            least = [cell.least for cell in stretch]
            most = [cell.most for cell in stretch]
            traces.append(charts.band(steps(sweep, stretch), least, most, colour))

    values = [None if cell.refused else cell.value for cell in row]
    line = charts.line(charts.hover(entrant.name), steps(sweep, row), values, colour, marker)
    traces.append(line | pointable(sweep, row, measure))

    if partial := [cell for cell in row if cell.refused and cell.scored]:
        hollow: Spec = {
            "x": steps(sweep, partial),
            "y": [cell.value for cell in partial],
            "mode": "markers",
            "marker": {"symbol": f"{marker}-open", "color": colour, "size": 10},
            "showlegend": False,
        }
        traces.append(hollow | pointable(sweep, partial, measure))
    return traces


def draw(sweep: Sweep, found: Cells, measure: str) -> tuple[list[Spec], Spec]:
    """The traces and the layout."""
    traces = [trace for entrant, row in found.items() for trace in _line(sweep, entrant, row, measure)]
    if measure == "accuracy":
        lowest = min((cell.least for row in found.values() for cell in row if cell.scored), default=1)
        up = charts.accuracy_axis(TITLES[measure], lowest)
    else:
        up = charts.axis(TITLES[measure], rangemode="tozero")
    return traces, {"xaxis": stepped_axis(sweep.axes[0]), "yaxis": up, "showlegend": True}


def in_words(sweep: Sweep, found: Cells, measure: str) -> list[str]:
    """A lone line's two ends; or else how the entrants stand at the last point."""
    whole = [cell for row in found.values() for cell in row if not cell.refused]
    if not whole:
        return []
    if len(found) == 1 and len(whole) > 1:
        ends = [
            f"{shown(cell.value, measure)} at {place_in_words(sweep, cell.point)}" for cell in (whole[0], whole[-1])
        ]
        return [f"The {measure} goes from {ends[0]} to {ends[1]}."]
    last = max(cell.point for cell in whole)
    ranked = sorted((cell for cell in whole if cell.point == last), key=lambda cell: -cell.value)
    scores = "; ".join(f"{cell.entrant.name} {shown(cell.value, measure)}" for cell in ranked)
    return [f"At {place_in_words(sweep, last)}: {scores}."]
