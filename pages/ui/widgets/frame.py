"""What surrounds every page."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from pages.ui import ASSETS
from pages.ui.figures.wording import plain
from pages.ui.server import session, startup, work
from pages.ui.settings.values import Settings
from pages.ui.settings.views.lesson import PRESENT
from pages.ui.widgets import browser, keeper, plots, redrawing, sidebar, text

_MOST_PROBLEMS = 5
_WITHOUT_CHARTS = ("target", "practice")


@functools.cache
def _style(pattern: str) -> str:
    """The style sheets as one line, since Streamlit goes through every line of a text on every run."""
    sheets = [path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob(pattern))]
    return " ".join(sheets).replace("\n", " ")


def _apply_style() -> None:
    style = _style("style/*.css")
    if session.current()[PRESENT]:
        style += _style("present.css")
    # Not `st.html`, whose code the browser fetches late: the first page would show unstyled until then.
    st.markdown(f"<style>{style}</style>", unsafe_allow_html=True)
    st.logo(str(ASSETS / "logo.svg"), size="large", icon_image=str(ASSETS / "icon.svg"))


def _show_problems() -> None:
    for problem in session.problems()[:_MOST_PROBLEMS]:
        st.warning(plain(problem), icon=":material/warning:")


def _facts() -> redrawing.Facts:
    s = session.own()
    return {PRESENT: s[PRESENT], "problems": session.problems(), **keeper.large_drawings(s)}


@contextmanager
def page(name: str) -> Iterator[None]:
    """Run the page called `name`: with the visitor's settings, in its turn, and with any refusal shown."""
    session.begin(name)
    with redrawing.everything(_facts):
        hidden = st.container(key="frame")
        with hidden:
            _apply_style()
            data = {
                "plotly": browser.plotly_address(),
                "hasCharts": name not in _WITHOUT_CHARTS,
                "isPresenting": session.current()[PRESENT],
            }
            browser.mount("frame", key="frame-script", data=data)
        with st.container():
            _show_problems()
        startup.wait_until_compiled()
        with work.visit(), text.explained():
            with hidden:
                keeper.keep_large_drawings()
            yield


def show(sidebar_of: Callable[[Settings], sidebar.Sidebar], draw: Callable[[Settings], None]) -> None:
    """Show a page and its sidebar. Both are given the settings, and each is redrawn only if it may have changed."""

    def draw_page() -> None:
        s = session.current()
        plots.name_in_captions(sidebar_of(s).fields())
        draw(s)

    sidebar.show(sidebar_of)
    redrawing.panel(redrawing.PAGE, lambda: session.current().changed(), draw_page)
