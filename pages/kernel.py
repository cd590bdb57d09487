"""Kernel: why does counting automata measure similarity, and what is guaranteed?"""

import streamlit as st

from pages.ui.panels.kernel.views import VIEWS
from pages.ui.server import session
from pages.ui.settings.views.kernel import KERNEL_VIEW
from pages.ui.widgets import controls

view = controls.tabs(KERNEL_VIEW)
with st.container(key=f"view-{view}"):
    VIEWS[view](session.current())
