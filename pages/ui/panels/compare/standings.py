"""The race on one sample, as it is run: the standings, and the automata side by side."""

from typing import Any

import streamlit as st

from pages.ui.figures import compare
from pages.ui.figures import race as figures
from pages.ui.figures.wording import plain
from pages.ui.pipeline import race
from pages.ui.pipeline.families import target
from pages.ui.pipeline.race import Entry, Found, Refusal
from pages.ui.server import work
from pages.ui.settings.kinds import Number
from pages.ui.settings.sample import LENGTH, NOISE, M, is_random
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import ALL_LEARNERS
from pages.ui.widgets import blocks, controls, downloads, text
from pages.ui.widgets.slot import Slot

_CHALLENGES: dict[Number[Any], tuple[str, float]] = {
    M: ("only 30 strings", 30),
    NOISE: ("10% wrong labels", 0.1),
    LENGTH: ("long strings", 30),
}


def _challenges(s: Settings) -> None:
    """One click for each usual way to pull the learners apart, and another to take it back."""
    if not is_random(s):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="challenges"):
        st.markdown("What if there were…", width="content")
        for field, (label, value) in _CHALLENGES.items():
            is_on = s[field] == value
            new_value = field.default if is_on else value
            explanation = f"Set “{field.label}” to {field.show(new_value)}."
            look = {"icon": ":material/check:", "type": "primary"} if is_on else {}
            controls.button(label, {field: new_value}, explanation, key=f"challenge-{field.key}", **look)


def standings(s: Settings) -> None:
    order = race.quickest_first(s, race.racers(s))
    outcomes: list[Entry | Refusal] = []
    with st.container(key="conclusion"):
        board = Slot()

    def draw() -> None:
        waiting = order[len(outcomes) :]
        with board.provisional() if waiting else board.final():
            conclusion = figures.conclusion(outcomes)
            text.say(f"So far: {conclusion}" if waiting else conclusion)
            st.html(figures.standings_table(s, outcomes, waiting))

    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        controls.control(ALL_LEARNERS)
        download = st.empty()
    _challenges(s)
    st.caption(plain(figures.CHANCE_NOTE))
    with work.showing(lambda: len(outcomes), draw):
        for entrant in order:
            outcomes.append(race.entry(s, entrant))
    draw()
    with download:
        downloads.table_button("These numbers as CSV", figures.numbers(outcomes), "race", type="tertiary")


def automata(s: Settings) -> None:
    conclusion = st.container(horizontal=True, wrap=False, vertical_alignment="center", key="conclusion")
    sentence = conclusion.empty()
    outcomes: list[Found | Refusal] = []
    with st.grid(compare.CARDS_IN_A_ROW, min_column_width=260, border=True, key="automata"):
        if target(s).dfa:
            blocks.show(compare.target_card(s), "card-of-the-target")
        for entrant in race.builders():
            outcomes.append(race.automaton(s, entrant))
            blocks.show(compare.found_card(outcomes[-1]), f"card-{entrant.key}")
    _challenges(s)
    st.caption(plain(figures.LSTAR_NOTE))
    with sentence:
        text.say(figures.found_conclusion(outcomes))
    with conclusion:
        _save_menu([outcome for outcome in outcomes if isinstance(outcome, Found)])


def _save_menu(found: list[Found]) -> None:
    """One menu for all the cards."""
    if not found:
        return
    with st.popover("Save", icon=":material/download:", type="tertiary", help="Save one of these automata."):
        titles = {each.entrant.key: figures.found_title(each) for each in found}
        key = st.radio("Automaton", list(titles), format_func=lambda key: plain(titles[key]), key="saved-automaton")
        chosen = next(each for each in found if each.entrant.key == key)
        downloads.automaton_buttons(chosen.dfa, chosen.entrant.key.lower())
