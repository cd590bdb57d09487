"""An experiment's table as charts, and its findings as a table."""

import math
from typing import Any

import pandas as pd

from pages.ui.figures import charts, wording
from pages.ui.figures.charts import Chart, Spec
from pages.ui.figures.figure import Block, Figure, Row
from pages.ui.pipeline.experiments import whole_table
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import SEED
from pages.ui.settings.values import Settings
from pages.ui.settings.views.experiments import VIEW, chosen_experiment
from regkern_core.experiments import Experiment
from regkern_core.experiments.protocol import Panel
from regkern_core.experiments.statistics import Finding

_MARKS = {"agrees": "✓ agrees", "differs": "≠ differs", "undecided": "? undecided", "left open": "○ left open"}
_MOST_TICKS = 12
_NO_BANDS = "An interval takes three trials at one point, and there are fewer."


def _across(experiment: Experiment, places: list[float]) -> Spec:
    across = charts.axis(experiment.x_label, log=experiment.log_x)
    if len(places) <= _MOST_TICKS:
        across |= charts.ticks(places, _MOST_TICKS, experiment.log_x)
    if len(places) <= 2 and not experiment.log_x:
        across["range"] = [places[0] - 0.5, places[-1] + 0.5]
    return across


def _up(panel: Panel, summary: pd.DataFrame) -> Spec:
    """On a logarithmic axis Plotly would label every digit, and the labels would collide. These go 1, 2, 5, 10."""
    up = charts.axis(panel.label, log=panel.log, percent=panel.percent)
    values = summary["value"].dropna()
    if not panel.log or values.empty:
        return up
    powers = range(math.floor(math.log10(values.min())) - 1, math.ceil(math.log10(values.max())) + 1)
    rounds = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
    if sum(values.min() <= number <= values.max() for number in rounds) < 2:
        return up  # The span is so short that Plotly labels it evenly.
    return up | {"tickvals": rounds, "ticktext": [f"{number:,g}" for number in rounds]}


def _shown(value: float, panel: Panel) -> str:
    if panel.percent:
        return wording.percent(value)
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _sentence(summary: pd.DataFrame, panel: Panel) -> str:
    name = summary["series"].iloc[0]
    line = summary[summary["series"] == name].dropna(subset="value")
    if line.empty:
        return "There is nothing to draw yet."
    first, last = (_shown(value, panel) for value in line["value"].iloc[[0, -1]])
    course = f"from {first} on the left to {last} on the right" if len(line) > 1 else first
    has_bands = summary["low"].notna().any()
    return f"{name}: {course}. {'Bands are 95% intervals for the mean.' if has_bands else _NO_BANDS}"


def panel_chart(experiment: Experiment, table: pd.DataFrame, panel: Panel) -> Chart:
    """One column of the trials run so far, of which there must be at least one."""
    summary = experiment.summary(table, panel.column)
    if panel.percent:
        summary[["low", "high"]] = summary[["low", "high"]].clip(0, 1)
    drawn = summary.copy()
    if panel.log:  # An interval that reaches zero has no lower end on this axis.
        drawn["low"] = drawn["low"].where(drawn["low"] > 0)
    layout = {
        "xaxis": _across(experiment, sorted(summary["x"].unique().tolist())),
        "yaxis": _up(panel, drawn),
        "showlegend": True,
    }
    return Chart(charts.series(drawn), layout, summary, _sentence(summary, panel))


def findings_table(findings: list[Finding]) -> wording.Html:
    """Each claim, our figure and the verdict."""
    rows = []
    for claim, measured, verdict in findings:
        mark = wording.Html(f'<b class="verdict {verdict.split()[0]}">{_MARKS[verdict]}</b>')
        rows.append([claim, measured, mark])
    return wording.sheet(["The claim", "This run, with 95% intervals", "Verdict"], rows, "findings")


def _inputs(s: Settings) -> list[Field[Any]]:
    return [*s.in_play(VIEW.fields), SEED]


def _charts(s: Settings) -> list[Block]:
    experiment = chosen_experiment(s)
    table = whole_table(experiment)
    return [Row([[panel_chart(experiment, table, panel)] for panel in experiment.panels])]


def _whole_experiment(s: Settings) -> list[Block]:
    experiment = chosen_experiment(s)
    return [
        wording.headline(experiment.title, about=experiment.protocol),
        *_charts(s),
        findings_table(experiment.findings(whole_table(experiment))),
    ]


FIGURES = {
    "experiment": Figure("An experiment", _inputs, _whole_experiment),
    "charts": Figure("Its charts alone", _inputs, _charts, is_shown=lambda s: False),
}
