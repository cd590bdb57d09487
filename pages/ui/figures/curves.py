"""Learning curves: the same experiment with one setting moved along a grid."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from pages.ui.figures.charts import (
    GREY,
    MAIN,
    PINNED,
    SECOND,
    Chart,
    Spec,
    accuracy_axis,
    axis,
    band,
    line,
    rule,
    ticks,
)
from pages.ui.figures.wording import percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.pipeline.samples import split
from pages.ui.settings.kinds import Number
from pages.ui.settings.learner import N, T
from pages.ui.settings.sample import FIRST, M, is_random
from pages.ui.settings.values import Settings
from regkern_core import InputError
from regkern_core.learners.evaluation import Evaluation, evaluate


class Point(NamedTuple):
    x: float
    train: float
    test: float
    low: float
    high: float
    majority: float
    margin: float  # NaN if the sample is not separable, or the learner has no margin.

    @classmethod
    def of(cls, x: float, result: Evaluation, model: object = None) -> "Point":
        test, margin = result.test, getattr(model, "margin_", None) or np.nan
        return cls(x, result.train.value, test.value, test.low, test.high, result.majority.value, margin)


class Axis(NamedTuple):
    label: str
    symbol: str
    log: bool = True


AXES = {
    "T": Axis(T.label, "T"),
    "m": Axis(M.label, "m"),
    "n": Axis(N.label, "n"),
    "sweep": Axis(N.label, "n", log=False),
    "search": Axis("Share of the search's budget", "", log=False),
}
# Each grid is shown at least up to its `reach`, and further if the setting is further.
_GRIDS = {
    "T": ((10, 30, 100, 300, 1000, 3000, 10_000, 30_000), 3000),
    "m": ((10, 20, 50, 100, 300, 1000, 3000, 10_000), 1000),
    "n": ((1, 2, 3, 4, 6, 10, 18, 32), 18),
}


def _moved(s: Settings, curve: str) -> Number[int]:
    return {"T": T, "n": N}.get(curve) or (M if is_random(s) else FIRST)


def position(s: Settings, curve: str) -> float:
    """Where the run itself lies on a curve."""
    model = runs.run(s).model
    if curve in ("sweep", "search"):
        return model.max_states_ if curve == "sweep" else runs.stages(s)[-1].share
    return len(model.automata_) if curve == "T" else len(split(s).train) if curve == "m" else s[N]


@cached(runs.run_inputs)
def _sweep(s: Settings) -> list[Point]:
    return [Point.of(fit.max_states, evaluate(fit, split(s)), fit) for fit in runs.run(s).model.candidates_]


def search_points(stages: list[runs.Stage]) -> list[Point]:
    return [Point.of(stage.share, stage.run.result) for stage in stages]


def points(s: Settings, curve: str) -> Iterator[Point]:
    """The curve's points, cheapest first. One that is refused (a sample of one class, say) is left out."""
    if curve in ("sweep", "search"):
        yield from _sweep(s) if curve == "sweep" else search_points(runs.stages(s))
        return
    field, (grid, reach) = _moved(s, curve), _GRIDS[curve]
    here = len(split(s).train) if field is FIRST else s[field]
    # A fixed sample cannot grow, and a costly run is not repeated larger.
    reach = here if field is FIRST or runs.cost(s).steps > 2e8 else max(here, reach)
    seen = set()
    for value in sorted({here, *(value for value in grid if value <= reach)}):
        moved = s if value == here else s.but({field: value})
        with suppress(InputError):
            if (x := position(moved, curve)) not in seen:
                seen.add(x)
                yield Point.of(x, runs.run(moved).result, runs.run(moved).model)


def _sentence(curve: str, data: list[Point], has_margin: bool) -> str:
    first, best, symbol = data[0], max(data, key=lambda point: point.test), AXES[curve].symbol
    if curve == "search":
        return f"Test accuracy went from {percent(first.test)} to {percent(data[-1].test)} while the search ran."
    text = f"Test accuracy is {percent(first.test)} at {symbol} = {first.x:,}"
    text += (
        ", and no higher further on."
        if best is first
        else f", and best at {symbol} = {best.x:,}: {percent(best.test)}."
    )
    separable = [point for point in data if not np.isnan(point.margin)]
    if has_margin and not separable:
        return f"{text} The sample is separable nowhere on this curve."
    if has_margin and curve == "T":
        return f"{text} The sample first separates at T = {separable[0].x:,}."
    if has_margin:
        return f"{text} The margin is widest at {symbol} = {max(separable, key=lambda point: point.margin).x:,}."
    return text


def curve_chart(
    curve: str, data: list[Point], has_margin: bool, here: float | None = None, pinned: list[Point] | None = None
) -> Chart:
    """Accuracy, and beside it the margin if there is one. A `pinned` run's curve is drawn on the same axes."""
    table, (label, symbol, log) = pd.DataFrame(data), AXES[curve]
    right: Spec = {"xaxis": "x2", "yaxis": "y2", "showlegend": False}
    x, train, test, low, high, majority, margin = zip(*data, strict=True)
    traces = [
        band(x, low, high, MAIN),
        line("Test", x, test, MAIN, None if curve == "search" and len(x) > 1 else "circle"),
        line("Training", x, train, SECOND, None, "dash"),
        line("Majority", x, majority, GREY, None, "dot"),
        *[line("Margin", x, margin, MAIN, **right)] * has_margin,
    ]
    if pinned:
        at, _, pinned_test, *_, pinned_margin = zip(*pinned, strict=True)
        traces.append(line("Pinned, test", at, pinned_test, PINNED, "diamond-open", "dashdot"))
        traces += [line("Pinned", at, pinned_margin, PINNED, "diamond-open", "dashdot", **right)] * has_margin
        table = pd.concat([table.assign(run="current"), pd.DataFrame(pinned).assign(run="pinned")])

    every_x = sorted({*x, *(point.x for point in pinned or [])})
    across = axis(label, log=log, percent=curve == "search", **(ticks(every_x, 7) if log else {}))
    floor = min(*low, *majority, *(point.test for point in pinned or []))
    layout: Spec = {"xaxis": across, "yaxis": accuracy_axis("Accuracy", floor)}
    layout["shapes"] = (
        [] if here is None or curve == "search" else [rule(x=here, on=on) for on in ["", "2"][: 1 + has_margin]]
    )
    if has_margin:
        span = np.log10([every_x[0], every_x[-1]]) + np.array([-0.15, 0.15]) if log else [0, every_x[-1] + 1]
        few = ticks(every_x, 3) if log else {}
        layout["xaxis"] = across | {"domain": [0, 0.65]}
        layout["xaxis2"] = (
            across | few | {"domain": [0.71, 1], "anchor": "y2", "range": list(span), "title": {"text": symbol}}
        )
        layout["yaxis2"] = axis("Margin, γ", anchor="x2", side="right", rangemode="tozero")
    return Chart(traces, layout, table.rename(columns={"x": symbol or "share"}), _sentence(curve, data, has_margin))


def applies(s: Settings, curve: str) -> bool:
    return curve in offered(s)


def offered(s: Settings) -> list[str]:
    learner = chosen_learner(s)
    if learner.tries_sizes:
        return ["sweep", "m"]
    return {"automata": ["T", "m", "n"], "stages": ["search", "m"], "strings": ["m"]}[learner.timeline]
