"""Experiments: do the papers' results hold?"""

import streamlit as st

from pages.ui.figures import wording
from pages.ui.server import session
from pages.ui.settings.views.experiments import VIEW as EXPERIMENTS_VIEW
from pages.ui.settings.views.experiments import chosen_experiment
from pages.ui.widgets import plots, sidebar, text, trials
from pages.ui.widgets.slot import Slot
from regkern_core.formats import table_csv

s = session.current()
sidebar.show(sidebar.Group("experiment", s.in_play(EXPERIMENTS_VIEW.fields)))
experiment = chosen_experiment(s)
text.heading(experiment.title, about=experiment.protocol)
progress = st.container()

lives = []
for number, column in enumerate(st.columns(len(experiment.panels), gap="medium"), 1):
    with column:
        lives.append(plots.Live(f"{experiment.key}-{number}", 280))
verdicts = Slot()
if experiment.remark:
    st.caption(wording.plain(experiment.remark))

with progress:
    for table, final in trials.tables(experiment):
        for live, panel in zip(lives, experiment.panels, strict=True):
            (live.finish if final else live.update)(trials.panel_chart(experiment, table, panel))
        with verdicts.final() if final else verdicts.provisional():
            trials.findings_table(experiment.findings(table))

with st.expander("The same from Python", type="compact"):
    st.code(f"from regkern_core.experiments import {type(experiment).__name__}\n\ntable = {experiment!r}.run(n_jobs=2)")
st.download_button(
    "Every trial as CSV",
    lambda: table_csv(table),
    f"regkern-{experiment.key}-trials.csv",
    help="One row for each measurement so far.",
    on_click="ignore",
    icon=":material/download:",
)
