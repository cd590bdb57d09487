"""The bridge to the player in assets/player/, whose server.js is the other half.

The player holds the frames, so playing and scrubbing need no server. It sends a request when it comes to rest at a
place, when it needs more frames, and when a string is tried or a button pressed.
"""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st

from pages.ui.figures.learn import frames
from pages.ui.figures.learn.player import compute, experiment_name, player_data
from pages.ui.pipeline import timeline
from pages.ui.pipeline.cures import cures
from pages.ui.pipeline.portrait import portrait
from pages.ui.pipeline.starting_points import STARTING_POINTS, changes_to_start
from pages.ui.server import adapter, session, work
from pages.ui.settings.learner import GENERATIONS, PLACE
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.views.learn import STRING
from pages.ui.widgets import browser
from regkern_core import InputError
from regkern_core.dfa.alphabet import show_word

# Seconds spent on other places than the link's, before the player is given what there is and asks for the rest.
_FIRST_PIECE = 0.004  # Enough to fetch a timeline that is cached.
_LATER_PIECES = 0.2


@dataclass
class _Exchange:
    """What one visitor's player has asked for and been given."""

    experiment: str = ""
    breed: bool = False
    diagrams: bool = False  # Those of every place, which only somebody who moves along the timeline needs.
    frames_sent: int = 0
    stamp: str = ""  # Of the last request, which goes back as its receipt.
    refusal: str = ""


def _exchange(s: Settings) -> _Exchange:
    exchange: _Exchange = st.session_state.setdefault("_player", _Exchange())
    if exchange.experiment != experiment_name(s):
        exchange = st.session_state["_player"] = _Exchange(experiment_name(s), stamp=exchange.stamp)
    return exchange


def _move_to(s: Settings, position: int) -> Changes:
    first_places = timeline.up_to_the_mark(s)
    past_the_mark = position - (len(first_places) - 1)
    if past_the_mark > 0:
        place = timeline.generation(s, min(past_the_mark, GENERATIONS.most))
    else:
        place = first_places[max(position, 0)]
    return {field: place.settings[field] for field in PLACE}


def _string_asked_for(s: Settings, request: dict[str, Any]) -> Changes:
    if "typed" in request:
        return {STRING: STRING.valid(str(request["typed"]))}
    if "picked" in request:
        text = show_word(portrait(s).words[int(request["picked"])])
        return {STRING: text} if len(text) <= STRING.longest else {}
    return {}


def _receive() -> None:
    request = st.session_state["player"].get("request")
    s = session.current()
    exchange = _exchange(s)
    if not request or request["stamp"] == exchange.stamp:
        return
    exchange.stamp = request["stamp"]
    exchange.refusal = ""
    if request["experiment"] != exchange.experiment:  # The sidebar has moved on since it was sent.
        return
    work.nobody_clicked.set(request.keys() <= {"stamp", "experiment", "diagrams"} and adapter.widgets_changed() == 1)
    exchange.breed = exchange.breed or request.get("breed", False)
    exchange.diagrams = exchange.diagrams or request.get("diagrams", False)
    try:
        if "position" in request:
            session.update(_move_to(s, int(request["position"])))
        if string := _string_asked_for(s, request):  # Any update would take down the warnings about a link.
            session.update(string)
    except InputError as error:
        exchange.refusal = str(error)
    if "start" in request:
        session.update(changes_to_start(s, STARTING_POINTS[request["start"]]))
    if "cure" in request:
        for cure in cures(session.current())[int(request["cure"]) :][:1]:
            session.update(cure.changes)


def player(s: Settings, pinned_accuracy: float | None = None) -> None:
    """Show the run of `s` on its timeline."""
    exchange = _exchange(s)
    exchange.breed = exchange.breed or s[GENERATIONS] > 0  # Its generations stay when the visitor scrubs back.
    is_unasked = work.nobody_clicked.get() and adapter.is_partial_run()
    if is_unasked:
        work.let_clicks_pass()
    already_sent = exchange.frames_sent

    @cache
    def stop_at() -> float:  # The clock starts at the first of the other places.
        return time.thread_time() + (_LATER_PIECES if already_sent else _FIRST_PIECE)

    def may_go_on(done: int) -> bool:
        # Each piece brings at least one new frame.
        if already_sent > 0 and done <= already_sent:
            return True
        return time.thread_time() < stop_at() and (is_unasked or not work.others_are_waiting())

    ready = compute(s, exchange.breed, may_go_on, exchange.diagrams)
    data = player_data(s, ready, pinned_accuracy)
    here = ready.places[data["position"]].settings
    # In a crowd, everybody gets a first picture before anybody gets L*'s reading.
    reading = frames.reading(here) if already_sent or not work.others_are_waiting() else {}
    # Cures come last, since they train several more classifiers. Before the mark, the cure is to play on.
    wants_cures = data["position"] >= data["mark"]
    has_news = len(ready.places) > already_sent
    if wants_cures and already_sent and not ready.is_pending and not (has_news and work.others_are_waiting()):
        if is_unasked and not has_news:
            work.let_everything_pass()
        reading["cures"] = frames.cure_buttons(here)
    exchange.frames_sent = len(ready.places)
    data |= {
        "readings": {data["position"]: reading} if reading else {},
        "isPending": ready.is_pending or not reading or (wants_cures and "cures" not in reading),
        "refusal": exchange.refusal or data["refusal"],
        "starts": [{"key": key, "label": point.label, "about": point.about} for key, point in STARTING_POINTS.items()],
        "stamp": exchange.stamp,
    }
    browser.mount("player", key="player", data=data, isolate_styles=False, on_request_change=_receive)
