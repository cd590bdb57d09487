"""The lesson's scenes, read from assets/lesson.toml. They have settings of their own, and leave the visitor's alone."""

import dataclasses
import tomllib
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from pages.ui import ASSETS
from pages.ui.settings import language, learner, sample
from pages.ui.settings.kinds import Choice, Field, Flag
from pages.ui.settings.language import SEED
from pages.ui.settings.values import Settings
from pages.ui.settings.view import View
from pages.ui.settings.views import kernel, learn, recover, subsequences

PRESENT = Flag("present", False, "Present", "Large type and few controls, for a projector.")

_BY_KEY: dict[str, Field[Any]] = {
    field.key: field
    for field in (
        *language.FIELDS,
        *sample.FIELDS,
        *learner.FIELDS,
        *learn.VIEW.fields,
        *recover.VIEW.fields,
        *kernel.VIEW.fields,
        *subsequences.VIEW.fields,
    )
}
_SCENES = tomllib.loads((ASSETS / "lesson.toml").read_text(encoding="utf-8"))

SCENE = Choice(
    "lesson.scene",
    next(iter(_SCENES)),
    "Scene",
    "The scenes make a 50-minute class. Each has its own link.",
    options={
        key: f"{number} · {scene['title']}".replace("*", "\\*")
        for number, (key, scene) in enumerate(_SCENES.items(), 1)
    },
    listed=True,
)


class Scene(NamedTuple):
    key: str
    title: str
    text: str
    guess: Choice  # The question, and what the visitor answered.
    right: str
    answer: str
    page: str
    setting: dict[Field[Any], Any]
    controls: dict[Field[Any], Field[Any]]  # For each field that may be moved, the scene's own copy of it.

    def settings(self, s: Settings) -> Settings:
        """What the scene computes with: its setting, the visitor's seed, and its controls as they were moved."""
        return Settings().but(self.setting | {SEED: s[SEED]} | {field: s[own] for field, own in self.controls.items()})


def _scene(key: str, entry: dict[str, Any]) -> Scene:
    def when(s: Settings) -> bool:
        return s[SCENE] == key

    def own(field: Field[Any]) -> Field[Any]:
        name, default = f"lesson.{key}.{field.key.split('.')[-1]}", setting.get(field, field.default)
        return dataclasses.replace(field, key=name, default=default, when=when)

    setting = {_BY_KEY[name]: _BY_KEY[name].read(value) for name, value in parse_qsl("T=3000&n=3&" + entry["setting"])}
    options = {"": "No answer yet"} | {str(number): choice for number, choice in enumerate(entry["choices"], 1)}
    guess = Choice(f"lesson.{key}.guess", "", entry["question"], options=options, when=when)
    controls = {_BY_KEY[name]: own(_BY_KEY[name]) for name in entry["controls"]}
    texts = entry["title"], entry["text"], guess, str(entry["right"]), entry["answer"], entry["page"]
    return Scene(key, *texts, setting, controls)


SCENES = {key: _scene(key, entry) for key, entry in _SCENES.items()}
_OWN_FIELDS = [field for scene in SCENES.values() for field in (scene.guess, *scene.controls.values())]
VIEW = View("lesson", (PRESENT, SCENE, *_OWN_FIELDS))
