"""The sidebar. Each page lists the groups of settings that change it, and no others."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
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
from pages.ui.widgets import controls, redrawing, sharing, take_home

_REDRAW_LABELS = {SAMPLE_DRAW: "New sample", FEATURE_DRAW: "New draw"}


class Group(NamedTuple):
    """Some controls that belong together. The rare ones are folded under "More about the `topic`"."""

    topic: str
    fields: Sequence[Field[Any]]
    redraws: tuple[Field[Any], ...] = ()  # The counters of what this group draws at random.


class Sidebar(NamedTuple):
    """What one page's sidebar holds."""

    groups: Sequence[Group] = ()
    has_seed: bool = True  # Something on the page is random.
    also: Changes | None = None  # Using any of its controls makes these changes too.

    def fields(self) -> list[Field[Any]]:
        fields = [field for group in self.groups for field in [*group.fields, *group.redraws]]
        return [*fields, SEED] if self.has_seed else fields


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


def _with_buttons(contents: Callable[[], None], can_be_kept: bool) -> None:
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
    contents()
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        controls.control(PRESENT)
        sharing.link_button()
    if can_be_kept:
        take_home.buttons()


def _place() -> AbstractContextManager[Any]:
    """In Present there is no sidebar, and its contents are folded into a corner of the page."""
    return nullcontext() if session.current()[PRESENT] else st.sidebar


def holding(contents: Callable[[], None]) -> None:
    """A sidebar with these `contents`, for a page that has no groups of settings."""
    with _place():
        _with_buttons(contents, can_be_kept=False)


def show(sidebar_of: Callable[[Settings], Sidebar]) -> None:
    """The sidebar as a panel. It ends with the buttons that add the view to a lesson and save it as a page."""

    def facts() -> redrawing.Facts:
        s = session.current()
        wanted = sidebar_of(s)
        return {"groups": wanted} | {field: s[field] for field in wanted.fields()}

    def contents() -> None:
        groups, has_seed, also = sidebar_of(session.current())
        for group in groups:
            with st.container(key=f"group-{group.topic}"):
                _group(group, also)
        if has_seed:
            with st.container(key="group-seed"):
                _seeds(groups, also)

    with _place():
        redrawing.panel(redrawing.SIDEBAR, facts, lambda: _with_buttons(contents, can_be_kept=True))
