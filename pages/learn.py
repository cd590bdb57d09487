"""Learn: how do random automata learn this language, and which ones matter?"""

import streamlit as st

from pages.ui import page_file
from pages.ui.panels.learn import details, pin
from pages.ui.panels.learn.player import player
from pages.ui.panels.learn.searching import train_in_sight
from pages.ui.pipeline import runs
from pages.ui.pipeline.samples import split
from pages.ui.server import session
from pages.ui.settings.learner import PLACE
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import KERNEL_VIEW
from pages.ui.settings.views.learn import DETAIL
from pages.ui.widgets import controls, frame, plots, sidebar, text
from pages.ui.widgets.predictions import predictions_button
from regkern_core import InputError


def sidebar_of(s: Settings) -> sidebar.Sidebar:
    groups = [sidebar.language(s), sidebar.sample(s), sidebar.learner(s, with_place=False)]
    # A new experiment starts at the mark of its timeline.
    return sidebar.Sidebar(groups, also={field: field.default for field in PLACE})


def timeline_and_details(s: Settings) -> None:
    if s[DETAIL] == "bound":
        session.update({DETAIL: DETAIL.default, KERNEL_VIEW: "bound"})
        st.switch_page(page_file("kernel"))
    plots.name_in_captions([*runs.experiment_inputs(s), *PLACE])
    data = split(s)
    try:
        train_in_sight(s)
        runs.run(s)
    except InputError as error:
        text.refuse(error)
        details.strings(data)
        return
    with st.container():
        pinned = pin.pinned_run(s)
    player(s, runs.run(pinned).result.test.value if pinned else None)

    with st.container(horizontal=True, horizontal_alignment="distribute", key="details"):
        detail = controls.tabs(DETAIL, details.offered(s))
        predictions_button(s)
        pin.pin_button(s)
    with st.container(key=f"detail-{detail}"):
        details.show(detail, s, pinned)


frame.show(sidebar_of, timeline_and_details)
