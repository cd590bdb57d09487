"""The open exercise, as the Practice page and a lesson's slide both show it."""

import streamlit as st

from pages.ui.figures.practice import task
from pages.ui.panels.practice import moves
from pages.ui.panels.practice.hidden_language import beat_the_machine, guess_the_language
from pages.ui.panels.practice.teacher import be_the_teacher
from pages.ui.pipeline.practice import work
from pages.ui.server import session
from pages.ui.settings.values import Settings
from pages.ui.settings.views.practice import GAME, WORK
from pages.ui.widgets import controls, text
from regkern_core import InputError

_GAMES = {"guess": guess_the_language, "beat": beat_the_machine, "teach": be_the_teacher}


def _offer_a_fresh_start(s: Settings) -> None:
    """Work that cannot be used stays in the link until the student lets it go, and they lose no more than that."""
    try:
        others = work.keeping(work.without_this(s))
    except InputError:
        controls.button("Start with no work", {WORK: ""}, "The work in this link is erased.")
    else:
        controls.button("Start this exercise again", others, "Your work on the other exercises is kept.")


def play() -> None:
    """Draw the open exercise. It needs no sidebar, and changes nothing but the settings."""
    s = session.current()
    with st.container(key="practice"), text.explained():
        text.say(task(s))
        try:
            _GAMES[s[GAME]](s)
        except InputError as error:
            text.refuse(error)
            moves.show_refusal()
            _offer_a_fresh_start(s)
