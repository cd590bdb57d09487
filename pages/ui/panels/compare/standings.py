"""The race, as it is run: standings, and the automata side by side."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.ui.figures import charts, wording
from pages.ui.figures.wording import counted, percent
from pages.ui.panels.compare import race
from pages.ui.panels.learn.weights import relation
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.server import work
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.values import Settings
from pages.ui.widgets import plots, text
from pages.ui.widgets.downloads import automaton_menu
from pages.ui.widgets.text import diagram
from regkern_core import DFA


def _table(entries: list[race.Entry], waiting: Sequence[str]) -> None:
    def name(title: str, source: str) -> wording.Html:
        return wording.Html(f"{wording.cell(title)}<br><small>{wording.cell(source)}</small>")

    rows: list[list[str]] = []
    for entry in race.ranked(entries):
        time = f"{entry.seconds * 1000:.0f} ms" if entry.seconds < 1 else f"{entry.seconds:.1f} s"
        figures = [percent(entry.result.test.value), time] if entry.result else ["none", ""]
        rows.append([name(entry.name, entry.source), *figures, entry.size])
    for key in waiting:
        who = (key, race.CLASSICAL) if key in race.PEERS else (LEARNERS[key].name, LEARNERS[key].source)
        rows.append([name(*who), "…", "", "running" if key == waiting[0] else "waiting"])
    text.table(["Learner", "Accuracy", "Time", "Model"], rows, "standings")


def standings(s: Settings) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        live = plots.Live("race", 420)
    sheet, entries = right.empty(), list[race.Entry]()

    def redraw(draw: Callable[[charts.Chart], object] = live.update) -> None:
        draw(race.race_chart(entries))
        with sheet:
            _table(entries, race.EVERYONE[len(entries) :])

    with work.showing(entries.__len__, redraw):
        for key in race.EVERYONE:
            entries.append(race.entry(s, key))
    redraw(live.finish)


def automaton_card(s: Settings, title: str, dfa: DFA, name: str, height: int = 260) -> None:
    same = relation(dfa, target(s).dfa) if name != "target" else ""
    text.heading(title, counted(dfa.n_states, "state") + f": {same}" * bool(same))
    diagram(dfa, height)
    automaton_menu(dfa, name)


def automata(s: Settings) -> None:
    with st.grid(3, min_column_width=260, border=True):
        if known := target(s).dfa:
            with st.container():
                automaton_card(s, "Target", known, "target")
        with st.container(), text.explained():
            found = papers_outcome(runs.finished(s).but({LEARNER: "svm"})).recovery.dfa.minimize()
            automaton_card(s, "SVM, then L* (paper)", found, "recovered")
        for key, title in ("search", "Search's best (ours)"), ("RPNI", "RPNI"), ("EDSM", "EDSM"):
            with st.container():
                entry = race.entry(s, key)
                if entry.dfa:
                    automaton_card(s, title, entry.dfa, key.lower())
                else:
                    text.heading(title, about=entry.size)
