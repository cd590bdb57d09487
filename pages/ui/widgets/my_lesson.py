"""The visitor's own lesson. Their browser keeps its text, so it outlasts a refresh and serves every tab."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import streamlit as st

from pages.ui.pipeline.lessons import Lesson, Scene, lesson_text, scene_text
from pages.ui.widgets import browser

EMPTY = Lesson("My lesson")


@dataclass
class _Store:
    """Our copy of what the browser holds, and the last change that it was asked to make."""

    text: str | None = None  # None until the browser has told us.
    order: dict[str, Any] | None = None


def _store() -> _Store:
    return st.session_state.setdefault("_my_lesson", _Store())


def text() -> str | None:
    """The file of the visitor's lesson, once the browser has sent it."""
    return _store().text


def replace(new_text: str) -> None:
    _store().text = new_text
    _store().order = {"stamp": uuid4().hex, "replace": new_text}


def append(scene: Scene) -> None:
    """The browser adds the scene to what it holds, since another tab may have added some since we last looked."""
    _store().text = None
    _store().order = {"stamp": uuid4().hex, "append": scene_text(scene)}


def connect(key: str) -> None:
    """Carry out the last change, and hear of the browser's text. The lesson is up to date only while this is shown."""
    store = _store()

    def receive() -> None:
        report = st.session_state[key].get("report")
        if report and report["stamp"] == (store.order["stamp"] if store.order else None):
            store.text = str(report["text"])

    data = {"order": store.order, "known": store.text, "empty": lesson_text(EMPTY)}
    browser.mount("my_lesson", key=key, data=data, on_report_change=receive)
