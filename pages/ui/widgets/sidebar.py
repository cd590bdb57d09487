"""The sidebar. Each page lists the groups of settings that change it, and no others."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import streamlit as st

from pages.ui.pipeline.families import target_controls
from pages.ui.pipeline.learners import LEARNERS, learner_controls, place_controls
from pages.ui.pipeline.samples import sample_controls
from pages.ui.server import session
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import FEATURE_DRAW, LEARNER
from pages.ui.settings.sample import SAMPLE_DRAW
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.views.lesson import PRESENT
from pages.ui.widgets import controls, plots, sharing, take_home

_REDRAW_LABELS = {SAMPLE_DRAW: "New sample", FEATURE_DRAW: "New draw"}


class Group(NamedTuple):
    """Some controls that belong together. The rare ones are folded under "More about the `topic`"."""

    topic: str
    fields: Sequence[Field[Any]]
    redraws: tuple[Field[Any], ...] = ()  # The counters of what this group draws at random.


def language(s: Settings) -> Group:
    return Group("language", target_controls(s))


def sample(s: Settings) -> Group:
    return Group("sample", sample_controls(s), (SAMPLE_DRAW,))


def learner(s: Settings, with_place: bool = True) -> Group:
    """The choice of learner and its controls; and, `with_place`, how far along Learn's timeline it is."""
    fields = learner_controls(s) + (place_controls(s) if with_place else [])
    return Group("learner", fields, (FEATURE_DRAW,) if LEARNERS[s[LEARNER]].is_random else ())


def learners(s: Settings, keys: Iterable[str]) -> Group:
    """The controls of these learners, for a page that runs them whichever one is chosen."""
    entries = [LEARNERS[key] for key in keys]
    fields = dict.fromkeys(s.in_play(field for entry in entries for field in entry.controls))
    return Group("learners", list(fields), (FEATURE_DRAW,) if any(entry.is_random for entry in entries) else ())


def _group(group: Group, also: Changes | None) -> None:
    folded = [field for field in group.fields if field.folded]
    controls.rows((field for field in group.fields if not field.folded), also=also)
    if not folded:
        return
    fold = st.expander(f"More about the {group.topic}", type="compact", key=f"more-{group.topic}", on_change="rerun")
    if fold.open:
        with fold:
            controls.rows(folded, also=also)
    else:
        controls.state(folded)


def _seeds(groups: Sequence[Group], also: Changes | None) -> None:
    controls.control(SEED, also=also)
    counters = {counter for group in groups for counter in group.redraws}
    with st.grid(2, min_column_width=90):
        for counter, label in _REDRAW_LABELS.items():
            if counter in counters:
                controls.redraw_button(counter, label, also, width="stretch")


def holding(contents: Callable[[], None], can_be_kept: bool = False) -> None:
    """The sidebar, with these `contents`. In Present there is none, and they are folded into a corner.

    If the view `can_be_kept`, the sidebar ends with the buttons that add it to a lesson and save it as a page.
    """
    if session.current()[PRESENT]:
        with st.container(horizontal=True, gap="xsmall", key="present-bar"):
            # Drawn only while it is open: a control that is not on screen would keep sending its old value.
            corner = st.popover("Settings", key="present-settings", on_change="rerun")
            if corner.open:
                with corner:
                    contents()
            sharing.link_button()
            controls.button("Exit", {PRESENT: False}, "Leave Present.")
        return
    with st.sidebar:
        contents()
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
            controls.control(PRESENT)
            sharing.link_button()
        if can_be_kept:
            take_home.buttons()


def show(*groups: Group, seed: bool = True, also: Changes | None = None) -> None:
    """The sidebar, with these groups and, if anything on the page is random, the `seed`.

    Using any of its controls `also` makes those changes.
    """
    fields = [field for group in groups for field in [*group.fields, *group.redraws]]
    plots.name_in_captions([*fields, SEED] if seed else fields)

    def contents() -> None:
        for group in groups:
            with st.container(key=f"group-{group.topic}"):
                _group(group, also)
        if seed:
            with st.container(key="group-seed"):
                _seeds(groups, also)

    holding(contents, can_be_kept=True)
