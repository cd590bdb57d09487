"""Learning curves: the same experiment, with the number of strings or the size of the automata moved."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import pandas as pd

from pages.ui.figures.charts import GREY, MAIN, PINNED, SECOND, Chart, Spec, accuracy_axis, axis, line, rule, ticks
from pages.ui.figures.wording import percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.learners import chosen_learner, learner_controls
from pages.ui.pipeline.samples import split
from pages.ui.settings.kinds import Number
from pages.ui.settings.learner import SHOWN, STAGE, N
from pages.ui.settings.sample import FIRST, M, is_random
from pages.ui.settings.values import Settings
from regkern_core import InputError
from regkern_core.learners.evaluation import Evaluation, evaluate

_COUNTS = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 2000, 3000, 5000, 10_000)
_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 25, 32, 48)
_USUAL_COUNT = 1000  # A curve reaches at least this far, unless the run is a costly one.
_USUAL_SIZE = 18
_COSTLY = 5e8  # Steps.


class Point(NamedTuple):
    x: int
    train: float
    test: float
    majority: float
    margin: float  # NaN if the sample is not separable, or if the learner has no margin.


def _point(x: int, result: Evaluation, margin: float | None) -> Point:
    return Point(x, result.train.value, result.test.value, result.majority.value, margin or math.nan)


def _along(s: Settings, field: Number[int], grid: tuple[int, ...], here: int, reach: int) -> Iterator[Point]:
    """A point that is refused, such as a sample of one class, is left out."""
    if runs.total_cost(s).steps > _COSTLY:
        reach = here
    for value in sorted({here, *(value for value in grid if value <= max(here, reach))}):
        with suppress(InputError):
            run = runs.run(s if value == here else s.but({field: value}))
            yield _point(value, run.result, run.model.margin_ if run.learner.has_margin else None)


def _by_strings(s: Settings) -> list[Point]:
    s = s.without([SHOWN, STAGE])
    here = len(split(s).train)
    if is_random(s):
        return list(_along(s, M, _COUNTS, here, _USUAL_COUNT))
    return list(_along(s, FIRST, _COUNTS, here, here))


@cached(runs.run_inputs)
def _sizes_tried(s: Settings) -> list[Point]:
    fits = runs.run(s).model.candidates_
    return [_point(fit.max_states, evaluate(fit, runs.data(s)), fit.margin_) for fit in fits]


def has_sizes(s: Settings) -> bool:
    """Whether the learner's automata have a size that can be moved."""
    return chosen_learner(s).tries_sizes or N in learner_controls(s)


def _by_size(s: Settings) -> list[Point]:
    if chosen_learner(s).tries_sizes:
        return _sizes_tried(s)
    return list(_along(s, N, _SIZES, s[N], _USUAL_SIZE)) if has_sizes(s) else []


def _sentence(points: list[Point], name: Callable[[int], str]) -> str:
    best = max(points, key=lambda point: point.test)
    sentence = f"Test accuracy is {percent(points[0].test)} with {name(points[0].x)}"
    if best is points[0]:
        sentence += ", and no higher further on."
    else:
        sentence += f", and best with {name(best.x)}: {percent(best.test)}."
    separable = [point for point in points if not math.isnan(point.margin)]
    if separable:
        sentence += f" The margin is widest with {name(max(separable, key=lambda point: point.margin).x)}."
    return f"{sentence} Another seed gives another curve: Compare shows the spread over many."


def _chart(label: str, name: Callable[[int], str], here: int, points: list[Point], pinned: list[Point]) -> Chart:
    x, train, test, majority, margin = zip(*points, strict=True)
    table = pd.DataFrame(points)
    traces = [
        line("Test strings", x, test, MAIN),
        line("Training strings", x, train, SECOND, None, "dash"),
        line("Commoner answer", x, majority, GREY, None, "dot"),
    ]
    if pinned:
        theirs = pd.DataFrame(pinned)
        traces.append(line("Pinned run", theirs["x"], theirs["test"], PINNED, "diamond-open", "dashdot"))
        table = pd.concat([table.assign(run="current"), theirs.assign(run="pinned")])
    across = axis(label, log=True) | ticks(sorted(set(table["x"])), 8)
    lowest = min(table["test"].min(), *majority, *train)
    layout: Spec = {"xaxis": across, "yaxis": accuracy_axis("Accuracy", lowest), "shapes": [rule(x=here)]}
    if not all(map(math.isnan, margin)):
        traces.append(line("Margin", x, margin, MAIN, xaxis="x2", yaxis="y2", showlegend=False))
        layout["xaxis"] = across | {"domain": [0, 0.6]}
        layout["xaxis2"] = axis(label, log=True, domain=[0.7, 1], anchor="y2", matches="x") | ticks(x, 4)
        layout["yaxis2"] = axis("Margin", anchor="x2", rangemode="tozero")
    return Chart(traces, layout, table.rename(columns={"x": label}), _sentence(points, name))


def against_strings(s: Settings, pinned: Settings | None = None) -> Chart:
    here = len(runs.data(s).train)
    theirs = _by_strings(pinned) if pinned else []
    return _chart(M.label, "{:,} strings".format, here, _by_strings(s), theirs)


def against_size(s: Settings, pinned: Settings | None = None) -> Chart:
    if not has_sizes(s):
        raise InputError(f"The learner “{chosen_learner(s).name}” draws no automata of a chosen size.")
    here = runs.run(s).model.max_states_ if chosen_learner(s).tries_sizes else s[N]
    theirs = _by_size(pinned) if pinned else []
    return _chart(N.label, "{}-state automata".format, here, _by_size(s), theirs)
