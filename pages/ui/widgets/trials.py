"""Running an experiment on a page: live, stoppable, and losing nothing."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd
import streamlit as st

from pages.ui.figures import charts, wording
from pages.ui.figures.charts import Chart, axis
from pages.ui.pipeline.cache import remember
from pages.ui.server import work
from pages.ui.widgets import text
from regkern_core.experiments import Experiment
from regkern_core.experiments.protocol import Panel, Rows
from regkern_core.experiments.statistics import Finding

_MARKS = {"agrees": "✓ agrees", "differs": "≠ differs", "undecided": "? undecided", "left open": "○ left open"}


def tables(experiment: Experiment) -> Iterator[tuple[pd.DataFrame, bool]]:
    """Run `experiment` under a progress bar and a stop button. Yield its table at times, and whether it is final."""
    state, total = st.session_state, len(experiment)
    kind = replace(experiment, trials=2)  # A trial does not depend on how many there will be.
    if state.get("_trials", (None,))[0] != kind:
        state["_trials"] = kind, {}
    done: dict[int, Rows] = state["_trials"][1]
    stopped = state.get("_stopped") == experiment and 0 in done
    with st.container(horizontal=True, vertical_alignment="center", key="progress"):
        bar, switch = st.empty(), st.empty()

    def table(count: int, status: str) -> pd.DataFrame:
        bar.progress(count / total, f"{status}: {count:,} of {total:,} trials")
        return pd.DataFrame([row for index in range(count) for row in done[index]])

    label, icon = ("Continue", "play_arrow") if stopped else ("Stop", "stop")
    switch.button(
        label,
        help="Stopping keeps every finished trial.",
        icon=f":material/{icon}:",
        on_click=state.update,
        args=({"_stopped": None if stopped else experiment},),
    )
    count, due = min(len(done), total), work.every(0.8)
    while count < total and not stopped:
        done[count] = remember((kind, count), lambda: experiment.trial(count))  # noqa: B023
        count += 1
        if due():
            yield table(count, "Running"), False
    if count == total:
        switch.empty()
    yield table(count, "Done" if count == total else "Stopped"), True


def panel_chart(experiment: Experiment, table: pd.DataFrame, panel: Panel) -> Chart:
    summary = experiment.summary(table, panel.column)
    across = axis(experiment.x_label, log=experiment.log_x)
    if summary["x"].nunique() <= 12:
        across |= charts.ticks(sorted(summary["x"].unique().tolist()), 12, experiment.log_x)
    if summary["x"].nunique() <= 2:
        across["range"] = [summary["x"].min() - 0.5, summary["x"].max() + 0.5] if not experiment.log_x else None
    layout = {"xaxis": across, "yaxis": axis(panel.label, log=panel.log, percent=panel.percent), "showlegend": True}
    if panel.percent:
        summary[["low", "high"]] = summary[["low", "high"]].clip(0, 1)
    first = summary[summary["series"] == summary["series"].iloc[0]]
    ends = (
        f"{wording.percent(row.value) if panel.percent else f'{row.value:,.3g}'} at {row.x}"
        for row in first.iloc[[0, -1]].itertuples()
    )
    sentence = f"{first['series'].iloc[0]}: from {' to '.join(ends)}. Bands are 95% intervals."
    return Chart(charts.series(summary), layout, summary, sentence)


def findings_table(findings: list[Finding]) -> None:
    def mark(verdict: str) -> wording.Html:
        return wording.Html(f'<b class="verdict {verdict.split()[0]}">{_MARKS[verdict]}</b>')

    rows = ([claim, measured, mark(verdict)] for claim, measured, verdict in findings)
    text.table(["The text says", "This run, with 95% intervals", "Verdict"], rows, "findings")
