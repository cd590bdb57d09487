"""Choosing an exercise, and taking links to it away."""

import zlib
from collections import Counter

import streamlit as st

from pages.ui.figures.practice import NO_PROTECTION
from pages.ui.panels.practice import moves
from pages.ui.pipeline.practice import progress, work
from pages.ui.pipeline.practice.exercises import RANDOM_STATES, link_to, random_name
from pages.ui.pipeline.practice.ladders import LADDERS
from pages.ui.pipeline.practice.progress import Standing
from pages.ui.server import session
from pages.ui.settings.values import Settings
from pages.ui.settings.views.practice import EXERCISE_OF, GAME, TO_TEACH, WORK
from pages.ui.widgets import controls, exercise_links, take_home, text

_PICKER_WIDTH = 260


def _move_to(name: str) -> None:
    moves.make(lambda s: progress.moving_to(s, name))


def _labels(standings: dict[str, Standing]) -> dict[str, str]:
    """A different label for each exercise."""
    labels = {}
    times_used: Counter[str] = Counter()
    for name, (exercise, status) in standings.items():
        times_used[exercise.title] += 1
        number = f" ({times_used[exercise.title]})" if times_used[exercise.title] > 1 else ""
        parts = [exercise.title + number, exercise.level, "✓ solved" if status == "solved" else status]
        labels[name] = " · ".join(part for part in parts if part)
    return labels


def _picker(s: Settings) -> None:
    labels = _labels(progress.standings(s))
    names = list(labels)
    current = s[EXERCISE_OF[s[GAME]]]
    # A browser keeps showing the label that was chosen, so the list is a new widget whenever anything in it changes.
    key = f"practice-picker-{zlib.crc32(repr((s[GAME], current, labels)).encode()):08x}"
    st.selectbox(
        "Exercise",
        names,
        names.index(current) if current in names else None,
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: _move_to(st.session_state[key] or current),
        placeholder="Choose an exercise",
        label_visibility="collapsed",
        width=_PICKER_WIDTH,
    )


def _random_menu() -> None:
    about = "A fresh language that nobody has seen. Your work on this one is kept."
    level = st.menu_button("Random", list(RANDOM_STATES), format_func=str.capitalize, help=about, key="practice-random")
    if level:
        _move_to(random_name(level))
        st.rerun()


def top_row(s: Settings) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="practice-top"):
        if controls.tabs(GAME) == "teach":
            controls.control(TO_TEACH, label_visibility="collapsed", width=_PICKER_WIDTH)
        else:
            _picker(s)
            _random_menu()
            if name := progress.next_on_the_ladder(s):
                st.button("Next exercise", type="primary", on_click=_move_to, args=(name,))


@st.dialog("Hand in this exercise")
def _hand_in() -> None:
    s = session.current()
    st.write("This link holds your work on this exercise, as it is now. Whoever opens it sees it judged afresh.")
    with text.explained():
        packed = work.keeping(work.only_this(s))[WORK]
        exercise_links.show(link_to(s[GAME], s[EXERCISE_OF[s[GAME]]], packed))


@st.dialog("Pass this exercise on")
def _pass_on() -> None:
    s = session.current()
    st.write("This link holds the exercise, and none of your work.")
    exercise_links.show(link_to(s[GAME], s[EXERCISE_OF[s[GAME]]]))


def side(s: Settings) -> None:
    """What the sidebar holds."""
    for game, ladder in LADDERS.items():
        standings = progress.standings(s.but({GAME: game}))
        n_solved = sum(standing.status == "solved" for name, standing in standings.items() if name in ladder)
        st.progress(n_solved / len(ladder), f"{GAME.show(game)}: {n_solved} of {len(ladder)}")
    st.caption("All your work is in this page’s link. Bookmark it to carry on another day.")
    if st.button("Link to hand in", help="This exercise, with your work on it.", width="stretch"):
        _hand_in()
    if st.button("Link without my work", help="This exercise, for somebody else to try.", width="stretch"):
        _pass_on()
    st.caption(NO_PROTECTION)
    take_home.buttons()
