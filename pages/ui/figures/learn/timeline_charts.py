"""Accuracy and margin along Learn's timeline. A point's x is its position on the timeline, counting from 0."""

import math
from collections.abc import Mapping

from pages.ui.figures.charts import GREY, MAIN, PINNED, SECOND, Chart, Columns, Spec, axis, line, rule
from pages.ui.figures.learn.sentences import place_name
from pages.ui.figures.wording import percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.timeline import Place, moment

_SMALL_MARKS = {"symbol": "circle", "size": 5}
_MOST_LABELS = 10  # More would touch along the axis of a chart on a laptop's screen.


def numbers(places: Mapping[int, Place]) -> Columns:
    """One row for each of the `places`, which are given by their positions."""
    positions = sorted(places)
    moments = [moment(places[position].settings) for position in positions]
    return {
        "position": positions,
        "place": [place_name(places[position]) for position in positions],
        "generation": [runs.generations_bred(places[position].settings) for position in positions],
        "test": [now.test.value for now in moments],
        "unseen": [now.unseen.value for now in moments],
        "train": [now.train.value for now in moments],
        "majority": [now.majority.value for now in moments],
        "margin": [math.nan if now.margin is None else now.margin for now in moments],
        "misplaced": [now.misplaced for now in moments],
    }


def _across(first_places: list[Place], length: int) -> Spec:
    """The timeline as an axis: a few of the counts up to the mark, and then of the generations."""
    mark = len(first_places) - 1
    step = math.ceil(length / _MOST_LABELS)
    labels = {position: _short(first_places[position].count) for position in range(mark, -1, -step)}
    generation_step = 5 * math.ceil(step / 3)
    # The last position gets no label, which would run into those of the axis on the right.
    counts = range(generation_step, length - mark - 1, generation_step)
    labels |= {mark + count: f"gen. {count}" for count in counts}
    spec = {"tickvals": list(labels), "ticktext": list(labels.values()), "tickangle": 0, "showgrid": False}
    return axis("", range=[-0.5, length - 0.5], automargin=False, fixedrange=True) | spec


def _short(count: int) -> str:
    return f"{count / 1000:.3g}k" if count >= 1000 else str(count)


def _frame(first_places: list[Place], length: int) -> Spec:
    mark = len(first_places) - 1
    shapes = [rule(x=mark, dash="solid")] if length > len(first_places) else []
    return {"xaxis": _across(first_places, length), "shapes": shapes, "showlegend": False, "hovermode": "closest"}


def accuracy_chart(columns: Columns, first_places: list[Place], length: int, pinned: float | None) -> Chart:
    x = columns["position"]
    hover: Spec = {"text": columns["place"], "hovertemplate": "%{text}: %{y:.1%}"}
    traces = [
        line("commoner answer", x, columns["majority"], GREY, None, "dot", **hover),
        line("training", x, columns["train"], SECOND, None, "dash", **hover),
        line("test", x, columns["test"], MAIN, **hover) | {"marker": _SMALL_MARKS},
    ]
    if pinned is not None:
        traces.append(line("pinned run", [-0.5, length - 0.5], [pinned] * 2, PINNED, None, "dashdot"))
    lowest = min(0.5, *columns["test"], *columns["majority"], *columns["train"], 1 if pinned is None else pinned)
    upward = axis("", percent=True, range=[lowest - 0.03, 1.04], tick0=0, dtick=0.25, fixedrange=True)
    first, last = (f"{percent(columns['test'][end])} at {columns['place'][end]}" for end in (0, -1))
    sentence = f"Test accuracy goes from {first} to {last}."
    return Chart(traces, _frame(first_places, length) | {"yaxis": upward | {"automargin": False}}, columns, sentence)


def _margin_axis(margins: list[float]) -> Spec:
    """Whole powers of ten, since breeding can widen a margin a hundredfold."""
    if not margins:
        return axis("", showticklabels=False, showgrid=False)
    lowest = math.floor(math.log10(min(margins)))
    highest = max(math.ceil(math.log10(max(margins))), lowest + 1)
    powers_apart = math.ceil((highest - lowest) / 3)
    return axis("", log=True, range=[lowest - 0.1, highest + 0.1], dtick=powers_apart, tickformat="~g")


def margin_chart(columns: Columns, first_places: list[Place], length: int) -> Chart:
    """The margin where the sample separates. Where it does not, bars count the strings that the best fit misplaces."""
    separable = [margin for margin in columns["margin"] if not math.isnan(margin)]
    short = [row for row, margin in enumerate(columns["margin"]) if math.isnan(margin)]
    margins = line("margin", columns["position"], columns["margin"], MAIN) | {
        "marker": _SMALL_MARKS,
        "text": columns["place"],
        "hovertemplate": "%{text}: %{y:.3~g}",
    }
    bars = {
        "type": "bar",
        "name": "not separable",
        "x": [columns["position"][row] for row in short],
        "y": [columns["misplaced"][row] for row in short],
        "yaxis": "y2",
        "width": 0.6,
        "marker": {"color": GREY, "opacity": 0.55},
        "customdata": [columns["place"][row] for row in short],
        "hovertemplate": "%{customdata}: %{y} training strings misplaced",
    }
    fixed = {"automargin": False, "fixedrange": True}
    counting = {"rangemode": "tozero", "tickmode": "auto", "nticks": 4, "tickformat": "d"}
    layout = _frame(first_places, length) | {
        "yaxis": _margin_axis(separable) | fixed,
        "yaxis2": axis("", overlaying="y", side="right", showgrid=False, visible=len(short) > 0) | counting | fixed,
    }
    sentence = f"The sample separates at {len(separable)} of the {len(separable) + len(short)} places shown."
    return Chart([bars, margins], layout, columns, sentence)
