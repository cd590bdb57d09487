"""How charts look. Figures are plain dictionaries until the last moment, which is much the cheapest."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

# All of these read on light and on dark. Blue circles and orange crosses always mean accepted and rejected.
ACCEPTED, REJECTED = "#2b83e0", "#e07800"
MAIN, SECOND, PINNED, GREY = "#8463e8", "#0f9d8a", "#d6479a", "#8a8f9c"
CLASSES = {True: ("In the language", ACCEPTED, "circle"), False: ("Not in it", REJECTED, "x")}
# One colour and one marker for each series, in order.
SERIES = (
    (MAIN, "circle"),
    (SECOND, "square"),
    (PINNED, "diamond"),
    ("#b08900", "triangle-up"),
    (GREY, "triangle-down"),
)

Spec = dict[str, Any]
Columns = dict[str, list[Any]]  # A small table, which is far quicker to make than a DataFrame.


class Chart(NamedTuple):
    traces: list[Spec]
    layout: Spec
    numbers: pd.DataFrame | Columns
    sentence: str = ""  # What it shows, for this run.


def hover(text: str) -> str:
    """Plotly reads some HTML in any text."""
    return escape(text, quote=False)


def axis(title: str, *, log: bool = False, percent: bool = False, **more: Any) -> Spec:
    spec = {"title": {"text": title, "standoff": 6}, "type": "log" if log else "linear", "zeroline": False}
    if log:
        spec["minorloglabels"] = "complete"  # Plotly would label both 0.02 and 0.2 as "2".
    if percent:
        spec |= {"tickformat": ".0%", "hoverformat": ".1%"}
    return spec | more


def ticks(values: Sequence[float], most: int, log: bool = True) -> Spec:
    """Label an axis at up to `most` of the sorted points measured, well spaced."""
    places = np.log(values) if log else np.asarray(values, float)
    chosen, free_from = [], places[0]
    for value, place in zip(values, places, strict=True):
        if place >= free_from:
            chosen.append(value)
            free_from = place + np.ptp(places) / most
    names = [f"{x / 1000:.2g}k" if x >= 1000 else f"{x:g}" for x in chosen]
    return {"tickvals": chosen, "ticktext": names}


def accuracy_axis(title: str, lowest: float) -> Spec:
    """From a coin toss to perfect, at least, so that small differences look small."""
    return axis(title, percent=True, range=[min(0.5, lowest) - 0.02, 1.02])


def line(
    name: str, x: Any, y: Any, colour: str, marker: str | None = "circle", dash: str = "solid", **more: Any
) -> Spec:
    style = {"line": {"color": colour, "dash": dash, "width": 2.5}, "marker": {"symbol": marker, "size": 8}}
    return {"name": name, "x": list(x), "y": list(y), "mode": "lines+markers" if marker else "lines", **style, **more}


def band(x: Any, low: Any, high: Any, colour: str, **more: Any) -> Spec:
    known = ~np.isnan(np.asarray(low, float))
    x, low, high = (np.asarray(values)[known].tolist() for values in (x, low, high))
    shade = {"fill": "toself", "fillcolor": colour, "opacity": 0.16, "mode": "none", "hoverinfo": "skip"}
    return {"x": x + x[::-1], "y": high + low[::-1], "showlegend": False, **shade, **more}


def series(summary: pd.DataFrame, **more: Any) -> list[Spec]:
    """A line and a band for each series of a table with columns series, x, value, low and high."""
    traces = []
    for place, (name, rows) in enumerate(summary.groupby("series", sort=False)):
        (colour, marker), rows = SERIES[place % len(SERIES)], rows.sort_values("x")
        fitted = str(name).startswith("Fit")
        traces += [
            band(rows["x"], rows["low"], rows["high"], colour),
            line(str(name), rows["x"], rows["value"], colour, *((None, "dash") if fitted else (marker,)), **more),
        ]
    return traces


def rule(*, x: float | None = None, y: float | None = None, dash: str = "dot", label: str = "", on: str = "") -> Spec:
    """A line across a chart, at an x or a y of the axes numbered `on`."""
    where = {"x0": x, "x1": x, "y0": 0, "y1": 1, "xref": f"x{on}", "yref": f"y{on} domain"}
    if x is None:
        where = {"y0": y, "y1": y, "x0": 0, "x1": 1, "yref": f"y{on}", "xref": f"x{on} domain"}
    text = {"label": {"text": label, "textposition": "end", "textangle": 0, "yanchor": "bottom"}} if label else {}
    return {"type": "line", "line": {"color": GREY, "dash": dash, "width": 1.5}, **where, **text}


def plotly_figure(chart: Chart, height: int = 300, type_size: int = 14) -> Spec:
    """The chart as Plotly takes it, from Python or from JavaScript."""
    font = {"size": type_size}
    layout: Spec = {
        "template": "none",
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": font},
        "font": font,
        "dragmode": False,
    } | chart.layout
    for name in [name for name in layout if "axis" in name]:
        title = layout[name].get("title", {}) | {"font": font}
        layout[name] = {"automargin": True} | layout[name] | {"title": title, "tickfont": {"size": type_size - 1}}
    return {"data": [{"type": "scatter"} | trace for trace in chart.traces], "layout": layout}


def as_json(value: Any) -> Any:
    """A figure with only what JSON has. That leaves out arrays and NaN, and Plotly takes null for a gap in a line."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "iuf" and np.isfinite(value).all():
        return value.tolist()
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
