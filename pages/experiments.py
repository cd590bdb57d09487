"""Experiments: do the results of the paper and the report hold?"""

import streamlit as st

from pages.ui.figures import experiments as figures
from pages.ui.figures.wording import plain
from pages.ui.pipeline.script import HOW_TO_INSTALL
from pages.ui.settings.values import Settings
from pages.ui.settings.views.experiments import VIEW, chosen_experiment
from pages.ui.widgets import downloads, frame, plots, sidebar, text, trials

CHART_HEIGHT = 260


def sidebar_of(s: Settings) -> sidebar.Sidebar:
    return sidebar.Sidebar([sidebar.Group("experiment", s.in_play(VIEW.fields))])


def run_in_sight(s: Settings) -> None:
    experiment = chosen_experiment(s)
    text.heading(experiment.title, about=experiment.protocol)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        progress = st.container()
        download = st.empty()

    # The key is the experiment's own, so nothing of another experiment stays on screen while this one starts.
    with st.container(key=f"experiment-{experiment.key}"):
        charts = []
        for number, column in enumerate(st.columns(len(experiment.panels), gap="medium"), 1):
            with column:
                charts.append(plots.Live(f"{experiment.key}-{number}", CHART_HEIGHT))
        verdicts = st.empty()

    st.caption(plain(f"From {experiment.source}. {experiment.remark}"))
    with st.expander("The same from Python", type="compact"):
        imports = f"from regkern_core.experiments import {type(experiment).__name__}"
        st.code(f"# {HOW_TO_INSTALL}\n{imports}\n\ntable = {experiment!r}.run(n_jobs=2)")

    with progress:
        for table, is_last in trials.tables(experiment):
            for live, panel in zip(charts, experiment.panels, strict=True):
                draw = live.finish if is_last else live.update
                draw(figures.panel_chart(experiment, table, panel))
            verdicts.html(figures.findings_table(experiment.findings(table)))
            if is_last:
                with download:
                    about = "One row for each measurement so far."
                    downloads.table_button(
                        "Every trial", table, f"{experiment.key}-trials", help=about, type="tertiary"
                    )


frame.show(sidebar_of, run_in_sight)
