"""L*, one step at a time. The last step shows the result."""

import streamlit as st

from pages.ui.figures import recover as figures
from pages.ui.figures.observation_table import table_latex
from pages.ui.panels.recover import result
from pages.ui.pipeline import recovery
from pages.ui.server import session
from pages.ui.settings.values import Settings
from pages.ui.settings.views.recover import STEP
from pages.ui.widgets import blocks, browser, controls, downloads

_PLAYER = "recover-player"


def _go_where_the_browser_asks() -> None:
    number = st.session_state[_PLAYER].get("go")
    if isinstance(number, int):
        session.update({STEP: number})


def _buttons(number: int, last: int) -> None:
    def go(label: str, to: int, explanation: str, icon: str) -> None:
        is_possible = to != number and 1 <= to <= last
        controls.button(label, {STEP: to}, explanation, icon=f":material/{icon}:", disabled=not is_possible)

    # The Play button is in the browser, which also listens for the arrow keys and scrolls the table.
    where = {"step": number, "last": last}
    browser.mount("recover", _PLAYER, where, on_go_change=_go_where_the_browser_asks, width="content")
    go("First", 1, "Go to the first step.", "first_page")
    go("Back", number - 1, "Go back one step. The ← key does so too.", "arrow_back")
    go("Next", number + 1, "Go forward one step. The → key does so too.", "arrow_forward")
    go("Result", last, "Go to the last step, which shows the result.", "last_page")
    controls.position(STEP, number, last)


def show(s: Settings) -> None:
    found = recovery.outcome(s).recovery
    number = recovery.step_number(s)
    step = found.steps[number - 1]
    link = session.link()
    with st.container(horizontal=True, vertical_alignment="center", key="stepper"):
        _buttons(number, len(found.steps))
    with st.container(horizontal=True, wrap=False):
        st.html(figures.step_heading(s))
        downloads.button(
            "Table as LaTeX",
            lambda: f"% {link}\n{table_latex(found.table(step))}",
            f"regkern-table-step-{number}.tex",
            type="tertiary",
        )
    if recovery.is_finished(s):
        with st.container(key="recover-result"):
            result.show(s)
        return
    with st.container(key="recover-step"):
        left, right = st.columns([3, 2], gap="medium")
        left.html(figures.step_table(s))
        with right:
            blocks.show(figures.step_hypothesis(s), "hypothesis")
            if step.hypothesis is not None:
                downloads.automaton_menu(step.hypothesis, "hypothesis")
