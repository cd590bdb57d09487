"""Editing the visitor's own lesson: its title, its scenes and their order, and its file."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import streamlit as st

from pages.ui.figures.lesson import gallery
from pages.ui.figures.lesson.reading import CONTROLS, main_lesson, open_lesson, read_lesson, read_scene
from pages.ui.figures.wording import plain
from pages.ui.pipeline import runs
from pages.ui.pipeline.lessons import Lesson, Scene, lesson_text
from pages.ui.settings.attachments import Attached
from pages.ui.settings.table import VIEWS
from pages.ui.settings.views.lesson import NOTES, SCENE, WHICH
from pages.ui.widgets import controls, downloads, my_lesson, text
from regkern_core import InputError

_CHANGES_TO_UNDO = 20


def _history() -> list[str]:
    """The versions of the lesson that this page has shown. The last is the present one."""
    return st.session_state.setdefault("_lesson_history", [])


def _note_version(stored: str) -> None:
    """Every change is a step of its own to undo, even a scene that was added on another page or in another tab."""
    if _history()[-1:] != [stored]:
        _history().append(stored)
        del _history()[: -_CHANGES_TO_UNDO - 1]


def _undo() -> None:
    if len(_history()) > 1:
        _history().pop()
        my_lesson.replace(_history()[-1])


def _keep(lesson: Lesson) -> None:
    """Make `lesson` the visitor's own, in a step that can be undone."""
    new_text = lesson_text(lesson)
    read_lesson(new_text)  # Nothing is kept that could not be opened again.
    my_lesson.replace(new_text)


def _keep_scenes(lesson: Lesson, scenes: Sequence[Scene]) -> None:
    _keep(dataclasses.replace(lesson, scenes=tuple(scenes)))


def _move(lesson: Lesson, index: int, to: int | None) -> None:
    """Move a scene to another index, or with None remove it."""
    scenes = list(lesson.scenes)
    scene = scenes.pop(index)
    if to is not None:
        scenes.insert(to, scene)
    _keep_scenes(lesson, scenes)


def _figure_box(label: str, scene: Scene, chosen: str, without: str) -> str:
    titles = {"": without} | {name: figure.title for name, figure in gallery.figures_of(scene.page).items()}
    titles.setdefault("target.target", "The target alone")
    titles.setdefault(chosen, chosen)
    return st.selectbox(label, list(titles), list(titles).index(chosen), titles.__getitem__)


def _controls_box(scene: Scene) -> list[str]:
    s = scene.settings
    fields = [*scene.fields, *runs.run_inputs(s), *s.in_play(VIEWS[scene.page].fields)]
    labels = {field.key: field.label for field in fields if not isinstance(field, Attached)}
    return st.multiselect("Controls", list(labels), scene.controls, labels.__getitem__, max_selections=CONTROLS.most)


@st.dialog("Edit the scene", width="large")
def _edit(lesson: Lesson, index: int) -> None:
    scene = lesson.scenes[index]
    entries: dict[str, Any] = {"id": scene.id}
    with st.form("scene", border=False):
        left, right = st.columns(2, gap="medium")
        with left:
            entries["title"] = st.text_input("Title", scene.title, autocomplete="off")
            entries["text"] = st.text_area("Text", scene.text, 130, help="Markdown, with formulas as in $x^2$.")
            entries["link"] = st.text_input("Link", scene.link, autocomplete="off", help="Any link of the app.")
            entries["figure"] = _figure_box("Figure", scene, scene.figure, "What the page shows")
            entries["controls"] = _controls_box(scene)
        with right:
            about = "With a question, the figure is hidden until it has been answered."
            entries["question"] = st.text_input("Question", scene.question, autocomplete="off", help=about)
            choices = st.text_area("Choices, one to a line", "\n".join(scene.choices))
            entries["choices"] = [line for line in choices.splitlines() if line.strip()]
            if right_choice := st.number_input("The right choice, counting from 1", 0, value=scene.right):
                entries["right"] = right_choice
            entries["answer"] = st.text_area("What to say after the answer", scene.answer)
            entries["before"] = _figure_box("Figure before the answer", scene, scene.before, "None")
        if st.form_submit_button("Keep the changes", type="primary"):
            with text.explained():
                _keep_scenes(lesson, [*lesson.scenes[:index], read_scene(entries), *lesson.scenes[index + 1 :]])
                st.rerun()


def _row(lesson: Lesson, index: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"scene-row-{index + 1}"):
        st.markdown(plain(f"{index + 1} · {lesson.scenes[index].title}"), width="stretch")
        changes = {WHICH: "mine", SCENE: lesson.name_of(index), NOTES: ""}
        controls.button("Show", changes, "Show this scene.", key=f"show-{index}")
        if st.button("Edit", key=f"edit-{index}"):
            _edit(lesson, index)
        for label, to in ("Up", index - 1), ("Down", index + 1), ("Remove", None):
            is_possible = to is None or 0 <= to < len(lesson.scenes)
            st.button(label, f"{label}-{index}", on_click=_move, args=(lesson, index, to), disabled=not is_possible)


def _take_upload(key: str) -> None:
    if file := st.session_state[key]:
        st.session_state["_lesson_uploads"] += 1  # A new key empties the uploader, which then takes the file again.
        try:
            _keep(open_lesson(file))
        except InputError as error:
            st.session_state["_lesson_refusal"] = InputError(f"{file.name} was not opened. {error}")


def _files(stored: str) -> None:
    with st.container(horizontal=True):
        downloads.button("Save the lesson's file", lambda: stored, "lesson.toml")
        about = "It takes the place of your lesson, which Undo brings back."
        st.button("Start from the main lesson", help=about, on_click=lambda: _keep(main_lesson()))
        st.button("Undo", on_click=_undo, disabled=len(_history()) < 2)
    key = f"lesson-upload-{st.session_state.setdefault('_lesson_uploads', 0)}"
    label = "Open a lesson's file in place of this one"
    st.file_uploader(label, key=key, on_change=_take_upload, args=(key,), max_upload_size=1)
    if refusal := st.session_state.pop("_lesson_refusal", None):
        text.refuse(refusal)


def _rename(lesson: Lesson, key: str) -> None:
    try:
        _keep(dataclasses.replace(lesson, title=st.session_state[key].strip()))
    except InputError as error:
        st.session_state["_lesson_refusal"] = error


def show(stored: str) -> None:
    _note_version(stored)
    scenes, files = st.columns([2.4, 1], gap="large")
    with scenes, text.explained():
        lesson = read_lesson(stored)
        key = f"lesson-title-{hash(lesson.title)}"
        st.text_input("The lesson's title", lesson.title, key=key, on_change=_rename, args=(lesson, key))
        for index in range(len(lesson.scenes)):
            _row(lesson, index)
        text.say("To add a scene, set any page up as you want it, and press “Add to lesson” in its sidebar.")
    with files:
        _files(stored)
        st.caption("Your lesson is kept in this browser. Save its file to keep it for good, or to use it elsewhere.")
