"""Lesson: a guided walk, ours or the lecturer's own."""

from contextlib import suppress

import streamlit as st

from pages.ui.figures.lesson.reading import main_lesson, read_lesson
from pages.ui.figures.wording import plain
from pages.ui.panels.lesson import contents, editing, slide
from pages.ui.server import session
from pages.ui.settings.views.lesson import SCENE, WHICH
from pages.ui.widgets import my_lesson
from regkern_core import InputError

s = session.current()
stored = my_lesson.text()
lesson = None
if s[WHICH] == "main":
    lesson = main_lesson()
elif stored:
    with suppress(InputError):  # The editor says why.
        lesson = read_lesson(stored)
index = lesson.index_of(s[SCENE]) if lesson else None
contents.show(lesson, index or 0)

with st.container(key="above-the-slide"):
    if s[WHICH] != "main":
        my_lesson.connect("my-lesson")
    if lesson and lesson.scenes and index is None and s[WHICH] != "edit":
        st.warning(plain(f"This lesson has no scene “{s[SCENE]}”, so it starts from the first."))

if lesson and lesson.scenes and s[WHICH] != "edit":
    slide.show(lesson, index or 0)
elif stored is not None:
    editing.show(stored)
