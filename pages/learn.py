"""Learn: how well do random automata learn this language, and which ones matter?"""

import streamlit as st

from pages.ui.figures import curves, wording
from pages.ui.figures.wording import balance
from pages.ui.panels.learn import evidence, score, weights
from pages.ui.panels.learn.take_away import take_away
from pages.ui.pipeline import runs
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.samples import split
from pages.ui.server import session, work
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.views.learn import CURVE, DETAIL
from pages.ui.settings.views.lesson import PRESENT
from pages.ui.settings.views.recover import TEACHER
from pages.ui.widgets import controls, language, plots, sidebar, text
from pages.ui.widgets.predictions import predictions_button
from pages.ui.widgets.slot import Slot
from pages.ui.widgets.text import diagram
from regkern_core import InputError

s = session.current()
sidebar.show(sidebar.language(s), sidebar.sample(s), sidebar.learner(s))
learner = LEARNERS[s[LEARNER]]
left, right = st.columns([2, 3.4], gap="medium")

with left:
    language.target_card(s)
    text.say(f"Trained on {balance(split(s).train)}.")
    outcome = Slot()

with right:
    text.heading(learner.name, learner.source, learner.about)
    figures = Slot()
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        curve = controls.tabs(CURVE, [*curves.offered(s), "scores"])
        score.pin_button(s)
    comparison = st.container()
    live = plots.Live("curve", 270)

due = work.every(0.3)


def watch(stages: list[runs.Stage]) -> None:
    if due():
        with figures.provisional():
            score.figures(stages[-1].run.result)
        live.update(curves.curve_chart("search", curves.search_points(stages), has_margin=False))
        with outcome.provisional():
            text.heading("Best so far", wording.counted(stages[-1].run.model.dfa_.n_states, "state"))
            diagram(stages[-1].run.model.dfa_, 220)


try:
    if learner.timeline == "stages":
        runs.stages(s, watch=watch)
    run = runs.run(s)
except InputError as error:
    with figures.final():
        text.refuse(error)
    evidence.strings(s)
else:
    with figures.final():
        score.figures(run.result, run.model)
    with comparison:
        pinned = score.pinned_run(s)
    score.chart(s, curve, live, pinned)

    detail = controls.tabs(DETAIL, ["top", "try"] if s[PRESENT] else None)
    with st.container(key=f"detail-{detail}"), text.explained():
        {
            "top": weights.heaviest,
            "try": weights.try_a_string,
            "strings": lambda s: evidence.strings(s, run.result),
            "bound": evidence.guarantees,
            "save": take_away,
        }[detail](s)

    with outcome.final():
        score.recovery_note(s.without([TEACHER]))
        for remark in score.remarks(s):
            st.caption(wording.plain(remark))
        predictions_button(s)
