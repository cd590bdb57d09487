"""Redrawing only the part of the screen that a click changes.

The screen has three parts: the frame, the sidebar and the page. The last two are *panels*, which can be redrawn by
themselves. Each part says what it depends on. If a click in one panel leaves another part out of date, all are redrawn.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.ui.server import adapter, session, work
from pages.ui.settings.kinds import Field
from pages.ui.widgets import text

FRAME = "frame"
SIDEBAR = "sidebar"
PAGE = "page"

Facts = dict[Any, Any]  # Whatever decides how a part looks. A setting that it shows is there under its field.


@dataclass
class _Part:
    facts_now: Callable[[], Facts]
    facts_shown: Facts | None = None  # None until the part has been drawn to its end.


def _parts() -> dict[str, _Part]:
    return st.session_state["_parts"]


def _out_of_date() -> set[str]:
    return {name for name, part in _parts().items() if part.facts_shown != part.facts_now()}


@contextmanager
def _drawing(name: str, facts_now: Callable[[], Facts]) -> Iterator[None]:
    part = _parts()[name] = _Part(facts_now)
    adapter.note_presses()
    adapter.allow_interrupting()  # From here on, the next run would see that this part is unfinished.
    facts = facts_now()
    yield
    part.facts_shown = facts


@contextmanager
def everything(facts_of_the_frame: Callable[[], Facts]) -> Iterator[None]:
    """Draw the whole screen in this block."""
    st.session_state["_parts"] = {}
    adapter.press_again()
    with _drawing(FRAME, facts_of_the_frame):
        yield


def panel(name: str, facts_now: Callable[[], Facts], draw: Callable[[], None]) -> None:
    """Call `draw`, and call it again, by itself, whenever one of its controls is used."""

    @st.fragment(key=name)
    def redraw() -> None:
        adapter.note_panel()
        if adapter.is_partial_run():
            if _out_of_date() - {name}:
                if not work.nobody_clicked.get():  # Otherwise the click that this run interrupted still counts.
                    adapter.note_presses()
                adapter.rerun_with_the_noted_presses()
            session.write_link()
        with _drawing(name, facts_now), work.visit(), text.explained():
            draw()

    redraw()


def after_using(field: Field[Any], value: Any) -> None:
    """Call this when a control has set `field`. If that is in the sidebar, it often leaves only the page to redraw."""
    if not adapter.is_run_of(SIDEBAR) or adapter.widgets_changed() > 1:
        return
    shown = _parts()[SIDEBAR].facts_shown
    if shown is not None and field in shown:
        shown[field] = value  # The browser has already moved the control.
    if _out_of_date() == {PAGE}:
        st.rerun(PAGE)
