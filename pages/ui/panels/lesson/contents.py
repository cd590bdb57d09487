"""The Lesson page's sidebar: which lesson, its scenes, and the page to take home."""

import streamlit as st

from pages.ui.figures.wording import plain
from pages.ui.pipeline.lessons import Lesson
from pages.ui.server import session
from pages.ui.settings.kinds import Choice
from pages.ui.settings.views.lesson import NOTES, SCENE, WHICH
from pages.ui.widgets import controls, sidebar, take_home


@st.dialog("Save the lesson as a web page")
def _save_page(lesson: Lesson) -> None:
    take_home.web_page_button(lesson, "lesson")


def _scenes(lesson: Lesson, index: int) -> None:
    names = [lesson.name_of(each) for each in range(len(lesson.scenes))]
    titles = {name: plain(f"{number} · {lesson.scenes[number - 1].title}") for number, name in enumerate(names, 1)}
    choice = Choice(SCENE.key, "", SCENE.label, SCENE.help, options=titles, listed=True)
    controls.control_as(SCENE, choice, names[index])


def show(lesson: Lesson | None, index: int) -> None:
    def contents() -> None:
        controls.control(WHICH, also={SCENE: SCENE.default, NOTES: NOTES.default}, label_visibility="collapsed")
        if lesson and lesson.scenes:
            if session.current()[WHICH] != "edit":
                _scenes(lesson, index)
            if st.button("Save as page", help="Save the lesson as one web page that needs no server."):
                _save_page(lesson)

    sidebar.holding(contents)
