"""Reading a lesson's file. A mistake is refused by the scene that it is in, and its cause."""

import dataclasses
import difflib
import functools
import os
import re
import tomllib
from collections.abc import Iterable
from typing import Any

from pages.ui import ASSETS
from pages.ui.figures.lesson import gallery
from pages.ui.pipeline import links
from pages.ui.pipeline.lessons import VERSION, Lesson, Scene
from pages.ui.settings.attachments import Attached
from pages.ui.settings.views.lesson import SCENE, VIEW
from regkern_core.errors import InputError, quoted
from regkern_core.formats.source import File, read_source
from regkern_core.limits import Limit

LESSON_BYTES = Limit(1_000_000, "bytes in a lesson")
SCENES = Limit(100, "scenes in a lesson")
SCENE_TEXT = Limit(5000, "characters in one text of a scene")
CHOICES = Limit(6, "choices for one question")
CONTROLS = Limit(4, "controls in one scene")

# `regkern --lesson` leaves the file's path here for the server.
SERVED_LESSON = "REGKERN_LESSON"

_TEXTS = ("title", "link", "id", "text", "question", "answer", "figure", "before")
# Between double quotes, TOML reads the start of \beta, \frac, \rho, \times and \neq as a control character.
_SWALLOWED_BACKSLASH = re.compile(r"[\b\f\r]|\$[^$]*(\t[a-z]|\n(e|eq|eg|ot|otin|u|abla|mid)\b)[^$]*\$")
_ABOUT_BACKSLASHES = "Put a text with backslashes between 'single quotes', or '''three of them''' for several lines."


def _lower_case(table: dict[str, Any], known: Iterable[str], what: str) -> dict[str, Any]:
    """The entries of a table with their keys in lower case, if all of them are `known`."""
    entries: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() not in known:
            similar = difflib.get_close_matches(key.lower(), list(known), 1)
            advice = f"Did you mean {similar[0]}?" if similar else f"It may have {', '.join(known)}."
            raise InputError(f"{what} has no setting {quoted(key)}. {advice}")
        if key.lower() in entries:
            raise InputError(f"{what} gives {key.lower()} twice.")
        entries[key.lower()] = value
    return entries


def _text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"Its {key} must be a text in quotes, not {quoted(value)}.")
    if _SWALLOWED_BACKSLASH.search(value):
        raise InputError(f"A backslash in its {key} was lost. {_ABOUT_BACKSLASHES}")
    if key != "link":
        SCENE_TEXT.check(len(value), f"Shorten its {key}.")
    return value.strip()


def _texts(value: object, key: str) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise InputError(f'Its {key} must be a list, such as ["one", "two"].')
    return tuple(_text(str(item) if type(item) is int else item, key) for item in value)


def _right_choice(value: object, choices: tuple[str, ...]) -> int:
    if isinstance(value, str) and value in choices:
        return choices.index(value) + 1
    if type(value) is not int or not 1 <= value <= len(choices):
        raise InputError(f"It has {len(choices)} choices, counted from 1, so right cannot be {quoted(value)}.")
    return value


def _check(scene: Scene) -> None:
    """Whether what a scene names exists, and its parts fit together."""
    for key in "title", "link":
        if not getattr(scene, key):
            raise InputError(f"It needs a {key}.")
    if not re.fullmatch(r"(https?://[^/?]+)?[\w/.-]*(\?.*)?", scene.link) or not {"/", "?"} & set(scene.link):
        raise InputError(f"Its link must be copied from the app, such as /?divisor=5, and {quoted(scene.link)} is not.")
    if scene.page == "lesson":
        raise InputError("Its link leads to a lesson. Press “Open in the app” there, and use that link.")
    if not re.fullmatch(rf"([A-Za-z][\w-]{{0,{SCENE.longest - 1}}})?", scene.id):
        raise InputError(f"An id is one word that starts with a letter, and {quoted(scene.id)} is not.")
    for key in "choices", "answer", "before":
        if getattr(scene, key) and not scene.question:
            raise InputError(f"It has {key}, but no question.")
    CHOICES.check(len(scene.choices), "Offer fewer.")
    CONTROLS.check(len(scene.controls), "Name fewer.")
    for name in filter(None, [scene.figure, scene.before]):
        gallery.find(scene.page, name)
    fields = links.fields_by_key()
    for key in scene.controls:
        if key not in fields or isinstance(fields[key], Attached) or fields[key] in [links.PIN, *VIEW.fields]:
            raise InputError(f"There is no control {quoted(key)}. Controls go by their keys in a link, such as m or T.")
        if scene.controls.count(key) > 1:
            raise InputError(f"It names the control {key} twice.")


def read_scene(table: object) -> Scene:
    """One scene, from its keys and their values."""
    if not isinstance(table, dict):
        raise InputError("Start each scene with a line [[scene]].")
    entries = _lower_case(table, [field.name for field in dataclasses.fields(Scene)], "A scene")
    texts: dict[str, Any] = {key: _text(entries.get(key, ""), key) for key in _TEXTS}
    choices = _texts(entries.get("choices", ()), "choices")
    right = _right_choice(entries["right"], choices) if "right" in entries else 0
    scene = Scene(**texts, choices=choices, right=right, controls=_texts(entries.get("controls", ()), "controls"))
    _check(scene)
    return scene


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("The lesson has lists within lists, far too deep.") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        before = text.splitlines()[: int(line[1])] if line else text.splitlines()
        number = sum(row.strip().lower().startswith("[[scene") for row in before)
        where = f"Scene {number}" if number else "The lesson's heading"
        advice = f" {_ABOUT_BACKSLASHES}" if before and "\\" in before[-1] else ""
        raise InputError(f"{where} is not valid TOML: {error}.{advice}") from None


@functools.lru_cache(maxsize=8)
def read_lesson(text: str) -> Lesson:
    """The lesson that a file's text describes."""
    LESSON_BYTES.check(len(text.encode()), "Split it into two lessons.")
    entries = _lower_case(_parse(text), ["version", "title", "scene"], "A lesson")
    if "version" not in entries:
        raise InputError(f"A lesson's file starts with the line: version = {VERSION}")
    if str(entries["version"]) != str(VERSION):
        raise InputError(f"This lesson has version {quoted(entries['version'])}, and this RegKern reads {VERSION}.")
    tables = entries.get("scene", [])
    if not isinstance(tables, list):
        raise InputError("Start each scene with a line [[scene]], in double brackets.")
    SCENES.check(len(tables), "Split it into two lessons.")

    scenes: list[Scene] = []
    for number, table in enumerate(tables, 1):
        try:
            scene = read_scene(table)
            if scene.id and scene.id in [other.id for other in scenes]:
                raise InputError(f"An earlier scene has the id {scene.id} too.")
        except InputError as error:
            title = f" ({quoted(table['title'])})" if isinstance(table, dict) and "title" in table else ""
            raise InputError(f"Scene {number}{title}: {error}") from None
        scenes.append(scene)
    return Lesson(_text(entries.get("title", "A lesson"), "title"), tuple(scenes))


def open_lesson(file: File) -> Lesson:
    """The lesson in a file, which must have a scene."""
    lesson = read_lesson(read_source(file, LESSON_BYTES).text)
    if not lesson.scenes:
        raise InputError("The lesson has no scenes. Start each with a line [[scene]].")
    return lesson


def main_lesson() -> Lesson:
    """The lesson that every visitor gets: the one that the server was started with, or else our own."""
    return open_lesson(os.environ.get(SERVED_LESSON) or ASSETS / "lesson.toml")
