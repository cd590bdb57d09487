"""What surrounds every page, and every part of one that can be redrawn by itself."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from pages.ui import ASSETS
from pages.ui.figures.wording import plain
from pages.ui.server import adapter, session, startup, work
from pages.ui.settings.views.lesson import PRESENT
from pages.ui.widgets import browser, keeper, text

_MOST_PROBLEMS = 5


@functools.cache
def _style(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob(pattern)))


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


@contextmanager
def page(name: str) -> Iterator[None]:
    """Run the page called `name`: with the visitor's settings, in its turn, and with any refusal shown."""
    session.begin(name)
    hidden = st.container(key="frame")
    with hidden:
        _apply_style()
        data = {"plotly": browser.plotly_address(), "isPresenting": session.current()[PRESENT]}
        browser.mount("frame", key="frame-script", data=data)
    with st.container():
        _show_problems()
    startup.wait_until_compiled()
    with work.visit(), text.explained():
        with hidden:
            keeper.keep_large_drawings()
        yield


def panel(draw: Callable[[], None]) -> Callable[[], None]:
    """Decorate a part of a page, so that its controls redraw only that part. It reads `session.current()` itself.

    Use it only where those controls change nothing else on the page, the sidebar included.
    """

    @st.fragment
    @functools.wraps(draw)
    def redraw() -> None:
        if adapter.is_partial_run():
            if session.problems():
                st.rerun()  # They are shown at the top of the page.
            session.write_link()
        with work.visit(), text.explained():
            draw()

    return redraw
