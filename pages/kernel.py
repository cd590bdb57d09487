"""Kernel: why does counting automata measure similarity, and what is guaranteed?"""

import streamlit as st

from pages.ui.panels.kernel.views import VIEWS, sidebar_of
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import KERNEL_VIEW
from pages.ui.widgets import controls, frame


def chosen_view(s: Settings) -> None:
    view = controls.tabs(KERNEL_VIEW)
    with st.container(key=f"view-{view}"):
        VIEWS[view](s)


frame.show(sidebar_of, chosen_view)
