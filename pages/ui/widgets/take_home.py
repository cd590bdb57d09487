"""Keeping the current view: as a scene of the visitor's lesson, or as a web page."""

import streamlit as st

from pages.ui.figures.lesson import gallery
from pages.ui.figures.lesson.export import web_page
from pages.ui.figures.lesson.reading import read_lesson, read_scene
from pages.ui.figures.wording import counted, plain
from pages.ui.pipeline import links
from pages.ui.pipeline.lessons import Lesson, Scene, page_title
from pages.ui.server import session, work
from pages.ui.settings.attachments import Attachment
from pages.ui.settings.table import VIEWS
from pages.ui.settings.values import Settings
from pages.ui.settings.views.practice import only_the_exercise
from pages.ui.widgets import downloads, my_lesson, text


def _this_view() -> Settings:
    """The settings, without those of other pages: a scene must not carry an exercise's work or a lesson's answers."""
    if session.page() == "practice":  # Its own settings hold the lecturer's solution.
        return only_the_exercise(session.current())
    others = [field for page, view in VIEWS.items() if page != session.page() for field in view.fields]
    return session.current().without(others)


def _files_left_behind(s: Settings) -> str:
    names = [value.name for value in s.changed().values() if isinstance(value, Attachment) and not value.in_link]
    return " and ".join(names)


@st.dialog("Add this view to my lesson")
def _add_to_lesson() -> None:
    s = _this_view()
    page = session.page()
    figures = {"": "What the page shows"} | {name: figure.title for name, figure in gallery.figures_of(page).items()}
    form_or_receipt = st.empty()
    with form_or_receipt, st.form("add-scene", border=False):
        title = st.text_input("Title", page_title(page), autocomplete="off")
        words = st.text_area("Text", help="Markdown, with formulas between dollar signs. It may be left empty.")
        figure = st.selectbox("Figure", list(figures), format_func=figures.__getitem__)
        if files := _files_left_behind(s):
            st.warning(plain(f"A lesson cannot hold {files}. The scene works only while the file is open here."))
        if st.form_submit_button("Add the scene", type="primary"):
            with text.explained():
                scene = {"title": title, "link": links.to_link(s, page), "text": words, "figure": figure}
                my_lesson.append(read_scene(scene))
                st.session_state["_scene_added"] = True
    if st.session_state["_scene_added"]:
        my_lesson.connect("my-lesson-in-dialog")
        with form_or_receipt, text.explained():
            if (stored := my_lesson.text()) is None:
                st.info("Adding the scene…")
            else:
                scenes = counted(len(read_lesson(stored).scenes), "scene")
                st.success(f"Your lesson now has {scenes}. Edit and show it on the Lesson page.")


def web_page_button(lesson: Lesson, name: str, settings: Settings | None = None) -> None:
    """Compute every scene, and then offer the page. `settings` are those of a lesson of one scene."""
    bar = st.progress(0.0, "Computing the figures…")
    with work.visit(), text.explained():
        page = web_page(lesson, lambda index: bar.progress(index / len(lesson.scenes), f"Scene {index + 1}…"), settings)
        bar.empty()
        st.write(f"It is one file of {len(page.encode()) / 1e6:.1f} MB, and needs no server and no network.")
        downloads.button("Save the page", lambda: page, f"regkern-{name}.html", type="primary", mime="text/html")


@st.dialog("Save this view as a web page")
def _save_page() -> None:
    s = _this_view()
    page = session.page()
    web_page_button(Lesson("RegKern", (Scene(page_title(page), links.to_link(s, page)),)), page, s)


def buttons() -> None:
    with st.grid(2, min_column_width=90):
        if st.button("Add to lesson", help="Add this view to my lesson.", width="stretch"):
            st.session_state["_scene_added"] = False
            _add_to_lesson()
        if st.button("Save as page", help="Save this view as one web page that needs no server.", width="stretch"):
            _save_page()
