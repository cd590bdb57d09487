"""The sweep: its controls, its live chart, and the way from a point of it to Learn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.ui import page_file
from pages.ui.figures import sweeps as figures
from pages.ui.figures.sweep_maps import rows_needed
from pages.ui.figures.wording import plain
from pages.ui.pipeline import sweep_script, sweeps
from pages.ui.pipeline.entrants import entrants
from pages.ui.pipeline.sweeps import Sweep
from pages.ui.server import session, work
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import ACROSS, MEASURE, SEED_COUNT, SWEPT_LEARNERS, UP
from pages.ui.widgets import controls, downloads, plots, text, trials
from regkern_core.experiments.protocol import Rows
from regkern_core.experiments.running import Workbench

_HEIGHT = 340  # Of one row of charts. The controls, the chart and its sentence fit on one screen.
_MOST_REFUSALS = 3  # More than these are folded away.


def _tied_to(field: Field[str], shown: Any, write: Callable[[Any], str] = str) -> dict[str, Any]:
    """The arguments for a widget whose options are known only here. It shows `shown`, and `write` gives the setting."""
    key = controls.widget_key(field)
    if st.session_state.get(key) != shown:
        st.session_state[key] = shown

    def adopt() -> None:
        session.update({field: write(st.session_state[key])})

    return {"label": field.label, "help": field.help, "key": key, "on_change": adopt}


def _controls(s: Settings) -> None:
    names = {key: entrant.name for key, entrant in entrants().items()}
    chosen = [entrant.key for entrant in sweeps.chosen_entrants(s)]
    across, *second = (axis.key for axis in sweeps.chosen_axes(s))
    possible = list(sweeps.axes(s))
    others = ["none", *(key for key in possible if key != across)]
    with st.container(horizontal=True, key="sweep-controls"):
        st.multiselect(
            options=list(names),
            format_func=names.__getitem__,
            wrap=False,
            select_all=False,
            **_tied_to(SWEPT_LEARNERS, chosen, ",".join),
        )
        st.selectbox(options=possible, format_func=ACROSS.show, width=185, **_tied_to(ACROSS, across))
        st.selectbox(options=others, format_func=UP.show, width=185, **_tied_to(UP, second[0] if second else "none"))
        controls.control(MEASURE, width=120)
        controls.control(SEED_COUNT, width=70)


def _list_refusals(sweep: Sweep, table: pd.DataFrame) -> None:
    lines = figures.refusals(sweep, table)
    for line in lines[:_MOST_REFUSALS]:
        st.caption(plain(line))
    if len(lines) > _MOST_REFUSALS:
        with st.expander("More trials with no score", type="compact"):
            for line in lines[_MOST_REFUSALS:]:
                st.caption(plain(line))


def _choose(sweep: Sweep, clicked: plots.Point) -> None:
    """A point was clicked. A callback cannot change the page, so this leaves the run for `open_chosen_run`."""
    key, seed, *point = clicked.customdata
    entrant = entrants()[key]
    if entrant.peer:
        st.toast(f"Learn cannot show {entrant.name}. Its automaton is under “The automata”.")
    else:
        st.session_state["_chosen_run"] = sweep.settings(entrant, tuple(point), seed, around=session.current())


def open_chosen_run() -> None:
    """Go to Learn, if a point has just been clicked. The browser's Back returns to the sweep."""
    chosen: Settings | None = st.session_state.pop("_chosen_run", None)
    if chosen is not None:
        defaults = {field: field.default for field in session.current().changed()}
        session.update(defaults | chosen.changed())
        st.switch_page(page_file("learn"))


def _downloads(sweep: Sweep, table: pd.DataFrame) -> None:
    about = "One row for each trial so far."
    downloads.table_button("Every trial", table, "sweep-trials", help=about, type="tertiary")
    write = partial(sweep_script.script, sweep, session.link())
    downloads.button("Python script", write, "regkern-sweep.py", sweep_script.obstacle(sweep), type="tertiary")


def _draw(sweep: Sweep, table: pd.DataFrame, measure: str, key: str, height: int) -> None:
    chart = figures.sweep_chart(sweep, table, measure)
    plots.draw(chart, key, height, on_pick=partial(_choose, sweep))
    text.say(chart.sentence)
    mark = "cell" if sweep.is_map else "point"
    st.caption(f"Click a {mark} to open that very run in Learn. {figures.how_to_read(sweep, table)}")
    _list_refusals(sweep, table)


def show(s: Settings) -> None:
    _controls(s)
    sweep = sweeps.chosen_sweep(s)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        progress = st.container()
        buttons = st.empty()
    rows = rows_needed(len(sweep.entrants)) if sweep.is_map else 1
    place = st.empty()
    with progress:
        for count, (table, is_last) in enumerate(trials.tables(sweep)):
            with place.container():
                # Streamlit takes each key once in a run.
                _draw(sweep, table, s[MEASURE], "sweep" if is_last else f"sweep-{count}", _HEIGHT * rows)
            if is_last:
                with buttons.container(horizontal=True, wrap=False, width="content"):
                    _downloads(sweep, table)


def along(s: Settings, across: str, keys: Sequence[str], live: plots.Live) -> None:
    """Fill `live` with these entrants' accuracy as one setting moves, on the visitor's own seed."""
    sweep = sweeps.one_seed(s, keys, across)
    bench = Workbench()
    rows: Rows = []
    with work.showing(lambda: len(rows), lambda: live.update(figures.sweep_chart(sweep, pd.DataFrame(rows)))):
        for index in range(len(sweep)):
            rows += sweep.trial(index, bench)
    table = pd.DataFrame(rows)
    live.finish(figures.sweep_chart(sweep, table))
    _list_refusals(sweep, table)
