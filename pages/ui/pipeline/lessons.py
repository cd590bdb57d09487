"""A lesson: scenes, each of which is a link of the app with some words round it. docs/teaching.md gives the file."""

import dataclasses
from dataclasses import dataclass
from typing import Any

import tomli_w

from pages.ui.pipeline import links
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings

VERSION = 1

_QUESTIONS = {
    "learn": "How is this language learned?",
    "target": "The language",
    "recover": "Which automaton was learned?",
    "practice": "Your turn",
    "kernel": "Why does counting automata work?",
    "subsequences": "What do subsequences tell?",
    "compare": "Who wins?",
    "experiments": "Do the published results hold?",
}


@dataclass(frozen=True)
class Scene:
    """One slide. The fields are the keys of a `[[scene]]` in the file."""

    title: str
    link: str
    id: str = ""  # Its name in links, which outlasts a reordering. Without one it goes by its number.
    text: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()
    right: int = 0  # Which of the choices, counting from 1; or 0 if none is the right one.
    answer: str = ""
    figure: str = ""  # Without one, the scene shows what its page does.
    before: str = ""  # The figure that is shown until the question has been answered.
    controls: tuple[str, ...] = ()  # The keys of the settings that may be moved.

    @property
    def page(self) -> str:
        return links.open_link(self.link)[0]

    @property
    def settings(self) -> Settings:
        return links.open_link(self.link)[1]

    @property
    def fields(self) -> list[Field[Any]]:
        known = links.fields_by_key()
        return [known[key] for key in self.controls]


@dataclass(frozen=True)
class Lesson:
    title: str
    scenes: tuple[Scene, ...] = ()

    def name_of(self, index: int) -> str:
        """What a link calls the scene at this index."""
        return self.scenes[index].id or str(index + 1)

    def index_of(self, name: str) -> int | None:
        """Where the scene of this name or number is. No name stands for the first."""
        for index in range(len(self.scenes)):
            if name in ("", self.name_of(index), str(index + 1)):
                return index
        return None


def page_title(page: str) -> str:
    """A title for a scene that has been given none: the question that its page answers."""
    return _QUESTIONS.get(page, page.title())


def scene_text(scene: Scene) -> str:
    """One scene of a lesson's file. It can be put at the end of any such file."""
    entries = {key: value for key, value in dataclasses.asdict(scene).items() if value or key == "title"}
    return "\n[[scene]]\n" + tomli_w.dumps(entries, multiline_strings=True)


def lesson_text(lesson: Lesson) -> str:
    """A lesson's file."""
    return tomli_w.dumps({"version": VERSION, "title": lesson.title}) + "".join(map(scene_text, lesson.scenes))
