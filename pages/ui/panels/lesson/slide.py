"""One scene, and the bridge to the slide in assets/slide/ that draws it."""

from collections.abc import Callable

import streamlit as st

from pages.ui import page_file
from pages.ui.figures.lesson import slides
from pages.ui.panels.practice import game
from pages.ui.pipeline import runs
from pages.ui.pipeline.lessons import Lesson
from pages.ui.pipeline.practice import progress
from pages.ui.pipeline.scene_notes import NOT_ANSWERED, ONLY_REVEALED, SceneNotes
from pages.ui.server import session
from pages.ui.settings.attachments import Attached
from pages.ui.settings.table import VIEWS
from pages.ui.settings.values import Settings
from pages.ui.settings.views.lesson import SCENE
from pages.ui.widgets import browser, controls

# Pages whose scenes are for doing, and not for watching. Such a scene shows the page itself, without its sidebar.
HANDS_ON: dict[str, Callable[[], None]] = {"practice": game.play}


def _notes(lesson: Lesson, index: int) -> SceneNotes:
    return SceneNotes(lesson.name_of(index), lesson.scenes[index])


def _turn(lesson: Lesson, forward: bool, may_reveal: bool) -> None:
    """Go one scene on or back. A clicker first reveals the answer to a question."""
    own = session.own()
    index = lesson.index_of(own[SCENE]) or 0
    notes = _notes(lesson, index)
    if forward and may_reveal and notes.scene.question and notes.guess(own) == NOT_ANSWERED:
        session.update(notes.guessing(own, ONLY_REVEALED))
    elif 0 <= (index := index + (1 if forward else -1)) < len(lesson.scenes):
        session.update({SCENE: lesson.name_of(index)})


def _receive(lesson: Lesson) -> None:
    """The slide sends all the presses that have no receipt yet, so that none is lost and none counts twice."""
    for press in st.session_state["slide"].get("presses") or []:
        if press["stamp"] <= st.session_state.get("_last_press", 0):
            continue
        st.session_state["_last_press"] = press["stamp"]
        if "guess" in press:
            own = session.own()
            session.update(_notes(lesson, lesson.index_of(own[SCENE]) or 0).guessing(own, str(press["guess"])))
        else:
            _turn(lesson, press["forward"], press["mayReveal"])


def _open_in_the_app(page: str, seen: Settings) -> None:
    """Leave the lesson with the scene's settings. A pin stays unless the scene has one, and so does a drawing."""
    fields = [*runs.run_inputs(seen), *VIEWS[page].fields, *seen.changed()]
    changes = {field: seen[field] for field in fields if seen[field] is not None or not isinstance(field, Attached)}
    if page == "practice":  # The visitor may have work of their own there.
        changes = dict(progress.bringing_in(session.own(), seen))
    session.look_through(None)
    session.update(changes)
    st.switch_page(page_file(page))


def show(lesson: Lesson, index: int) -> None:
    notes = _notes(lesson, index)
    scene = notes.scene
    guess = notes.guess(session.own())
    session.look_through(notes)
    seen = session.current()
    is_revealed = not scene.question or guess != NOT_ANSWERED
    hands_on = HANDS_ON.get(scene.page) if is_revealed and not scene.figure else None

    if hands_on:
        picture = None
    else:
        picture = slides.picture_after(scene, seen) if is_revealed else slides.picture_before(scene, seen)
    data = slides.words(lesson, index) | {
        "verdict": slides.verdict(scene, guess) if scene.question and is_revealed else None,
        "picture": picture,
        "isHandsOn": hands_on is not None,
        "receipt": st.session_state.get("_last_press", 0),
    }
    browser.mount("slide", key="slide", data=data, isolate_styles=False, on_presses_change=lambda: _receive(lesson))

    if hands_on:
        with st.container(key=f"hands-on-{notes.name}"):
            hands_on()
    if is_revealed:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium", key="scene-controls"):
            for field in scene.fields:
                controls.control(field, place=f"scene-{notes.name}-", width=230)
            if st.button("Open in the app", help="Leave the lesson, with this scene's settings.", type="tertiary"):
                _open_in_the_app(scene.page, seen)
