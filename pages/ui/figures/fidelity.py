"""Each hypothesis's size against its fidelity: how often it answers as the classifier does."""

import pandas as pd

from pages.ui.figures import charts
from pages.ui.figures.charts import Chart, Spec
from pages.ui.figures.wording import counted, percent
from pages.ui.pipeline import recovery
from pages.ui.settings.values import Settings
from pages.ui.settings.views.recover import METHOD
from regkern_core.recovery.result import Hypothesis

_ROOM_FOR_RING = 0.06


def _compared_on(s: Settings) -> str:
    """The strings on which fidelity is measured."""
    return f"{recovery.FRESH_STRINGS:,} fresh strings" if s[METHOD] == "search" else "the training strings"


def summary(hypothesis: Hypothesis) -> str:
    return f"{counted(hypothesis.n_states, 'state')}, {percent(hypothesis.fidelity or 0)}"


def _highlight(name: str, hypothesis: Hypothesis, marker: Spec) -> Spec:
    point = {"x": [hypothesis.n_states], "y": [hypothesis.fidelity]}
    return {"name": name, "mode": "markers", "marker": marker, "hoverinfo": "skip", **point}


def _sentence(s: Settings, hypotheses: list[Hypothesis]) -> str:
    meaning = f"Fidelity is the share of {_compared_on(s)} on which an automaton answers as the classifier does."
    if len(hypotheses) == 1:
        return f"{meaning} There was only one hypothesis."
    best = max(hypotheses, key=lambda hypothesis: hypothesis.fidelity or 0)
    return (
        f"{meaning} The most faithful of {len(hypotheses):,} hypotheses reaches "
        f"{percent(best.fidelity or 0)} with {counted(best.n_states, 'state')}."
    )


def fidelity_chart(s: Settings) -> Chart:
    """A point for each hypothesis, joined in the order in which they were made."""
    hypotheses = recovery.outcome(s).recovery.hypotheses
    numbers = pd.DataFrame(
        {
            "hypothesis": range(1, len(hypotheses) + 1),
            "states": [hypothesis.n_states for hypothesis in hypotheses],
            "fidelity": [hypothesis.fidelity for hypothesis in hypotheses],
        }
    )
    points = charts.line(
        "Hypotheses",
        numbers["states"],
        numbers["fidelity"],
        charts.MAIN,
        customdata=numbers["hypothesis"].tolist(),
        hovertemplate="Hypothesis %{customdata}<br>States: %{x}<br>Fidelity: %{y}<extra></extra>",
        showlegend=False,
    )
    choice = recovery.chosen(s)
    ring = {"symbol": "circle-open", "size": 22, "color": charts.PINNED, "line": {"width": 2.5}}
    traces = [points, _highlight("Shown", choice.hypothesis, ring)]
    if right := recovery.right_hypothesis(s):
        star = {"symbol": "star", "size": 14, "color": charts.SECOND}
        traces.append(_highlight("The target", hypotheses[right - 1], star))
    for trace in traces:
        trace["unselected"] = {"marker": {"opacity": 1}}  # Plotly would fade them after a click on another.

    lowest = min(0.5, numbers["fidelity"].min())  # From a coin toss at least, so that small gains look small.
    sizes = sorted(set(numbers["states"]))
    layout = {
        "xaxis": charts.axis("States", log=True, **charts.ticks(sizes, 8)),
        "yaxis": charts.axis("Fidelity", percent=True, range=[lowest - _ROOM_FOR_RING, 1 + _ROOM_FOR_RING]),
        "showlegend": True,
    }
    return Chart(traces, layout, numbers, _sentence(s, hypotheses))
